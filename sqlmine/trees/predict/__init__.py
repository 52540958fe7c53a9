"""Applying a tree to rows. The command `predict`, evaluation and the exported query share this."""

from sqlmine.trees.predict.apply import apply_tree

__all__ = ["apply_tree"]
