"""The options that decide how far a tree grows, with the algorithm's defaults filled in."""

from dataclasses import dataclass
from math import isqrt
from typing import Self

from sqlmine.trees.algorithm import Algorithm
from sqlmine.trees.options import TreeOptions

# Splits that each take one value off can go on for long, and add nothing to a ranking.
_MAX_DEPTH_FOR_SCORES = 40


@dataclass(frozen=True)
class GrowthSettings:
    algorithm: Algorithm
    # In records.
    min_leaf: int
    max_depth: int | None

    @classmethod
    def of(cls, algorithm: Algorithm, options: TreeOptions, records: int) -> Self:
        min_leaf, max_depth = algorithm.default_min_leaf, None
        if algorithm.is_binary:
            min_leaf, max_depth = max(isqrt(records) // 4, min_leaf), _MAX_DEPTH_FOR_SCORES
        return cls(
            algorithm,
            options.min_leaf or min_leaf,
            max_depth if options.max_depth is None else options.max_depth,
        )

    @property
    def min_split(self) -> int:
        """A node with fewer records cannot fill two branches."""
        return 2 * self.min_leaf
