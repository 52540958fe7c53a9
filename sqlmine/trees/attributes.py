"""The tests that a tree may make, and how it reads the columns behind them."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from sqlmine.engines.base import Column, Kind
from sqlmine.quoting import Name, Text

Reading = Literal["text", "boolean", "number"]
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


def reading_of(column: Column) -> Reading:
    if column.is_numeric:
        return "number"
    return "boolean" if column.kind is Kind.BOOLEAN else "text"


def attributes_of(columns: Sequence[Column], *, with_thresholds: bool, compared: bool) -> list[Attribute]:
    """One for each column, in order, and then the comparisons."""
    tests: list[tuple[str, str | None, Reading, Test]] = [
        (c.name, None, reading_of(c), "threshold" if with_thresholds and c.is_numeric else "value")
        for c in columns
    ]
    for left, right in combinations(columns if compared else [], 2):
        reading = reading_of(left)
        if reading == reading_of(right):
            tests.append((left.name, right.name, reading, "="))
            if reading == "number":
                tests += [(left.name, right.name, reading, "<"), (right.name, left.name, reading, "<")]
    return [Attribute(number, *test) for number, test in enumerate(tests, 1)]


def cell(
    name: Name, reading: Reading, missing: Sequence[str], *, is_stored_as_number: bool = True
) -> dict[str, object]:
    """What the `cell` phrase of trees/_words.sql takes."""
    return {
        "name": name,
        "is_number": reading == "number",
        "is_stored_as_number": is_stored_as_number,
        "is_boolean": reading == "boolean",
        "missing": _numbers(missing)
        if reading == "number"
        else [Text(text.lower() if reading == "boolean" else text) for text in missing],
    }


def _numbers(texts: Sequence[str]) -> list[float]:
    numbers = []
    for text in texts:
        with suppress(ValueError):
            numbers.append(float(text))
    return list(filter(math.isfinite, numbers))
