"""`recommend`: the next items for a basket; and how well they are chosen, for `evaluate`."""
