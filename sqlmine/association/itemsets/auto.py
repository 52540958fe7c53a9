"""`auto`: a choice between Eclat and FP-Growth for each level. Naming either one only fixes that choice."""

from math import comb

from sqlmine.association.baskets.encode import Baskets, as_lists, as_masks
from sqlmine.association.itemsets import fpgrowth
from sqlmine.association.itemsets.eclat import Eclat
from sqlmine.association.itemsets.levels import Level
from sqlmine.association.itemsets.pairs import Lists, described_lists
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

# Intersecting a word of two bitmaps, and building them, costs about as much as counting a pair in a list.
_PAIRS_PER_WORD = 1


class Auto:
    def __init__(self, run: Run, baskets: Baskets, items: Table, algorithm: str) -> None:
        self._run, self._baskets, self._algorithm = run, baskets, algorithm
        self.items = items
        self.candidates: dict[int, Table] = {}
        self._lists: Lists | None = None
        self._masks: Table | None = None
        self._eclat: Eclat | None = None
        first_common = None
        if items.rows <= fpgrowth.MASK_BITS and algorithm != "eclat":
            self._masks = as_masks(run, baskets, items)
        else:
            span = (
                run.fetch_one("association/baskets/segments/widest", items=items)[0]
                if baskets.segments
                else items.rows
            )
            if not baskets.segments and algorithm != "eclat":
                first_common = items.rows - fpgrowth.MASK_BITS + 1
            self._lists = described_lists(
                run, as_lists(run, baskets, items, first_common), 1, items.rows, span
            )
        self._fpgrowth = fpgrowth.FPGrowth(run, baskets.min_count, self._lists, self._masks, first_common)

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
            self._l1 = level.table
        if not self._lists or not self._prefers_eclat(self._lists, level):
            return self._fpgrowth.extension_counts(level)
        self._eclat = self._eclat or Eclat(self._run, self._baskets, self._lists.table, self._l1)
        return self._eclat.extension_counts(level)

    def _prefers_eclat(self, lists: Lists, level: Level) -> bool:
        if level.size > 1 or self._algorithm == "fpgrowth":
            return self._algorithm == "eclat"
        # Eclat's paper too counts sparse pairs from the baskets.
        words = comb(level.table.rows, 2) * lists.table.rows / fpgrowth.MASK_BITS
        return words * _PAIRS_PER_WORD < lists.pairs
