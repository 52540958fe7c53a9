"""`--top` on dense data: the best rules are found among generators, and only their itemsets are searched.

A generator is an itemset whose subsets are all in more baskets. A rule is minimal if both of its sides are
generators. Any other rule is a minimal one with items added from the closures of its sides. It has the same
counts, and ranks lower for being longer. The counts of a minimal rule are those of its two sides and of the
smallest closed itemset that holds both.
"""

from collections.abc import Sequence

from sqlmine.association.itemsets.filter import ItemsetFilter
from sqlmine.association.itemsets.lcm import Lcm
from sqlmine.association.itemsets.levels import Counts, Filter, Level, frequent_levels
from sqlmine.association.itemsets.limit import ItemsetLimit
from sqlmine.association.itemsets.masks import mask_layout
from sqlmine.association.options import RulesCall
from sqlmine.association.pruning.base import Pruning, is_large
from sqlmine.association.scan import Scan
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

_TEMPLATES = "association/pruning/minimal_rules"
# If fewer of a level's itemsets have the count of their parent, nearly all itemsets are generators.
_MIN_PERFECT_SHARE = 0.25


class _Generators(Filter):
    def __init__(self, run: Run) -> None:
        self._run = run

    def filtered(self, counts: Counts, levels: Sequence[Level]) -> Counts:
        values = {
            "counts": counts,
            "previous": levels[-1].table,
            "l1": levels[0].table,
            "size": len(levels) + 1,
        }
        return [self._run.subquery(f"{_TEMPLATES}/free", **values)]


class MinimalRules(Pruning):
    """All the items must fit the engine's widest integer."""

    def __init__(self, run: Run, scan: Scan, call: RulesCall) -> None:
        self._run, self._scan, self._call = run, scan, call
        self._wanted: Table | None = None

    def filtered(self, counts: Counts, levels: Sequence[Level]) -> Counts:
        if not self._wanted and is_large(levels) and self._is_redundant(levels):
            self._wanted, self.has_pruned = self._best_rules(), True
        if not self._wanted:
            return counts
        kept = self._run.subquery(
            f"{_TEMPLATES}/needed",
            counts=counts,
            previous=levels[-1].table,
            l1=levels[0].table,
            rules=self._wanted,
            size=len(levels),
            layout=mask_layout(self._run, self._scan.counter.items),
        )
        return [kept]

    def _is_redundant(self, levels: Sequence[Level]) -> bool:
        if len(levels) == 1:
            return False
        [perfect] = self._run.fetch_one(
            f"{_TEMPLATES}/perfect", level=levels[-1].table, previous=levels[-2].table
        )
        return bool(perfect >= levels[-1].table.rows * _MIN_PERFECT_SHARE)

    def _best_rules(self) -> Table:
        """The best k of each segment, and those that tie with the last."""
        run, call, baskets = self._run, self._call, self._scan.baskets.count
        levels = self._generators()
        l1 = levels[0].table
        generators = run.step(f"{_TEMPLATES}/generators", levels=[level.table for level in levels], l1=l1)
        ranking = {"by": Sql(call.measure or ""), "top": call.top}
        sizes = {"max_size": call.max_size, "max_consequent": call.max_consequent}
        closed = run.step(f"{_TEMPLATES}/closed", generators=generators, **ranking)
        best, first = None, 1
        # The most promising come first and in small batches, to set a bar for the others.
        while best is None or first <= closed.rows:
            best = run.step(
                f"{_TEMPLATES}/best",
                closed=closed,
                generators=generators,
                best=best,
                first=first,
                last=4 * first - 1,
                min_confidence=call.minimum_confidence(baskets),
                min_lift=call.minimum_lift(baskets),
                **ranking,
                **sizes,
            )
            first *= 4
        while True:
            longer = run.step(f"{_TEMPLATES}/lengthened", best=best, l1=l1, **ranking, **sizes)
            [new] = run.fetch_one(f"{_TEMPLATES}/new", rules=longer)
            if not new:
                return longer
            best = longer

    def _generators(self) -> list[Level]:
        run, baskets, counter = self._run, self._scan.baskets, self._scan.counter
        itemset_filter = ItemsetFilter(run, baskets, counter.items)
        masks = Lcm(
            run, counter.items, counter.as_masks(), baskets.min_count, extends_all=True, with_perfect=False
        )
        limit = ItemsetLimit(
            run,
            baskets,
            itemset_filter,
            masks.long_baskets,
            max_itemsets=self._call.max_itemsets,
            max_size=self._call.max_size,
            is_pruned=True,
        )
        return frequent_levels(
            run, masks, [itemset_filter, _Generators(run)], limit, is_quiet=True, lists_items=False
        )
