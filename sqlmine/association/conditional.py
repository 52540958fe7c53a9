"""The tuned plan: each prefix keeps the baskets that hold it, as merged masks once its extensions fit.

Until they fit, a basket is a list of ids, and the next level is the frequent pairs in those lists.
"""

from sqlmine.association.baskets import Baskets, as_lists, as_masks, encode_items
from sqlmine.association.levels import Level
from sqlmine.association.pairs import Lists, pair_counts
from sqlmine.quoting import Table
from sqlmine.run import Run

# BIGINT is signed.
MASK_BITS = 63


class ConditionalBaskets:
    def __init__(self, run: Run, baskets: Baskets) -> None:
        self._run = run
        self._min_count = baskets.min_count
        self.items = items = encode_items(run, baskets, rarest_first=True)
        self._lists: Lists | None = None
        self._masks: Table | None = None
        self._extensions: Table | None = None
        if items.rows <= MASK_BITS:
            self._masks = as_masks(run, baskets, items)
        else:
            self._lists = Lists(as_lists(run, baskets, items), 1, items.rows, items.rows)

    def item_counts(self) -> Table:
        if self._lists:
            return self._run.step("itemsets/item_counts", lists=self._lists.table)
        return self._run.step("conditional/item_counts", masks=self._masks, items=self.items)

    def extension_counts(self, level: Level, most: int) -> list[Table]:
        if level.table.rows < 2:
            return []
        counts = [] if level.size == 1 and self._lists else self._descend(level, most)
        if self._lists:
            counts.append(pair_counts(self._run, self._lists, self._min_count, most))
        return counts

    def _descend(self, level: Level, most: int) -> list[Table]:
        """Move the baskets down to the prefixes of the next level, and count what masks can."""
        run = self._run
        extensions = self._flag(level)
        candidates = run.step(
            "conditional/candidates",
            extensions=extensions,
            level=level.table if level.size > 1 else None,
        )
        masks = [self._masks, self._leave_lists(self._lists, extensions, candidates) if self._lists else None]
        counts, self._masks = [], None
        if candidates.rows:
            self._masks = run.step(
                "conditional/masks",
                masks=list(filter(None, masks)),
                candidates=candidates,
            )
            counts.append(
                run.step(
                    "conditional/mask_counts",
                    masks=self._masks,
                    candidates=candidates,
                    min_count=self._min_count,
                    most=most,
                )
            )
        run.release(candidates, *masks)
        return counts

    def _flag(self, level: Level) -> Table:
        previous = self._extensions
        if level.size == 1:
            self._extensions = self._run.step("conditional/item_flags", level=level.table)
        else:
            self._extensions = self._run.step(
                "conditional/extensions", level=level.table, previous=previous, bits=MASK_BITS
            )
        self._run.release(previous)
        return self._extensions

    def _leave_lists(self, lists: Lists, extensions: Table, candidates: Table) -> Table | None:
        """Masks for the prefixes that are narrow enough. The others get lists of their own."""
        narrow = self._run.step("conditional/members", extensions=extensions, candidates=candidates)
        wide = self._run.step("conditional/members", extensions=extensions, candidates=None)
        masks = self._project(lists, narrow, as_masks=True).table if narrow.rows else None
        self._lists = self._project(lists, wide, as_masks=False) if wide.rows else None
        self._run.release(lists.table, narrow, wide)
        return masks

    def _project(self, lists: Lists, members: Table, *, as_masks: bool) -> Lists:
        parents, siblings, *id_range = self._run.fetch_one("conditional/member_ranges", members=members)
        table = self._run.step(
            "conditional/from_lists",
            lists=lists.table,
            members=members,
            parents=parents,
            siblings=siblings,
            as_masks=as_masks,
        )
        return Lists(table, *id_range)
