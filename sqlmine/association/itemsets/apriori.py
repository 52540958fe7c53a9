"""Apriori as Agrawal and Srikant (1994) have it: join, prune, count."""

from sqlmine.association.baskets.encode import Baskets, as_lists
from sqlmine.association.itemsets.levels import Level
from sqlmine.association.itemsets.pairs import require_countable
from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

MAX_CANDIDATES = 50_000_000


class Apriori:
    def __init__(self, run: Run, baskets: Baskets, items: Table) -> None:
        self._run = run
        self._min_count = baskets.min_count
        self._is_segmented = bool(baskets.segments)
        self.items = items
        self._lists = as_lists(run, baskets, self.items)
        self._contained: Table | None = None
        self.candidates: dict[int, Table] = {}

    def item_counts(self) -> Sql:
        return self._run.subquery("association/itemsets/item_counts", lists=self._lists)

    def extension_counts(self, level: Level) -> list[Table | Sql]:
        run, size = self._run, level.size + 1
        if level.size == 1:
            require_countable(run, self._lists, self.items.rows)
        self._require_room(level)
        joined = run.step(
            "association/itemsets/apriori/joined",
            previous=level.table,
            size=size,
            is_segmented=self._is_segmented,
        )
        candidates = run.step(
            "association/itemsets/apriori/candidates", joined=joined, previous=level.table, size=size
        )
        occurrences = self._occurrences(level)
        self._contained = run.step(
            "association/itemsets/apriori/contained", occurrences=occurrences, candidates=candidates
        )
        run.release(joined, occurrences)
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
            run.release(self._lists, baskets)
        else:
            occurrences = run.step(
                "association/itemsets/apriori/occurrences", contained=self._contained, level=level.table
            )
            run.release(self._contained)
        return occurrences

    def _require_room(self, level: Level) -> None:
        [candidates] = self._run.fetch_one("association/itemsets/apriori/join_size", level=level.table)
        if candidates > MAX_CANDIDATES:
            raise LimitError(
                f"apriori would make {candidates:,} candidates of {level.size + 1} items, past its limit of "
                f"{MAX_CANDIDATES:,}. Use --algorithm auto, or raise --min-support"
            )
