"""Dropping itemsets that were counted as frequent, before they become a level."""

from collections.abc import Callable, Sequence

from sqlmine.association.baskets.encode import Baskets, entries_of
from sqlmine.association.itemsets.levels import Level
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

# From the frequent pairs and L1, a higher minimum count for each segment that has one.
RaiseMinimums = Callable[[Table, Table], Table]


class ItemsetFilter:
    """It has three reasons to drop an itemset, and in a plain run none.

    All segments are counted at the lowest of their minimum counts, so an itemset may be below its own
    segment's. With a taxonomy, it may hold an item beside that item's category. And top-k mining may raise
    the minimum support once the pairs are counted.
    """

    def __init__(
        self, run: Run, baskets: Baskets, items: Table, raise_minimums: RaiseMinimums | None = None
    ) -> None:
        self._run, self._baskets, self._raise_minimums = run, baskets, raise_minimums
        self._ancestor_pairs = baskets.taxonomy and run.step(
            "association/itemsets/filter/ancestor_pairs", ids=entries_of(run, baskets, items)["ids"]
        )
        self.raised_minimums: Table | None = None

    @property
    def leaves_out_frequent(self) -> bool:
        """It does so now, or may once the pairs are counted."""
        return bool(self._ancestor_pairs or self.raised_minimums or self._raise_minimums)

    def filtered(self, counts: list[Table | Sql], levels: Sequence[Level]) -> list[Table | Sql]:
        run, l1, template = self._run, levels[0].table, "association/itemsets/filter/filtered"
        shared = {
            "counts": counts,
            "previous": levels[-1].table,
            "l1": l1,
            "ancestor_pairs": self._ancestor_pairs,
        }
        if self._raise_minimums:
            pairs = run.step(template, raised_minimums=None, **shared)
            raised = self._raise_minimums(pairs, l1)
            self.raised_minimums, self._raise_minimums = raised if raised.rows else None, None
            return self.filtered([pairs], levels)
        if not self._baskets.segments and not self.leaves_out_frequent:
            return counts
        return [run.subquery(template, raised_minimums=self.raised_minimums, **shared)]
