"""Eclat: Zaki, "Scalable Algorithms for Association Mining", IEEE TKDE, 2000.

Each item's tid-list is a bitmap of the baskets. They are intersected by prefix class, a level at a time.
"""

import math
from collections.abc import Iterator, Mapping, Sequence

from sqlmine.association.itemsets.levels import Counts, Level, join_size
from sqlmine.association.itemsets.pairs import Lists
from sqlmine.core.quoting import Table
from sqlmine.engines.base import SMALL_TABLE, Hint
from sqlmine.steps import Run, heavy_if

# Several words go to a row, to spread the cost of a join.
MAX_WORDS = 16
_CANDIDATES_AT_ONCE = 2_000_000
_WORDS_WORTH_DROPPING = 100_000
_BITS_WORTH_BOUNDING = 5e9
_JOINED_PER_ITEMSET = 10
# Too few rows for the threads to share. They share those of the parents instead.
_FEW_BITMAPS = 8_000


class Eclat:
    """It keeps nothing from one level to the next, so its memory does not grow with the result.

    `lists` may be only some of the baskets. The counts in the others are then added to its own.
    """

    def __init__(self, run: Run, lists: Lists, items: Table, l1: Table, *, is_sparse: bool = False) -> None:
        self._run, self._l1 = run, l1
        self.lists = lists.table
        bits = run.engine.word_bits
        words = max(math.ceil(self.lists.rows / bits), 1)
        # Single words skip more zeros.
        self._blocks = words if is_sparse else math.ceil(words / MAX_WORDS)
        self._words = math.ceil(words / self._blocks)
        [stride] = run.fetch_one("association/itemsets/eclat/stride", items=items)
        self.bitmaps = run.step(
            "association/itemsets/eclat/bitmaps",
            heavy_if(lists.entries * self._words),
            lists=self.lists,
            l1=l1,
            words=self._words,
            bits=bits,
            stride=stride,
        )

    def extension_counts(
        self, levels: Sequence[Level], min_count: int, short_counts: Counts
    ) -> Iterator[Table]:
        run, level = self._run, levels[-1]
        given = long_counts = None
        if short_counts and level.size == 1:
            given = run.step(
                "association/itemsets/eclat/possible_pairs",
                short_counts=short_counts,
                bitmaps=self.bitmaps,
                l1=self._l1,
                words=self._words,
                min_count=min_count,
            )
        joined = given.rows if given else self._join_size(level)
        if short_counts and not given and self._is_worth_bounding(level, joined):
            long_counts = self._recount(levels)
        if level.size > 1 and self.bitmaps.rows * self._words > _WORDS_WORTH_DROPPING:
            self._drop_unneeded(level)
        known = {"short_counts": short_counts, "given": given, "long_counts": long_counts}
        partitions = math.ceil(joined / _CANDIDATES_AT_ONCE)
        for partition in range(partitions):
            if counts := self._count(levels, min_count, known, partition, partitions):
                yield counts
        run.release(given, long_counts, *(table for table in short_counts if isinstance(table, Table)))

    def _count(
        self,
        levels: Sequence[Level],
        min_count: int,
        known: Mapping[str, object],
        partition: int,
        partitions: int,
    ) -> Table | None:
        run, level = self._run, levels[-1]
        candidates = run.step(
            "association/itemsets/eclat/candidates",
            level=level.table,
            l1=self._l1,
            subsets=level.subsets,
            min_count=min_count,
            partition=partition,
            partitions=partitions,
            **known,
        )
        counts = None
        if candidates.rows:
            counts = run.step_in_partitions(
                "association/itemsets/eclat/counts",
                Hint.DENSE_KEYS | heavy_if(candidates.rows * self._blocks * self._words),
                1,
                candidates=candidates,
                bitmaps=self.bitmaps,
                prefixes=levels[-2].table if level.size > 1 else None,
                size=level.size - 1,
                words=self._words,
                min_count=min_count,
                is_small=self.bitmaps.rows < _FEW_BITMAPS and level.table.rows * self._blocks < SMALL_TABLE,
            )
        run.release(candidates)
        return counts

    def _is_worth_bounding(self, level: Level, joined: int) -> bool:
        """The bound needs the level's own counts in these baskets, and every subset among them."""
        is_small = joined * self.lists.rows < _BITS_WORTH_BOUNDING
        return (
            level.subsets is level.table and not is_small and joined >= _JOINED_PER_ITEMSET * level.table.rows
        )

    def _recount(self, levels: Sequence[Level]) -> Table | None:
        itemsets = self._run.subquery("association/itemsets/eclat/uncounted", level=levels[-1].table)
        return self._count(levels[:-1], 0, {"short_counts": [], "given": itemsets, "long_counts": None}, 0, 1)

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
