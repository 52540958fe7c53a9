"""The result of `recommend --source`."""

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
        SIDES["antecedent"], description="The left side of the best rule for the item. The basket holds it."
    ),
    "consequent": replace(SIDES["consequent"], description="The right side of that rule."),
    **{name: BASIC[name] for name in ("count", "confidence", "lift")},
}
RECOMMENDATIONS = Part(
    suffix=PREDICTIONS,
    description="The best next items for each basket.",
    noun="recommendations",
    columns=SEGMENT | COLUMNS,
    order=(USERS_COLUMNS, "segment", "rank"),
)


@dataclass(kw_only=True)
class RecommendationFigures(Figures):
    model: str
    baskets: int
    baskets_served: int
    recommendations: int
    headline: str

    def findings(self) -> str:
        return self.headline

    def highlights(self) -> list[tuple[str, str]]:
        return [(f"{self.baskets:,}", "baskets"), (f"{self.recommendations:,}", "recommendations")]


RECOMMENDATION = ResultKind(
    family="recommendation", noun="recommendations", figures=RecommendationFigures, parts=[RECOMMENDATIONS]
)
