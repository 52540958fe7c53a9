"""`auto`: Eclat counts in the long baskets, FP-Growth in the short ones, and their counts are added.

What is long is decided for the pairs, and once more for all larger itemsets. Naming either algorithm only
gives it all the baskets.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlmine.association.baskets.encode import Baskets, as_lists, as_masks
from sqlmine.association.itemsets import costs, fpgrowth
from sqlmine.association.itemsets.apriori import Apriori
from sqlmine.association.itemsets.eclat import Eclat
from sqlmine.association.itemsets.fpgrowth import FPGrowth
from sqlmine.association.itemsets.levels import Counter, Level
from sqlmine.association.itemsets.masks import MaskCounter, mask_layout, masks_from_lists
from sqlmine.association.itemsets.pairs import MAX_BASKET_ITEMS, Lists, described_lists
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

# Below this support, most words of a bitmap of all the baskets are empty.
_SPARSE_SUPPORT = 0.001


def counter_for(run: Run, baskets: Baskets, items: Table, algorithm: str) -> Counter:
    if algorithm == "apriori":
        return Apriori(run, baskets, items)
    if algorithm != "eclat" and items.rows <= fpgrowth.MASK_BITS:
        masks = as_masks(run, baskets, items, mask_layout(run, items))
        if algorithm == "fpgrowth" or costs.merge_well(run, masks, items):
            return MaskCounter(run, items, masks, baskets.min_count)
        run.release(masks)
    return Auto(run, baskets, items, algorithm)


class Auto(Counter):
    def __init__(self, run: Run, baskets: Baskets, items: Table, algorithm: str) -> None:
        self._run, self._baskets, self._algorithm = run, baskets, algorithm
        self.items = items
        self._fpgrowth: FPGrowth | None = None
        self._eclat: Eclat | None = None
        self._long_from = costs.NO_BITMAPS
        span, self._first_common = items.rows, None
        if baskets.segments:
            [span] = run.fetch_one("association/baskets/segments/widest", items=items)
        elif algorithm != "eclat":
            self._first_common = max(items.rows - fpgrowth.MASK_BITS + 1, 1)
        self._lists = described_lists(
            run, as_lists(run, baskets, items, self._first_common), 1, items.rows, span
        )

    def long_baskets(self) -> Table | None:
        return self._eclat.lists if self._eclat else None

    def as_masks(self) -> Table:
        return masks_from_lists(self._run, self._lists.table, self.items)

    def item_counts(self) -> Sql:
        return self._run.subquery("association/itemsets/item_counts", lists=self._lists.table)

    def extension_counts(self, levels: Sequence[Level]) -> Iterable[Table | Sql]:
        level = levels[-1]
        if not level.can_grow:
            return []
        if level.size <= 2:
            self._divide(self._lists, levels)
        counts = self._fpgrowth.extension_counts(level) if self._fpgrowth else []
        return (
            self._eclat.extension_counts(levels, self._baskets.min_count, counts) if self._eclat else counts
        )

    def _divide(self, lists: Lists, levels: Sequence[Level]) -> None:
        """Give each algorithm its baskets."""
        run, baskets, long_from = self._run, self._baskets, self._choose_long_from(lists, levels)
        if self._eclat and long_from != self._long_from:
            run.release(self._eclat.bitmaps)
            self._eclat = None
        self._long_from = long_from
        if long_from == costs.NO_BITMAPS:
            kept = lists.table if self.items.rows <= run.engine.word_bits else None  # for as_masks
            self._fpgrowth = FPGrowth(
                run, baskets.min_count, lists=lists, first_common=self._first_common, kept=kept
            )
            return
        if not self._eclat:
            is_sparse = self._algorithm == "eclat" and baskets.min_count < _SPARSE_SUPPORT * baskets.count
            long = self._between(lists, int(long_from), MAX_BASKET_ITEMS, is_long=True)
            self._eclat = Eclat(run, long, self.items, levels[0].table, is_sparse=is_sparse)
        short = self._between(lists, len(levels) + 1, int(long_from) - 1, is_long=False)
        self._fpgrowth = (
            FPGrowth(run, 0, lists=short, first_common=self._first_common, kept=lists.table)
            if short.lengths
            else None
        )

    def _choose_long_from(self, lists: Lists, levels: Sequence[Level]) -> float:
        if self._algorithm == "fpgrowth":
            return costs.NO_BITMAPS
        if len(levels) == 1:  # Eclat's paper too counts sparse pairs from the baskets
            return costs.for_pairs(self._run, lists, levels[0].table, self._baskets.min_count)
        if self._algorithm == "eclat":
            return min(lists.lengths)
        return costs.for_larger_itemsets(
            self._run, lists, levels[1].table, self._baskets.min_count, self._long_from
        )

    def _between(self, lists: Lists, shortest: int, longest: int, *, is_long: bool) -> Lists:
        lengths = {n: count for n, count in lists.lengths.items() if shortest <= n <= longest}
        by_segment = is_long and bool(self._baskets.segments)
        if not lengths or (lengths == lists.lengths and not by_segment):
            return replace(lists, lengths=lengths)
        table = self._run.step(
            "association/itemsets/lists_by_length",
            lists=lists.table,
            shortest=shortest,
            longest=longest,
            columns=Sql("ids" if is_long else "*"),
            by_segment=by_segment,
        )
        return replace(lists, table=table, lengths=lengths)
