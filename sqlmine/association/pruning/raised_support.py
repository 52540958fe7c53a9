"""`--top --by count`: the best rules between two items raise the minimum support."""

from collections.abc import Sequence

from sqlmine.association.itemsets.levels import Counts, Level
from sqlmine.association.pruning.base import Pruning
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


class RaisedSupport(Pruning):
    def __init__(self, run: Run, min_confidence: dict[str, int], top: int) -> None:
        self._run, self._min_confidence, self._top = run, min_confidence, top
        self.minimums: Table | None = None

    def filtered(self, counts: Counts, levels: Sequence[Level]) -> Counts:
        run, l1 = self._run, levels[0].table
        if len(levels) == 1:
            pairs = run.step("core/union_all", tables=counts)
            self.minimums = run.step(
                "association/pruning/raised_minimums",
                pairs=pairs,
                l1=l1,
                min_confidence=self._min_confidence,
                top=self._top,
            )
            self.has_pruned, counts = bool(self.minimums.rows), [pairs]
        if not self.has_pruned:
            return counts
        values = {"counts": counts, "previous": levels[-1].table, "l1": l1, "minimums": self.minimums}
        return [run.subquery("association/pruning/above_raised_minimums", **values)]
