"""Which rows of a result a command was asked for. `show`, `export` and `report` share these options."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any

from sqlmine.core import thresholds
from sqlmine.core.errors import flag
from sqlmine.core.options import as_texts, require_count
from sqlmine.core.thresholds import Threshold

_REPEATABLE = ("sort", "containing", "antecedent", "consequent", "segment")


@dataclass(frozen=True)
class Selection:
    part: str | None = None
    sort: Sequence[str] = ()
    containing: Sequence[str] = ()
    antecedent: Sequence[str] = ()
    consequent: Sequence[str] = ()
    segment: Sequence[str] = ()
    min_count: int | None = None
    min_support: Threshold | None = None
    min_confidence: Threshold | None = None
    min_lift: Threshold | None = None
    where: str | None = None

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> "Selection":
        given = {field.name: arguments[field.name] for field in fields(cls)}
        given.update({name: tuple(as_texts(given[name])) for name in _REPEATABLE})
        selection = cls(**given)
        selection.minimums()
        return selection

    @property
    def filters(self) -> dict[str, Any]:
        """The options that were given and that leave rows out."""
        return {
            name: value
            for name, value in vars(self).items()
            if name not in ("part", "sort") and value not in (None, ())
        }

    @property
    def spelled_filters(self) -> str:
        return " ".join(
            f"{flag(name)} {each}" for name, value in self.filters.items() for each in as_texts(value)
        )

    def minimums(self) -> dict[str, Fraction]:
        """By column."""
        require_count("min_count", self.min_count)
        readers: dict[str, Any] = {
            "count": Fraction,
            "support": thresholds.support,
            "confidence": thresholds.confidence,
            "lift": thresholds.lift,
        }
        given = self.filters
        return {name: read(given[f"min_{name}"]) for name, read in readers.items() if f"min_{name}" in given}

    def sort_keys(self, columns: Sequence[str]) -> list[tuple[str, bool | None]]:
        """Each name, and whether it descends if that was said. A comma separates, except in a real name."""
        keys: list[tuple[str, bool | None]] = []
        for given in self.sort:
            for key in [given] if _directed(given)[0] in columns else given.split(","):
                keys.append(_directed(key.strip()))
        return keys


def _directed(key: str) -> tuple[str, bool | None]:
    match = re.fullmatch(r"(?is)(.+?)(?::|\s+)(asc|desc)", key)
    return (match[1], match[2].lower() == "desc") if match else (key, None)


EVERYTHING = Selection()
