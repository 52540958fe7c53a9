"""`recommend`: the next items for a basket."""
