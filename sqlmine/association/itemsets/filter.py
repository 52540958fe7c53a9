"""Dropping the itemsets that were counted as frequent, but do not belong in the result."""

from collections.abc import Sequence

from sqlmine.association.baskets.encode import Baskets, entries_of
from sqlmine.association.itemsets.levels import Counts, Filter, Level
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


class ItemsetFilter(Filter):
    """It has two reasons to drop an itemset, and in a plain run none.

    All segments are counted at the lowest of their minimum counts, so an itemset may be below its own
    segment's. And with a taxonomy, it may hold an item beside that item's category.
    """

    def __init__(self, run: Run, baskets: Baskets, items: Table) -> None:
        self._run, self._is_segmented = run, bool(baskets.segments)
        self.ancestor_pairs = baskets.taxonomy and run.step(
            "association/itemsets/filter/ancestor_pairs", ids=entries_of(run, baskets, items)["ids"]
        )

    def filtered(self, counts: Counts, levels: Sequence[Level]) -> Counts:
        if not self._is_segmented and not self.ancestor_pairs:
            return counts
        kept = self._run.subquery(
            "association/itemsets/filter/filtered",
            counts=counts,
            previous=levels[-1].table,
            l1=levels[0].table,
            ancestor_pairs=self.ancestor_pairs,
        )
        return [kept]
