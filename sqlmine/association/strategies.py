"""`eclat`, `fpgrowth` and `auto`: one reading of the baskets, and a choice of how to count each level."""

from math import comb

from sqlmine.association import conditional
from sqlmine.association.baskets import Baskets, as_lists, as_masks, encode_items
from sqlmine.association.conditional import ConditionalBaskets
from sqlmine.association.levels import Level
from sqlmine.association.pairs import Lists
from sqlmine.association.vertical import Bitmaps
from sqlmine.quoting import Sql, Table
from sqlmine.run import Run

# What it costs to intersect one word of two bitmaps, and to set one bit, in pairs counted from lists.
_WORD_COST = 0.5
_BIT_COST = 4
# Triples from lists cost about this many times their pairs.
_DESCENT_COST = 2


class Strategies:
    def __init__(self, run: Run, baskets: Baskets, algorithm: str) -> None:
        self._run, self._baskets, self._algorithm = run, baskets, algorithm
        self.items = items = encode_items(run, baskets, rarest_first=True)
        self._lists = self._masks = None
        if items.rows <= conditional.MASK_BITS and algorithm != "eclat":
            self._masks = as_masks(run, baskets, items)
        else:
            self._lists = as_lists(run, baskets, items)
        lists = self._lists and Lists(self._lists, 1, items.rows, items.rows)
        self._conditional = ConditionalBaskets(run, baskets.min_count, lists, self._masks)
        self._bitmaps: Bitmaps | None = None
        self._is_vertical = False

    def item_counts(self) -> Sql:
        if self._lists:
            return self._run.subquery("itemsets/item_counts", lists=self._lists)
        return self._run.subquery("conditional/item_counts", masks=self._masks, items=self.items)

    def extension_counts(self, level: Level) -> list[Table | Sql]:
        if level.table.rows < 2:
            return []
        if level.size == 1:
            self._singles = level.table
        # Below the triples the choice stands: masks can only be made from those one item shorter.
        if self._lists and level.size <= 2:
            self._is_vertical = self._prefers_bitmaps(self._lists, level)
        if not self._lists or not self._is_vertical:
            return self._conditional.extension_counts(level)
        self._bitmaps = self._bitmaps or Bitmaps(self._run, self._baskets, self._lists, self._singles)
        return self._bitmaps.extension_counts(level)

    def _prefers_bitmaps(self, lists: Table, level: Level) -> bool:
        if self._algorithm == "fpgrowth":
            return False
        words = lists.rows / conditional.MASK_BITS
        if level.size == 1:
            # Eclat too counts sparse pairs from lists (Zaki, 2000).
            [self._pairs] = self._run.fetch_one("conditional/pair_work", lists=lists)
            return bool(comb(level.table.rows, 2) * words * _WORD_COST < self._pairs / 2)
        return self._algorithm == "eclat"
