"""The options that decide how far a tree grows, with the algorithm's defaults filled in."""

from dataclasses import dataclass
from typing import Self

from sqlmine.trees.algorithm import Algorithm
from sqlmine.trees.options import TreeOptions


@dataclass(frozen=True)
class GrowthSettings:
    algorithm: Algorithm
    # In records.
    min_leaf: int
    max_depth: int | None

    @classmethod
    def of(cls, algorithm: Algorithm, options: TreeOptions) -> Self:
        return cls(algorithm, options.min_leaf or algorithm.default_min_leaf, options.max_depth)

    @property
    def min_split(self) -> int:
        """A node with fewer records cannot fill two branches."""
        return 2 * self.min_leaf
