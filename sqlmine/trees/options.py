"""The options of `tree`, checked before a database is opened."""

from dataclasses import dataclass
from fractions import Fraction

from sqlmine.core.errors import InputError
from sqlmine.core.options import require_choice, require_count
from sqlmine.core.thresholds import Threshold, number

ALGORITHMS = ("auto", "id3", "c45")
FAMILY = "tree"


@dataclass(frozen=True)
class TreeOptions:
    target: str | None
    attributes: object
    exclude: object
    missing: object
    algorithm: str
    max_depth: int | None
    min_leaf: int | None
    prune: bool | None
    compare_columns: bool
    holdout: Threshold | None
    folds: int | None
    seed: int

    def __post_init__(self) -> None:
        require_choice("algorithm", self.algorithm, ALGORITHMS)
        require_count("max_depth", self.max_depth, least=0)
        require_count("min_leaf", self.min_leaf)
        require_count("folds", self.folds, least=2)
        require_count("seed", self.seed, least=0, most=2**63)
        if self.attributes and self.exclude:
            raise InputError("give --attributes or --exclude, not both")
        if self.held_out is not None and self.folds:
            raise InputError("give --holdout or --folds, not both")

    @property
    def held_out(self) -> Fraction | None:
        if self.holdout is None:
            return None
        share = number("holdout", self.holdout, "0.3, 30% or 1/3")
        if not 0 < share < 1:
            meant = f" Did you mean {share}%?" if 1 < share < 100 else ""
            raise InputError(f"--holdout is a share of the rows, between 0 and 1, not {self.holdout}.{meant}")
        return share.limit_denominator(10**6)
