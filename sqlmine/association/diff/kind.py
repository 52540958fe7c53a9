"""The result of `diff`."""

from dataclasses import dataclass, replace
from typing import TypedDict

from sqlmine.association.kind import SEGMENT, SIDE_LABELS, SIDES
from sqlmine.association.measures.definitions import BASIC
from sqlmine.core.formatting import measure, quantity
from sqlmine.store.kinds import ColumnSpec, Figures, Part, ResultKind

BEYOND_CHANCE = ("new", "gone", "rose", "fell")
WITHIN_CHANCE = ("just over", "just under", "maybe new", "maybe gone")
UNDECIDED = ("filtered", "unknown")
_PERIODS = {"before": "earlier", "after": "later"}

CHANGES = Part(
    suffix="diff",
    description="The rules that changed between two runs.",
    noun="changes",
    title="Changes between two runs",
    columns={
        **SEGMENT,
        "rank": ColumnSpec("1 for the strongest sign of change."),
        "change": ColumnSpec(
            "More than chance: new, gone, rose, fell. Across a threshold, but within chance: "
            "just over, just under, or maybe new and maybe gone if one count is only bounded. "
            "Left out of one run by another option: filtered, or unknown if it cannot be measured there."
        ),
        **SIDES,
        **SIDE_LABELS,
        "measure": ColumnSpec(
            "What changed: confidence, lift, support, or the support of the antecedent or consequent."
        ),
        "p_value": ColumnSpec(
            "Fisher's exact test of that change, two-sided. NULL if nothing could be tested.",
            measure,
            ascends=True,
        ),
        "p_adjusted": ColumnSpec(
            "The p-value times the number of tests, and at most 1.", measure, "Adjusted p", ascends=True
        ),
        **{
            f"is_listed_{period}": ColumnSpec(f"It is among the rules of the {run} run.")
            for period, run in _PERIODS.items()
        },
        **{
            f"{name}_{period}": replace(
                BASIC[name],
                description=f"Its {name} in the {run} run. NULL if that cannot be known.",
                heading="",
            )
            for name in ("count", "support", "confidence", "lift")
            for period, run in _PERIODS.items()
        },
        "count_at_most": ColumnSpec("A bound on the count that is NULL, if there is one.", quantity),
    },
    order=("rank",),
    shown=(
        *("change", "segment", *SIDES),
        *("count_before", "count_after", "confidence_before", "confidence_after", "p_adjusted"),
    ),
)


class ComparedRun(TypedDict):
    name: str
    run_id: str
    baskets: int
    rules: int


@dataclass(kw_only=True)
class DiffFigures(Figures):
    headline: str
    before: ComparedRun
    after: ComparedRun
    alpha: float
    tests: int
    changes: dict[str, int]
    steady: int

    def findings(self) -> str:
        return self.headline


def tallied(changes: dict[str, int], wanted: tuple[str, ...]) -> str:
    """Such as "2 new, 1 gone"."""
    return ", ".join(f"{changes[change]:,} {change}" for change in wanted if changes[change])


DIFF = ResultKind(family="diff", noun="diff", figures=DiffFigures, parts=[CHANGES], is_derived=True)
