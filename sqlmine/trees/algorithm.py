"""What tells one tree algorithm from another. They share everything else."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    # As --algorithm and the summary have it.
    name: str
    # The templates of its information gain, and of its choice of a split.
    gain_template: str
    choice_template: str
    # It splits a numeric attribute in two at a threshold. Otherwise each number has its own branch.
    has_thresholds: bool
    # A record that lacks the tested value goes down every branch, each time with a fraction of its weight.
    # Otherwise NULL is a value like any other.
    distributes_missing: bool
    default_min_leaf: int
    prunes_by_default: bool
    # It splits a categorical attribute in two: one value, and all the others.
    is_binary: bool = False
    # How much of the MDL penalty a split in two pays.
    mdl_share: float = 1
