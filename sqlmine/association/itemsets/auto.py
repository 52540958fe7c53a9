"""`eclat`, `fpgrowth` and `auto`: one reading of the baskets, and a choice of how to count each level."""

from math import comb

from sqlmine.association.baskets.encode import Baskets, as_lists, as_masks
from sqlmine.association.itemsets import fpgrowth as conditional
from sqlmine.association.itemsets.eclat import Bitmaps
from sqlmine.association.itemsets.levels import Level
from sqlmine.association.itemsets.pairs import Lists, measured
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

# Intersecting a word of two bitmaps, and building them, costs about as much as counting a pair in a list.
_PAIRS_PER_WORD = 1


class Strategies:
    def __init__(self, run: Run, baskets: Baskets, items: Table, algorithm: str) -> None:
        self._run, self._baskets, self._algorithm = run, baskets, algorithm
        self.items = items
        self._lists: Lists | None = None
        self._masks: Table | None = None
        self._bitmaps: Bitmaps | None = None
        first_common = None
        if items.rows <= conditional.MASK_BITS and algorithm != "eclat":
            self._masks = as_masks(run, baskets, items)
        else:
            span = (
                run.fetch_one("association/baskets/widest_segment", items=items)[0]
                if baskets.segments
                else items.rows
            )
            if not baskets.segments and algorithm != "eclat":
                first_common = items.rows - conditional.MASK_BITS + 1
            self._lists = measured(run, as_lists(run, baskets, items, first_common), 1, items.rows, span)
        self._conditional = conditional.ConditionalBaskets(
            run, baskets.min_count, self._lists, self._masks, first_common
        )

    def item_counts(self) -> Sql:
        if self._lists:
            return self._run.subquery("association/itemsets/item_counts", lists=self._lists.table)
        return self._run.subquery(
            "association/itemsets/fpgrowth/item_counts", masks=self._masks, items=self.items
        )

    def extension_counts(self, level: Level) -> list[Table | Sql]:
        if level.table.rows < 2:
            return []
        if level.size == 1:
            self._singles = level.table
        if not self._lists or not self._prefers_bitmaps(self._lists, level):
            return self._conditional.extension_counts(level)
        self._bitmaps = self._bitmaps or Bitmaps(self._run, self._baskets, self._lists.table, self._singles)
        return self._bitmaps.extension_counts(level)

    def _prefers_bitmaps(self, lists: Lists, level: Level) -> bool:
        if level.size > 1 or self._algorithm == "fpgrowth":
            return self._algorithm == "eclat"
        # Eclat too counts sparse pairs from the baskets (Zaki, 2000).
        words = comb(level.table.rows, 2) * lists.table.rows / conditional.MASK_BITS
        return words * _PAIRS_PER_WORD < lists.pairs
