"""Eclat: Zaki, "Scalable Algorithms for Association Mining", IEEE TKDE, 2000.

Each item's tid-list is a bitmap of the baskets. They are intersected by prefix class, a level at a time.
"""

import math
from collections.abc import Iterator, Sequence

from sqlmine.association.itemsets.levels import Level, join_size
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import SMALL_TABLE, Hint
from sqlmine.steps import Run

# Several words go to a row, to spread the cost of a join.
MAX_WORDS = 16
_CANDIDATES_AT_ONCE = 2_000_000
_WORDS_WORTH_DROPPING = 100_000
# Too few rows for the threads to share. They share those of the parents instead.
_FEW_BITMAPS = 8_000


class Eclat:
    """It keeps nothing from one level to the next, so its memory does not grow with the result.

    `lists` may be only some of the baskets. The counts in the others are then added to its own.
    """

    def __init__(self, run: Run, lists: Table, items: Table, l1: Table, *, is_sparse: bool = False) -> None:
        self._run, self._l1 = run, l1
        self.lists = lists
        bits = run.engine.word_bits
        words = max(math.ceil(lists.rows / bits), 1)
        # Single words skip more zeros.
        self._blocks = words if is_sparse else math.ceil(words / MAX_WORDS)
        self._words = math.ceil(words / self._blocks)
        [stride] = run.fetch_one("association/itemsets/eclat/stride", items=items)
        self.bitmaps = run.step(
            "association/itemsets/eclat/bitmaps", lists=lists, l1=l1, words=self._words, bits=bits, stride=stride
        )

    def extension_counts(
        self, levels: Sequence[Level], min_count: int, short_counts: Sequence[Table | Sql] = ()
    ) -> Iterator[Table]:
        run, level = self._run, levels[-1]
        if level.size > 1 and self.bitmaps.rows * self._words > _WORDS_WORTH_DROPPING:
            self._drop_unneeded(level)
        shared = {"bitmaps": self.bitmaps, "words": self._words, "min_count": min_count}
        possible = None
        if short_counts and level.size == 1:
            possible = run.step(
                "association/itemsets/eclat/possible_pairs", short_counts=short_counts, l1=self._l1, **shared
            )
        partitions = math.ceil((possible.rows if possible else self._join_size(level)) / _CANDIDATES_AT_ONCE)
        for partition in range(partitions):
            candidates = run.step(
                "association/itemsets/eclat/candidates",
                level=level.table,
                l1=self._l1,
                subsets=level.subsets,
                short_counts=short_counts,
                possible=possible,
                partition=partition,
                partitions=partitions,
            )
            if candidates.rows:
                yield run.step(
                    "association/itemsets/eclat/counts",
                    Hint.DENSE_KEYS,
                    candidates=candidates,
                    prefixes=levels[-2].table if level.size > 1 else None,
                    size=level.size - 1,
                    is_small=self.bitmaps.rows < _FEW_BITMAPS and level.table.rows * self._blocks < SMALL_TABLE,
                    **shared,
                )
            run.release(candidates)
        run.release(possible, *(table for table in short_counts if isinstance(table, Table)))

    def _drop_unneeded(self, level: Level) -> None:
        """Each join copies the bitmaps into a hash table."""
        every = self.bitmaps
        self.bitmaps = self._run.step(
            "association/itemsets/eclat/needed_bitmaps", bitmaps=every, level=level.table, size=level.size
        )
        self._run.release(every)

    def _join_size(self, level: Level) -> int:
        """Or a bound on it that needs no query, where that is small."""
        bound = math.comb(level.table.rows, 2)
        return bound if bound <= _CANDIDATES_AT_ONCE else join_size(self._run, level)
