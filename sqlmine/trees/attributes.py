"""The tests that a tree may make."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from sqlmine.trees.reading import NUMERIC, TEMPORAL, Reading

Test = Literal["value", "threshold", "=", "<"]


@dataclass(frozen=True)
class Attribute:
    """A row of NAME_attributes. Ids give the order in which ties are broken."""

    id: int
    column: str
    other: str | None
    reading: Reading
    test: Test

    @property
    def label(self) -> str:
        return self.column if self.other is None else f"{self.column} {self.test} {self.other}"

    @property
    def columns(self) -> list[str]:
        return [self.column] if self.other is None else [self.column, self.other]


def attributes_of(
    readings: Mapping[str, Reading], *, with_thresholds: bool, compared: bool
) -> list[Attribute]:
    """One for each column, in order, and then the comparisons."""
    tests: list[tuple[str, str | None, Reading, Test]] = [
        (name, None, reading, "threshold" if with_thresholds and reading in NUMERIC else "value")
        for name, reading in readings.items()
    ]
    for left, right in combinations(readings if compared else [], 2):
        if reading := _common_reading(readings[left], readings[right]):
            tests.append((left, right, reading, "="))
            if reading in NUMERIC:
                tests += [(left, right, reading, "<"), (right, left, reading, "<")]
    return [Attribute(number, *test) for number, test in enumerate(tests, 1)]


def _common_reading(left: Reading, right: Reading) -> Reading | None:
    if left == right:
        return left
    if left in NUMERIC and right in NUMERIC:
        return "number"
    # A date that is stored as text equals the same date.
    return next(
        (one for one, other in ((left, right), (right, left)) if one in TEMPORAL and other == "text"), None
    )
