"""Apriori: Agrawal and Srikant, "Fast Algorithms for Mining Association Rules", VLDB 1994.

apriori-gen makes the candidates of each level, by a join step and a prune step. They are counted as the
paper's AprioriTid counts them: from the itemsets of the level before that each basket holds.

The paper's example, at a minimum count of 2:

>>> import sqlmine
>>> database = [[1, 3, 4], [2, 3, 5], [1, 2, 3, 5], [2, 5]]
>>> result = sqlmine.itemsets(database, min_count=2, algorithm="apriori")
>>> result.summary["levels"]
[4, 4, 1]
>>> result.top(1, "l3")
[{'item_1': 2, 'item_2': 3, 'item_3': 5, 'count': 2, 'support': 0.5}]
"""

from collections.abc import Sequence

from sqlmine.association.baskets.encode import Baskets, as_lists
from sqlmine.association.itemsets.levels import Counter, Counts, Level, join_size
from sqlmine.association.itemsets.masks import masks_from_lists
from sqlmine.association.itemsets.pairs import described_lists
from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

MAX_CANDIDATES = 50_000_000


def apriori_gen(run: Run, level: Level, *, is_segmented: bool) -> Table:
    """Ck from Lk-1."""
    values = {"previous": level.table, "size": level.size + 1}
    joined = run.step("association/itemsets/apriori/join_step", is_segmented=is_segmented, **values)
    candidates = run.step("association/itemsets/apriori/prune_step", joined=joined, **values)
    run.release(joined)
    return candidates


class Apriori(Counter):
    def __init__(self, run: Run, baskets: Baskets, items: Table) -> None:
        self._run = run
        self._min_count = baskets.min_count
        self._is_segmented = bool(baskets.segments)
        self.items = items
        self._lists = described_lists(run, as_lists(run, baskets, items), 1, items.rows, items.rows).table
        self._contained: Table | None = None
        self.candidates: dict[int, Table] = {}

    def as_masks(self) -> Table:
        return masks_from_lists(self._run, self._lists, self.items)

    def item_counts(self) -> Sql:
        return self._run.subquery("association/itemsets/item_counts", lists=self._lists)

    def extension_counts(self, levels: Sequence[Level]) -> Counts:
        level = levels[-1]
        run, size = self._run, level.size + 1
        self._require_room(level)
        candidates = apriori_gen(run, level, is_segmented=self._is_segmented)
        occurrences = self._occurrences(level)
        self._contained = run.step(
            "association/itemsets/apriori/contained", occurrences=occurrences, candidates=candidates
        )
        run.release(occurrences)
        self.candidates[size] = candidates
        return [
            run.step(
                "association/itemsets/apriori/support", contained=self._contained, min_count=self._min_count
            )
        ]

    def _occurrences(self, level: Level) -> Table:
        run = self._run
        if self._contained is None:
            baskets = run.step("association/itemsets/apriori/baskets", lists=self._lists)
            occurrences = run.step(
                "association/itemsets/apriori/item_occurrences", baskets=baskets, level=level.table
            )
            run.release(baskets)
        else:
            occurrences = run.step(
                "association/itemsets/apriori/occurrences", contained=self._contained, level=level.table
            )
            run.release(self._contained)
        return occurrences

    def _require_room(self, level: Level) -> None:
        candidates = join_size(self._run, level)
        if candidates > MAX_CANDIDATES:
            raise LimitError(
                f"apriori would make {candidates:,} candidates of {level.size + 1} items, past its limit of "
                f"{MAX_CANDIDATES:,}. Use --algorithm auto, or raise --min-support"
            )
