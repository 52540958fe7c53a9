"""`diff`: the changes between two runs of `rules`."""
