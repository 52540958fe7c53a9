"""Decision trees: grow, prune, evaluate and predict."""
