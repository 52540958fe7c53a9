"""The result of `sequences`."""

from dataclasses import dataclass, replace

from sqlmine.association.kind import WindowFigures
from sqlmine.association.measures.definitions import BASIC
from sqlmine.core.formatting import counted, measure, quantity, share
from sqlmine.store.kinds import ColumnSpec, Part, ResultKind

_THEN = " → "
_FREQUENCY = {
    "count": ColumnSpec("How many customers took all of the steps, in that order.", quantity, "Customers"),
    "support": ColumnSpec("The share of all customers who did.", share, "Support"),
}
LABELS = ("labels", "antecedent_labels", "consequent_label")

SEQUENCE_RULES = Part(
    suffix="sequence_rules",
    description="What customers buy next.",
    noun="rules",
    title="What comes next",
    about="Other purchases may lie between the steps. An item may follow itself: that is a repeat purchase.",
    columns={
        "antecedent": ColumnSpec(
            "The steps so far, in order.",
            heading="After",
            holds_items=True,
            labels="antecedent_labels",
            separator=_THEN,
        ),
        "consequent": ColumnSpec(
            "The next item.", heading="Comes", holds_items=True, labels="consequent_label"
        ),
        "antecedent_labels": ColumnSpec("The labels of the antecedent, in its order."),
        "consequent_label": ColumnSpec("The label of the consequent."),
        "count": _FREQUENCY["count"],
        "antecedent_count": ColumnSpec("How many customers took the steps of the antecedent.", quantity),
        "consequent_count": ColumnSpec("How many customers bought the consequent, at any time.", quantity),
        "support": _FREQUENCY["support"],
        "confidence": replace(
            BASIC["confidence"],
            description="Of the customers who took the first steps, the share who went on.",
        ),
        "lift": replace(
            BASIC["lift"], description="The confidence, over the share of all customers who bought it."
        ),
        "adjusted_lift": ColumnSpec(
            "How many times as many went on as would by chance, given how much each bought afterwards.",
            measure,
            "Adjusted lift",
        ),
        "excess_customers": ColumnSpec(
            "How many of its customers are beyond chance: the count times (1 - 1 / adjusted_lift).",
            quantity,
            "Beyond chance",
        ),
        "median_days": ColumnSpec(
            "How long the last step typically took, the first time that a customer made it.",
            quantity,
            "Days",
            ascends=True,
        ),
    },
    order=("-excess_customers", "-count", "antecedent", "consequent"),
    shown=("antecedent", "consequent", "count", "confidence", "adjusted_lift", "median_days"),
    is_varied=True,
)
SEQUENCES = Part(
    suffix="sequences",
    description="Frequent sequences of items.",
    noun="sequences",
    columns={
        "steps": ColumnSpec(
            "The items, in the order of time.", holds_items=True, labels="labels", separator=_THEN
        ),
        "labels": ColumnSpec("The labels of the steps, in their order."),
        "size": ColumnSpec("How many steps.", quantity),
        **_FREQUENCY,
    },
    order=("-count", "size", "steps"),
    shown=("steps", "count", "support"),
    is_in_report=True,
)


@dataclass(kw_only=True)
class SequenceFigures(WindowFigures):
    customers: int
    rows_without_customer: int
    min_count: int
    # How many sequences there are of one step, of two, and so on.
    levels: list[int]
    sequences: int
    rules: int
    # --max-size stopped the search.
    is_capped: bool
    by: str | None = None

    def findings(self) -> str:
        return (
            f"{counted(self.rules, 'rule')} and {counted(self.sequences, 'sequence')} from "
            f"{counted(self.customers, 'customer')}, each of at least {self.min_count:,}"
        )

    def highlights(self) -> list[tuple[str, str]]:
        counts = {"customers": self.customers, "rules": self.rules, "sequences": self.sequences}
        return [(f"{count:,}", caption) for caption, count in counts.items()]

    def ranked_by(self, part: Part) -> str | None:
        return self.by if part is SEQUENCE_RULES else None


SEQUENCES_KIND = ResultKind(
    family="sequences",
    noun="sequences",
    figures=SequenceFigures,
    parts=[SEQUENCE_RULES, SEQUENCES],
    subject="What comes next",
)
