"""`--non-redundant`: only a free itemset can be the antecedent.

An itemset is free, or a generator, if each of its subsets is in more baskets: Bastide and others, "Mining
Minimal Non-redundant Association Rules Using Frequent Closed Itemsets", CL 2000. Any other has a subset that
makes a more general rule of the same confidence. So an itemset is needed only if what is left of it without
a consequent is free.
"""

from collections.abc import Sequence

from sqlmine.association.itemsets.lattice import subsets_of_last
from sqlmine.association.itemsets.levels import Counts, Level
from sqlmine.association.pruning.base import Pruning, is_large
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


class FreeAntecedents(Pruning):
    def __init__(self, run: Run, roles: Table | None, max_consequent: int) -> None:
        self._run, self._roles, self._max_consequent = run, roles, max_consequent
        # The size of the level whose extensions were judged last, its subsets, and that judgement.
        self._size = 0
        self._subsets: Table | None = None
        self._judged: Table | None = None

    def filtered(self, counts: Counts, levels: Sequence[Level]) -> Counts:
        if not self.has_pruned and not is_large(levels):
            return counts
        self.has_pruned = True
        for size in range(self._size + 1, len(levels)):
            self._judge([levels[size].table], levels[:size])
        judged = self._judge(counts, levels)
        return [
            self._run.subquery("association/pruning/free_enough", judged=judged, limit=self._max_consequent)
        ]

    def _judge(self, counts: Counts, levels: Sequence[Level]) -> Table:
        run, earlier = self._run, (self._subsets, self._judged)
        self._size, self._subsets = len(levels), subsets_of_last(run, levels, self._subsets)
        self._judged = run.step(
            "association/pruning/needed_consequents",
            counts=counts,
            previous=levels[-1].table,
            previous_subsets=self._subsets,
            previous_judged=self._judged,
            l1=levels[0].table,
            roles=self._roles,
            size=len(levels) + 1,
        )
        run.release(*earlier)
        return self._judged
