"""Decision trees, by ID3 (`id3`) or C4.5 (`c45`).

`train` runs the command `tree`. It has `learn` encode the records, grow a tree and prune it, or `evaluate`
do so for each fold, and publishes the `tables`. With --positive, `scoring` sizes and smooths the tree.
`predict` applies a stored tree, and `measures` judges its predictions.
"""
