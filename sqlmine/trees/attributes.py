"""The tests that a tree may make."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from sqlmine.trees.algorithm import Algorithm
from sqlmine.trees.attribute_types import NUMERIC, TEMPORAL, AttributeType

Test = Literal["value", "equality", "threshold", "=", "<"]


@dataclass(frozen=True)
class Attribute:
    """A row of NAME_attributes. Ids give the order in which ties are broken."""

    id: int
    column: str
    # The column that it is compared with, if any.
    other: str | None
    type: AttributeType
    test: Test

    @property
    def label(self) -> str:
        return self.column if self.other is None else f"{self.column} {self.test} {self.other}"

    @property
    def columns(self) -> list[str]:
        return [self.column] if self.other is None else [self.column, self.other]


def attributes_of(
    types: Mapping[str, AttributeType], algorithm: Algorithm, *, compared: bool
) -> list[Attribute]:
    """One for each column, in order, and then the comparisons."""
    by_value: Test = "equality" if algorithm.is_binary else "value"
    tests: list[tuple[str, str | None, AttributeType, Test]] = [
        (
            name,
            None,
            column_type,
            "threshold" if algorithm.has_thresholds and column_type in NUMERIC else by_value,
        )
        for name, column_type in types.items()
    ]
    for left, right in combinations(types if compared else [], 2):
        if common := _common_type(types[left], types[right]):
            tests.append((left, right, common, "="))
            if common in NUMERIC:
                tests += [(left, right, common, "<"), (right, left, common, "<")]
    return [Attribute(number, *test) for number, test in enumerate(tests, 1)]


def _common_type(left: AttributeType, right: AttributeType) -> AttributeType | None:
    if left == right:
        return left
    if left in NUMERIC and right in NUMERIC:
        return "number"
    # A date that is stored as text equals the same date.
    return next(
        (one for one, other in ((left, right), (right, left)) if one in TEMPORAL and other == "text"), None
    )
