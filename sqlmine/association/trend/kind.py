"""The result of `trend`."""

from dataclasses import dataclass, replace
from typing import Any

from sqlmine.association.kind import SEGMENT, SIDE_LABELS, SIDES, WindowFigures
from sqlmine.association.measures.definitions import BASIC
from sqlmine.core.formatting import counted, measure, quantity
from sqlmine.store.kinds import ColumnSpec, Part, ResultKind

CHANGES = ("rose", "fell", "peaked", "dipped")
RULE = SEGMENT | SIDES | SIDE_LABELS
_MEASURES = {
    "baskets": ColumnSpec("How many baskets there are in all.", quantity, "All baskets"),
    **{
        name: BASIC[name]
        for name in ("count", "antecedent_count", "consequent_count", "support", "confidence", "lift")
    },
}

TREND = Part(
    suffix="trend",
    description="Each rule in each period.",
    noun="rows",
    title="Each rule in each period",
    columns={**RULE, "period": ColumnSpec("The first day of the period, in UTC."), **_MEASURES},
    order=("segment", *SIDES, "period"),
    shown=("segment", *SIDES, "period", "baskets", "count", "support", "confidence", "lift"),
    overview="trend_changes",
)
TREND_CHANGES = Part(
    suffix="trend_changes",
    description="How the affinity of each rule changed.",
    noun="rules",
    title="How each rule changed",
    about="A change counts if the products went together more or less than before, by more than chance. "
    "A product that merely sells more or less is no change.",
    columns={
        "rank": ColumnSpec("1 for the strongest sign of change."),
        "change": ColumnSpec(
            "More than chance: rose or fell and stayed so, or peaked or dipped and came back. Else steady."
        ),
        **RULE,
        "first_period": ColumnSpec("The first of the periods that differ from the others.", heading="From"),
        "last_period": ColumnSpec("The last of them. NULL if they last to the end.", heading="To"),
        "lift_during": ColumnSpec("The lift in the periods that differ.", measure, "Lift then"),
        "lift_otherwise": ColumnSpec("The lift in the other periods.", measure, "Lift otherwise"),
        "p_value": ColumnSpec("The test of that difference. NULL for a steady rule.", measure, ascends=True),
        "p_adjusted": ColumnSpec(
            "How easily chance would give such a change, allowing for how many were looked for.",
            measure,
            "Adjusted p",
            ascends=True,
        ),
        **_MEASURES,
        "lift": replace(BASIC["lift"], heading="Lift in all"),
        "lifts": ColumnSpec(
            "The lift in each period, in order. NULL where a side is in no basket.",
            heading="Lift over time",
            is_series=True,
        ),
    },
    order=("rank",),
    shown=(
        *("change", "segment", *SIDES, "lifts", "first_period", "last_period"),
        *("lift_otherwise", "lift_during", "count", "p_adjusted"),
    ),
)


@dataclass(kw_only=True)
class TrendFigures(WindowFigures):
    model: str
    every: str
    baskets: int
    rules: int
    periods: int
    first_period: str
    last_period: str
    alpha: float
    tests: int
    changes: dict[str, int]
    # Rows of NAME_trend_changes: the first rule for each different change.
    strongest: list[dict[str, Any]]

    def findings(self) -> str:
        changed = ", ".join(f"{number:,} {change}" for change, number in self.changes.items() if number)
        return (
            f"{counted(self.rules, 'rule')} over {counted(self.periods, self.every)} and "
            f"{counted(self.baskets, 'basket')}: {changed or 'no change of affinity beyond chance'}"
        )

    def highlights(self) -> list[tuple[str, str]]:
        periods = f"{self.every}s, {self.first_period} to {self.last_period}"
        counts = {"baskets": self.baskets, periods: self.periods, "rules": self.rules, **self.changes}
        return [(f"{count:,}", caption) for caption, count in counts.items()]


TREND_KIND = ResultKind(
    family="trend",
    noun="trend",
    figures=TrendFigures,
    parts=[TREND, TREND_CHANGES],
    is_derived=True,
    subject="What changed",
)
