"""`--closed` and `--maximal`: a search that passes over the other frequent itemsets.

Where all the items fit one mask, closed sets are found as by LCM: Uno, Kiyomi and Arimura, "LCM ver. 2",
FIMI 2004. The counter gives each itemset's closure, and only the canonical ones are extended.

Otherwise it follows CHARM: Zaki and Hsiao, "CHARM: An Efficient Algorithm for Closed Itemset Mining", SDM
2002. Perfect extensions become a part of their prefix, and the sets that are subsumed are dropped at the end.
Maximal sets are found that way too, with the lookahead of Max-Miner, whose paper limit.py cites.
"""

from collections.abc import Sequence

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.itemsets.masks import needs_wide_masks
from sqlmine.association.itemsets.containment import count_sets
from sqlmine.association.itemsets.levels import Counter, Counts, Filter, Level
from sqlmine.core.quoting import Table
from sqlmine.steps import Run

# A lookahead takes a pass over the baskets. It can save 2 to the power of this.
_LOOKAHEAD_FROM = 12


class ClosedSearch(Filter):
    """`lists` are the baskets, and are given in order to find the maximal sets."""

    def __init__(self, run: Run, counter: Counter, max_size: int | None, lists: Table | None) -> None:
        self._run, self._counter, self._max_size, self._lists = run, counter, max_size, lists
        self._options = {"is_maximal": bool(lists), "looks_back": not max_size}
        # By the size of the itemsets that they extend.
        self._extensions: dict[int, Table] = {}
        self._unions: dict[int, Table] = {}

    @property
    def depth(self) -> int | None:
        """One more item shows whether a set of --max-size is subsumed, if no branch is left to another."""
        return self._max_size and self._max_size + (not self._counter.has_closures)

    def filtered(self, counts: Counts, levels: Sequence[Level]) -> Counts:
        if self._counter.has_closures:
            return counts
        run, level = self._run, levels[-1]
        extensions = run.step("association/itemsets/closed/extensions", counts=counts, previous=level.table)
        self._extensions[level.size] = extensions
        if self._lists:
            self._look_ahead(self._lists, extensions, levels)
        unions = self._unions.get(level.size)
        return [run.subquery("association/itemsets/closed/kept", extensions=extensions, unions=unions, **self._options)]

    def subsets(self, level: Table, size: int) -> Table | None:
        """Only the pairs are all counted."""
        return self._extensions.get(1) if size == 2 else None

    def _look_ahead(self, lists: Table, extensions: Table, levels: Sequence[Level]) -> None:
        run, level = self._run, levels[-1]
        shared = {"previous": level.table, "l1": levels[0].table}
        class_items = run.step(
            "association/itemsets/closed/class_items",
            extensions=extensions,
            size=level.size,
            min_members=_LOOKAHEAD_FROM,
            **shared,
        )
        if class_items.rows:
            counts = count_sets(run, class_items, lists)
            self._unions[level.size] = run.step("association/itemsets/closed/frequent_unions", counts=counts, **shared)

    def decoded(self, baskets: Baskets, levels: Sequence[Level], labels: Table | None) -> Table:
        items, has_closures = self._counter.items, self._counter.has_closures
        return self._run.step(
            "association/itemsets/closed/decoded",
            levels=[level.table for level in levels] if has_closures else None,
            sets=None if has_closures else self._unsubsumed(levels),
            items=items,
            labels=labels,
            is_segmented=bool(baskets.segments),
            is_wide=needs_wide_masks(items),
            max_size=self._max_size,
        )

    def _unsubsumed(self, levels: Sequence[Level]) -> Table:
        run = self._run
        sets: list[Table] = []
        for level in levels:
            sets.append(
                run.step(
                    "association/itemsets/closed/sets",
                    level=level.table,
                    shorter=sets[-1] if sets else None,
                    extensions=self._extensions.get(level.size),
                    unions=self._unions.get(level.size),
                    **self._options,
                )
            )
        kept = run.step("association/itemsets/closed/unsubsumed", sets=sets, is_maximal=bool(self._lists))
        run.release(*sets)
        return kept
