"""FP-Growth: Han, Pei and Yin, "Mining Frequent Patterns without Candidate Generation", SIGMOD 2000.

Each prefix keeps its conditional database: the baskets that hold it. There is no FP-tree. A basket is a mask
with a bit for each member of the prefix class, and equal masks merge, as they would share a path of the tree.
While a class has too many members for a mask, a basket is a list of ids, and the next level is the frequent
pairs in those lists. docs/default-algorithm.md works an example.
"""

import math

from sqlmine.association.itemsets.levels import Counts, Level
from sqlmine.association.itemsets.pairs import Lists, described_lists, pair_counts
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import SMALL_TABLE, Capability, Hint
from sqlmine.steps import Run, heavy_if

# BIGINT is signed.
MASK_BITS = 63
_PAIRS_AT_ONCE = 20_000_000
# About how many members of its prefix class a mask is tested for.
_TESTS_PER_MASK = 10
# Whole row groups of DuckDB, each of which is one task.
_MIN_PARTITION_ROWS = 4 * 122_880


def partition_rows(run: Run, lists: Table, pairs: int) -> int:
    """Making masks a partition at a time keeps the hash table small: faster, and bounded in memory."""
    if not run.engine.can(Capability.ROW_ORDER) or pairs <= _PAIRS_AT_ONCE:
        return max(lists.rows, 1)
    return math.ceil(lists.rows * _PAIRS_AT_ONCE / pairs / _MIN_PARTITION_ROWS) * _MIN_PARTITION_ROWS


class FPGrowth:
    """It starts from the baskets of the empty prefix, as `lists` or as `masks`.

    Those lists may have a mask of the commonest items too, from the id `first_common` on.
    With a `min_count` of 0 it counts only some of the baskets, and every count is wanted. It frees the
    baskets as it goes down, except for the table that is to be `kept`.
    """

    def __init__(
        self,
        run: Run,
        min_count: int,
        *,
        lists: Lists | None = None,
        first_common: int | None = None,
        masks: Table | None = None,
        kept: Table | None = None,
    ) -> None:
        self._run = run
        self._min_count = min_count
        self._lists = lists
        self._masks = masks
        self._kept = kept
        self._first_common = first_common

    def extension_counts(self, level: Level) -> Counts:
        counts = [] if level.size == 1 and self._lists else self._descend(level)
        if self._lists:
            counts += pair_counts(self._run, self._lists, self._min_count)
        return counts

    def _descend(self, level: Level) -> Counts:
        """Move the baskets down to the prefixes of the next level, and count what masks can."""
        run, masks = self._run, [self._masks]
        subsets = level.subsets
        candidates: Table | Sql
        if self._lists:
            first_common = self._first_common if level.size == 2 else None
            extensions = run.step(
                "association/itemsets/fpgrowth/extensions",
                level=level.table,
                bits=MASK_BITS,
                first_common=first_common,
            )
            candidates = run.step(
                "association/itemsets/fpgrowth/candidates",
                extensions=extensions,
                subsets=subsets,
                is_numbered=True,
            )
            if first_common:
                masks.append(self._from_common(self._lists.table, extensions, candidates))
            masks.append(self._leave_lists(self._lists, extensions, candidates))
        else:
            is_numbered = not self._min_count
            candidates = (run.step if is_numbered else run.subquery)(
                "association/itemsets/fpgrowth/candidates",
                extensions=level.table,
                subsets=subsets,
                is_numbered=is_numbered,
            )
        if not any(masks):
            return []
        self._masks = run.step_in_partitions(
            "association/itemsets/fpgrowth/masks",
            heavy_if(sum(table.rows for table in masks if table) * _TESTS_PER_MASK),
            1,
            masks=[run.shared(table) for table in masks if table],
            candidates=candidates,
        )
        run.release(*(table for table in masks if table != self._kept))
        return [self._mask_counts(self._masks, candidates)]

    def _mask_counts(self, masks: Table, candidates: Table | Sql) -> Table | Sql:
        """A part of the level's own statement, unless it gains from a plan of its own."""
        run, template = self._run, "association/itemsets/fpgrowth/mask_counts"
        is_numbered, hints = isinstance(candidates, Table), heavy_if(masks.rows * _TESTS_PER_MASK)
        values = {
            "masks": run.shared(masks),
            "candidates": candidates,
            "min_count": self._min_count,
            "is_numbered": is_numbered,
        }
        if is_numbered:
            return run.step_in_partitions(template, hints | Hint.DENSE_KEYS, 1, **values)
        if run.is_parallel(hints):
            return run.step_in_partitions(template, hints, 1, **values)
        return run.subquery(template, partition=0, partitions=1, **values)

    def _from_common(self, lists: Table, extensions: Table, candidates: Table) -> Table | None:
        prefix_classes = self._run.step(
            "association/itemsets/fpgrowth/common_classes", extensions=extensions, candidates=candidates
        )
        if not prefix_classes.rows:
            return None
        values = {"lists": lists, "prefix_classes": prefix_classes, "is_small": lists.rows < SMALL_TABLE}
        return self._run.step("association/itemsets/fpgrowth/from_common", Hint.DENSE_JOINS, **values)

    def _leave_lists(self, lists: Lists, extensions: Table, candidates: Table) -> Table | None:
        """Masks for the prefixes that are narrow enough. The others get lists of their own."""
        narrow = self._run.step(
            "association/itemsets/fpgrowth/class_members", extensions=extensions, candidates=candidates
        )
        wide = self._run.step(
            "association/itemsets/fpgrowth/class_members", extensions=extensions, candidates=None
        )
        masks = self._project(lists, narrow, as_masks=True)[0] if narrow.rows else None
        self._lists = (
            described_lists(self._run, *self._project(lists, wide, as_masks=False)) if wide.rows else None
        )
        self._run.release(None if lists.table == self._kept else lists.table, narrow, wide, extensions)
        return masks

    def _project(self, lists: Lists, class_members: Table, *, as_masks: bool) -> tuple[Table, int, int, int]:
        """The new baskets; then the first and last id among `class_members`, and their span."""
        run, rows = self._run, lists.table.rows
        parents, siblings, first_id, last_id, span = run.fetch_one(
            "association/itemsets/fpgrowth/class_ranges", class_members=class_members
        )
        size = partition_rows(run, lists.table, lists.pairs)
        table = run.step_in_partitions(
            "association/itemsets/fpgrowth/from_lists",
            Hint.DENSE_JOINS | heavy_if(lists.pairs),
            max(math.ceil(rows / size), 1),
            lists=lists.table,
            partition_rows=size,
            is_small=rows < SMALL_TABLE,
            class_members=class_members,
            parents=parents,
            siblings=siblings,
            as_masks=as_masks,
            has_array_joins=run.engine.can(Capability.ARRAY_AGGREGATES),
        )
        return table, first_id, last_id, span
