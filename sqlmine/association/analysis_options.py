"""The analysis options of `rules`, checked before a database is opened."""

import math
from dataclasses import dataclass

from sqlmine.association.measures.definitions import METRICS, RANKABLE
from sqlmine.core import thresholds
from sqlmine.core.errors import InputError, flag
from sqlmine.core.options import as_texts, require_choice, require_count
from sqlmine.core.thresholds import Threshold

MIN_SEGMENT_BASKETS = 100
_DEFAULT_MEASURE = "lift"
_DEFAULT_ALPHA = 0.05
_NEEDS = {"by": "top", "items_key": "items", "within": "negative"}
_MEASURE_NEEDS = {
    "value": "value",
    "opportunity": "value",
    "missed_baskets": "value",
    "customers": "customer",
}


@dataclass(frozen=True)
class AnalysisOptions:
    metrics: bool = False
    consequent: object = None
    antecedent: object = None
    containing: object = None
    top: int | None = None
    by: str | None = None
    significant: Threshold | None = None
    non_redundant: bool = False
    segment: str | None = None
    min_segment_baskets: int = MIN_SEGMENT_BASKETS
    items: object = None
    items_key: str | None = None
    label: str | None = None
    hierarchy: object = None
    value: object = None
    customer: str | None = None
    either: bool = False
    negative: bool = False
    within: str | None = None

    def __post_init__(self) -> None:
        require_count("min_segment_baskets", self.min_segment_baskets)
        require_choice("by", self.by, RANKABLE)
        self.log_alpha  # noqa: B018
        for option, needed in _NEEDS.items():
            if getattr(self, option) is not None and not self._has(needed):
                raise InputError(f"{flag(option)} needs {flag(needed)}")
        if self.by in _MEASURE_NEEDS and not self._has(_MEASURE_NEEDS[self.by]):
            raise InputError(f"--by {self.by} needs {flag(_MEASURE_NEEDS[self.by])}")
        if self.min_segment_baskets != MIN_SEGMENT_BASKETS and self.segment is None:
            raise InputError("--min-segment-baskets needs --segment")
        if self.items is not None and not self.item_columns:
            raise InputError("--items needs --label, --hierarchy or --within, to name the columns to take")
        if len(set(self.levels)) < len(self.levels):
            raise InputError("--hierarchy names a column twice")

    def _has(self, option: str) -> bool:
        given = getattr(self, option)
        return (
            given is not None and given is not False and not (isinstance(given, list | tuple) and not given)
        )

    @property
    def levels(self) -> list[str]:
        return as_texts(self.hierarchy)

    @property
    def item_columns(self) -> dict[str, tuple[str, str]]:
        """By role, the columns that describe an item, each with the option that names it."""
        named = {role: (getattr(self, role), flag(role)) for role in ("label", "within") if self._has(role)}
        return named | {f"category_{n}": (name, "--hierarchy") for n, name in enumerate(self.levels, 1)}

    @property
    def row_columns(self) -> dict[str, tuple[str, str]]:
        """Likewise, those that describe a row."""
        named = {
            role: (getattr(self, role), flag(role)) for role in ("segment", "customer") if self._has(role)
        }
        return named | {f"factor_{n}": (name, "--value") for n, name in enumerate(as_texts(self.value), 1)}

    @property
    def measure(self) -> str | None:
        """What --top ranks by."""
        return (self.by or _DEFAULT_MEASURE) if self.top else None

    @property
    def writes_metrics(self) -> bool:
        return self.metrics or self.measure in METRICS

    @property
    def log_alpha(self) -> float:
        given = _DEFAULT_ALPHA if self.significant is None else self.significant
        alpha = thresholds.number("significant", given, "0.05")
        if not 0 < alpha < 1:
            meant = f" Did you mean {given}%?" if 1 <= alpha < 100 and "%" not in str(given) else ""
            raise InputError(f"--significant is a p-value above 0 and below 1, not {given}.{meant}")
        return math.log(alpha)

    @property
    def needs_all_items(self) -> bool:
        """These count the frequent items, or look beyond the baskets that hold a constraint's."""
        return self.writes_metrics or self.significant is not None or self.either or self.negative
