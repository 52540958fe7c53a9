"""The result of `recommend --source` and `recommend --per-item`."""

from dataclasses import dataclass, replace

from sqlmine.association.kind import SEGMENT, SIDES
from sqlmine.association.measures.definitions import BASIC
from sqlmine.store.destination import PREDICTIONS
from sqlmine.store.kinds import USERS_COLUMNS, ColumnSpec, Figures, Part, ResultKind

COLUMNS = {
    "rank": ColumnSpec("1 for the best item for this basket."),
    "item": ColumnSpec("The item to recommend, which the basket does not hold.", holds_items=True),
    "label": ColumnSpec("The label of the item.", holds_items=True),
    "antecedent": replace(
        SIDES["antecedent"],
        description="The left side of the best rule for the item. The basket holds it. "
        "NULL for a best-seller that fills a place.",
    ),
    "consequent": replace(SIDES["consequent"], description="The right side of that rule."),
    **{name: BASIC[name] for name in ("count", "confidence", "lift")},
}
FOR_ITEM = {
    "for_item": ColumnSpec("The item that the recommendation is for.", holds_items=True),
    "for_label": ColumnSpec("The label of that item.", holds_items=True),
}
RECOMMENDATIONS = Part(
    suffix=PREDICTIONS,
    description="The best next items for each basket or item.",
    noun="recommendations",
    columns=SEGMENT | FOR_ITEM | COLUMNS,
    order=(USERS_COLUMNS, "segment", "for_item", "rank"),
)


@dataclass(kw_only=True)
class RecommendationFigures(Figures):
    model: str
    baskets: int | None = None
    baskets_served: int | None = None
    # With --per-item, in the place of the baskets. An item counts once in each segment.
    items: int | None = None
    recommendations: int
    # How many of them are best-sellers without a rule, if that was asked for.
    filled: int | None = None
    headline: str

    def findings(self) -> str:
        return self.headline

    def highlights(self) -> list[tuple[str, str]]:
        counts = {"baskets": self.baskets, "items": self.items, "recommendations": self.recommendations}
        return [(f"{count:,}", caption) for caption, count in counts.items() if count is not None]


RECOMMENDATION = ResultKind(
    family="recommendation", noun="recommendations", figures=RecommendationFigures, parts=[RECOMMENDATIONS]
)
