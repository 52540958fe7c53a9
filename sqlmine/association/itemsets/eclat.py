"""Eclat: Zaki, "Scalable Algorithms for Association Mining", IEEE TKDE, 2000.

Each item's tid-list is a bitmap of the baskets. They are intersected by prefix class, a level at a time.
"""

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.itemsets.fpgrowth import MASK_BITS
from sqlmine.association.itemsets.levels import Level
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

# Dense bitmaps go several words to a row, to spread the cost of a join. Single words skip more zeros.
_DENSE_SUPPORT = 0.001
_DENSE_WORDS = 8


class Eclat:
    """It keeps nothing from one level to the next, so its memory does not grow with the result."""

    def __init__(self, run: Run, baskets: Baskets, lists: Table, l1: Table) -> None:
        self._run = run
        self._min_count = baskets.min_count
        self._l1 = l1
        self._words = _DENSE_WORDS if baskets.min_count >= _DENSE_SUPPORT * baskets.count else 1
        self._bitmaps = run.step(
            "association/itemsets/eclat/bitmaps",
            lists=lists,
            l1=l1,
            words=self._words,
            bits=MASK_BITS,
        )

    def extension_counts(self, level: Level) -> list[Table | Sql]:
        counts = self._run.subquery(
            "association/itemsets/eclat/counts",
            bitmaps=self._bitmaps,
            level=level.table,
            l1=self._l1,
            size=level.size,
            words=self._words,
            min_count=self._min_count,
        )
        return [counts]
