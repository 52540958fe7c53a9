"""The result of `shortlist`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.association.kind import FREQUENCY, ITEMSETS, SEGMENT, WindowFigures
from sqlmine.association.measures.definitions import CUSTOMERS, EXCESS_BASKETS, EXCESS_VALUE, METRICS, REVENUE
from sqlmine.core.formatting import counted, item_list
from sqlmine.store.kinds import ColumnSpec, Part, ResultKind


def _sentence(row: Mapping[str, Any], names: Sequence[str]) -> str:
    items = f"{item_list(names[:-1])} and {item_list(names[-1:])}"
    where = f"In {row['segment']}, " if "segment" in row else ""
    whose = f" of {counted(row['customers'], 'customer')}" if "customers" in row else ""
    if "excess_value" in row:
        excess = f"{row['excess_value']:,.{0 if abs(row['excess_value']) >= 100 else 2}f} in sales"
    else:
        excess = counted(round(row["excess_baskets"]), "basket")
    return (
        f"{where}{items} are together in {counted(row['count'], 'basket')}{whose}, "
        f"{row['adjusted_lift']:,.1f} times as often as by chance, for an excess of {excess}."
    )


SHORTLIST = Part(
    suffix="shortlist",
    description="The combinations of items that are most worth acting on.",
    noun="combinations",
    columns={
        **SEGMENT,
        "rank": ColumnSpec("1 for the combination with the most beyond chance."),
        **{name: ITEMSETS.columns[name] for name in ("items", "labels")},
        "count": FREQUENCY["count"],
        "adjusted_lift": replace(
            METRICS["adjusted_lift"],
            description="How many times as often the items meet as by chance, in baskets of these sizes.",
        ),
        **EXCESS_BASKETS,
        "customers": replace(
            CUSTOMERS["customers"],
            description="How many different customers have a basket with all of the items.",
        ),
        "value": replace(
            REVENUE["value"], description="The revenue of its items in the baskets that hold them all."
        ),
        **EXCESS_VALUE,
    },
    order=("segment", "rank"),
    title="Shortlist",
    about="Chance allows for the fact that big baskets hold more of everything. No product appears twice.",
    sentence=_sentence,
)


@dataclass(kw_only=True)
class ShortlistFigures(WindowFigures):
    baskets: int
    # The one that it chose. With segments, the lowest of theirs.
    min_count: int
    combinations: int
    # The most that it was to list, in each segment.
    limit: int
    by: str
    min_customers: int | None = None
    segments: int | None = None

    def findings(self) -> str:
        segments = f" in {counted(self.segments, 'segment')}" if self.segments else ""
        return (
            f"{counted(self.combinations, 'combination')} from {counted(self.baskets, 'basket')}{segments}, "
            f"each in at least {self.min_count:,}"
        )

    def highlights(self) -> list[tuple[str, str]]:
        return [(f"{self.baskets:,}", "baskets"), (f"{self.combinations:,}", "combinations")]


SHORTLIST_KIND = ResultKind(family="shortlist", noun="shortlist", figures=ShortlistFigures, parts=[SHORTLIST])
