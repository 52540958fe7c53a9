"""Top-down induction of a tree, with all the nodes of one depth in each statement."""
