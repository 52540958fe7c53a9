"""`--max-itemsets`, and the proofs by which a hopeless search is stopped before it gets there."""

from collections.abc import Callable, Sequence
from math import comb

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.baskets.segments import busiest_root, describe_minimum
from sqlmine.association.itemsets.filter import ItemsetFilter
from sqlmine.association.itemsets.levels import Counts, Level, itemsets_in
from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.steps import Run

# A level smaller than this is cheaper to extend than to forecast from.
_FORECAST_FROM = 200
# Most hopeless runs show it by this size. Later forecasts wait until the limit is in sight.
_FORECAST_UP_TO_SIZE = 4
_FORECAST_FROM_SHARE = 0.02
# The greedy search takes a statement or two for each item, so it waits for this many itemsets.
_GREEDY_FROM = 100_000
# A level may be mostly pruned, but it has to fit in memory first.
_COUNTED_BEFORE_PRUNING = 30_000_000
# 2 to this power is past any --max-itemsets.
_HOPELESS_EXTENSIONS = 32
ADVICE = "Raise --min-support or --min-count, set --max-size or --max-basket-size, or raise --max-itemsets"


class ItemsetLimit:
    """`long_baskets` gives lists of some of the longest baskets, once the counter has set those apart.

    A search that `is_pruned` for the sake of rules or closed sets may leave out any itemset, so nothing is
    forecast for it.
    """

    def __init__(
        self,
        run: Run,
        baskets: Baskets,
        itemset_filter: ItemsetFilter,
        long_baskets: Callable[[], Table | None],
        *,
        max_itemsets: int,
        max_size: int | None,
        is_pruned: bool,
        problem: str = "itemsets are frequent",
    ) -> None:
        self._run, self._baskets, self._filter, self._long_baskets = (
            run,
            baskets,
            itemset_filter,
            long_baskets,
        )
        self._max_itemsets, self._is_pruned, self._problem = max_itemsets, is_pruned, problem
        self.max_size = max_size
        self._greedy_from = _GREEDY_FROM

    def room(self, levels: Sequence[Level]) -> int:
        return self._max_itemsets - itemsets_in(levels)

    def check_levels(self, levels: Sequence[Level]) -> None:
        if self.room(levels) < 0:
            raise self._error(levels)
        level = levels[-1]
        is_growing = level.size == 1 or level.table.rows >= levels[-2].table.rows
        if is_growing and level.size != self.max_size and not self._is_pruned:
            self._check_lower_bound(levels)
            self._check_long_itemset(levels)

    def check_counts(self, counts: Counts, levels: Sequence[Level]) -> None:
        """A large level is counted in parts, of which the first few may be too many."""
        stored: Counts = [part for part in counts if isinstance(part, Table)]
        room = max(self.room(levels), _GREEDY_FROM)
        if self._is_pruned:
            room = max(room, _COUNTED_BEFORE_PRUNING)
        if sum(part.rows for part in counts if isinstance(part, Table)) <= room:
            return
        [kept] = self._run.fetch_one(
            "association/itemsets/limit/count", counts=self._filter.filtered(stored, levels)
        )
        if kept > room:
            raise self._error(levels)

    def _check_lower_bound(self, levels: Sequence[Level]) -> None:
        """Some itemsets above the last level are sure to be frequent, by their support lower bound.

        It is from Bayardo, "Efficiently Mining Long Patterns from Databases", SIGMOD 1998.
        """
        level, found = levels[-1], itemsets_in(levels)
        is_late = level.size > _FORECAST_UP_TO_SIZE and found < self._max_itemsets * _FORECAST_FROM_SHARE
        if level.table.rows < _FORECAST_FROM or is_late:
            return
        classes = self._run.fetch(
            "association/itemsets/limit/support_lower_bound",
            level=level.table,
            previous=levels[-2].table if level.size > 1 else None,
            l1=levels[0].table,
            ancestor_pairs=self._filter.ancestor_pairs,
        )
        sure_to_come = sum(
            parents * self._subsets(extensions, smallest=2, beside=level.size - 1)
            for extensions, parents, _ in classes
        )
        if sure_to_come > self.room(levels):
            raise self._error(levels, root=classes[0][2])

    def _check_long_itemset(self, levels: Sequence[Level]) -> None:
        """Grow one itemset by its commonest extension, again and again. All of its subsets are frequent."""
        run, baskets = self._run, self._long_baskets()
        if not baskets or itemsets_in(levels) < self._greedy_from:
            return
        self._greedy_from = 8 * itemsets_in(levels)
        chosen: list[int] = []
        narrowed: list[Table] = []
        while len(chosen) < _HOPELESS_EXTENSIONS:
            best = run.fetch(
                "association/itemsets/limit/best_extension",
                lists=baskets,
                l1=levels[0].table,
                chosen=chosen,
                ancestor_pairs=self._filter.ancestor_pairs,
            )
            if not best:
                break
            [(item, root, extensions)] = best
            # Each subset of the chosen items is frequent, alone and with any one extension.
            sure = self._subsets(len(chosen), smallest=1, beside=0)
            if sure + extensions * self._subsets(len(chosen), smallest=0, beside=1) > self._max_itemsets:
                raise self._error(levels, root)
            chosen.append(item)
            narrowed.append(baskets := run.step("association/itemsets/limit/holding", lists=baskets, id=item))
        run.release(*narrowed)

    def _subsets(self, items: int, *, smallest: int, beside: int) -> int:
        """How many subsets of so many items the search would reach, each with `beside` more items."""
        largest = min(_HOPELESS_EXTENSIONS, self.max_size - beside if self.max_size else items)
        return sum(comb(items, size) for size in range(smallest, largest + 1))

    def _error(self, levels: Sequence[Level], root: int | None = None) -> LimitError:
        run, baskets = self._run, self._baskets
        if root is None:
            root = busiest_root(run, baskets, [level.table for level in levels], levels[0].table)
        return LimitError(
            f"more than {self._max_itemsets:,} {self._problem} {describe_minimum(run, baskets, root)}, "
            f"which is past --max-itemsets. Nothing was published. {ADVICE}"
        )
