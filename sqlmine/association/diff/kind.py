"""The result of `diff`."""

from dataclasses import dataclass, field, replace
from typing import TypedDict

from sqlmine.association.kind import SEGMENT, SIDE_LABELS, SIDES
from sqlmine.association.measures.definitions import BASIC
from sqlmine.core.formatting import counted, measure, quantity
from sqlmine.store.kinds import ColumnSpec, Figures, Part, ResultKind

BEYOND_CHANCE = ("new", "gone", "rose", "fell")
WITHIN_CHANCE = ("just over", "just under", "maybe new", "maybe gone")
UNDECIDED = ("filtered", "unknown")
# In the order of their ranks.
CAUSES = ("affinity", "unclear", "product")
_PERIODS = {"before": "earlier", "after": "later"}


def _in_each_period(*names: str) -> dict[str, ColumnSpec]:
    return {
        f"{name}_{period}": replace(
            BASIC[name], description=f"Its {name} in the {run} run. NULL if that cannot be known.", heading=""
        )
        for name in names
        for period, run in _PERIODS.items()
    }


CHANGES = Part(
    suffix="diff",
    description="The rules that changed between two runs.",
    noun="changes",
    title="Changes between two runs",
    columns={
        **SEGMENT,
        "rank": ColumnSpec("1 for the strongest sign of change. Changes of affinity come first."),
        "change": ColumnSpec(
            "More than chance: new, gone, rose, fell. Across a threshold, but within chance: "
            "just over, just under, or maybe new and maybe gone if one count is only bounded. "
            "Left out of one run by another option: filtered, or unknown if it cannot be measured there."
        ),
        "cause": ColumnSpec(
            "Of a change that is more than chance. affinity: its sides go together more or less than before. "
            "product: one of its products sells more or less. Else unclear."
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
        "p_affinity": ColumnSpec(
            "The adjusted p-value of a change of affinity. NULL if there is none.", measure, ascends=True
        ),
        **{
            f"is_listed_{period}": ColumnSpec(f"It is among the rules of the {run} run.")
            for period, run in _PERIODS.items()
        },
        **_in_each_period("count", "support", "confidence", "lift"),
        "count_at_most": ColumnSpec("A bound on the count that is NULL, if there is one.", quantity),
    },
    order=("rank",),
    shown=(
        *("change", "cause", "segment", *SIDES),
        *("count_before", "count_after", "confidence_before", "confidence_after", "p_adjusted"),
    ),
)
PRODUCTS = Part(
    suffix="diff_products",
    description="The products whose share of the baskets changed by more than chance.",
    noun="products",
    title="Products that sell more or less",
    columns={
        **SEGMENT,
        "rank": ColumnSpec("1 for the strongest sign of change."),
        "change": ColumnSpec("Its share of the baskets rose, or fell."),
        "item": ColumnSpec("The product, as text.", holds_items=True),
        "label": ColumnSpec("Its label.", holds_items=True),
        "p_value": ColumnSpec("Fisher's exact test of that change, two-sided.", measure, ascends=True),
        "p_adjusted": CHANGES.columns["p_adjusted"],
        **_in_each_period("count", "support"),
        "count_at_most": CHANGES.columns["count_at_most"],
    },
    order=("rank",),
    shown=(
        *("change", "segment", "item", "label"),
        *("count_before", "count_after", "support_before", "support_after", "p_adjusted"),
    ),
    is_in_report=True,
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
    # How many of the changes beyond chance have each cause, and how many products changed. Not in format 1.
    causes: dict[str, int] = field(default_factory=dict)
    products: int = 0

    def findings(self) -> str:
        return self.headline

    @property
    def causes_in_words(self) -> str:
        words = {
            "affinity": "changed in affinity",
            "unclear": "changed for no clear cause",
            "product": f"changed with the sales of {counted(self.products, 'product')}",
        }
        return ", ".join(f"{number:,} {words[cause]}" for cause, number in self.causes.items() if number)


def tallied(changes: dict[str, int], wanted: tuple[str, ...]) -> str:
    """Such as "2 new, 1 gone"."""
    return ", ".join(f"{changes[change]:,} {change}" for change in wanted if changes[change])


DIFF = ResultKind(family="diff", noun="diff", figures=DiffFigures, parts=[CHANGES, PRODUCTS], is_derived=True)
