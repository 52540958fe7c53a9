"""FP-Growth where all the items fit one mask, so that no basket is ever a list."""

from collections.abc import Sequence

from sqlmine.association.itemsets import fpgrowth
from sqlmine.association.itemsets.fpgrowth import Closures, FPGrowth
from sqlmine.association.itemsets.levels import Counts, Level
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run


def needs_wide_masks(items: Table) -> bool:
    """They are slower, and are used only for closures."""
    return items.rows > fpgrowth.MASK_BITS


class MaskCounter:
    """`masks` are in the form of association/baskets/masks."""

    def __init__(self, run: Run, items: Table, masks: Table, min_count: int, closures: Closures | None) -> None:
        self._run, self._masks = run, masks
        self.items = items
        self.candidates: dict[int, Table] = {}
        self.has_closures = bool(closures)
        self._fpgrowth = FPGrowth(run, min_count, masks=masks, closures=closures)

    def long_baskets(self) -> None:
        return None

    def as_masks(self) -> Table:
        return self._masks

    def item_counts(self) -> Sql:
        return self._run.subquery(
            "association/itemsets/fpgrowth/item_counts",
            masks=self._masks,
            items=self.items,
            has_closures=self.has_closures,
            is_wide=needs_wide_masks(self.items),
        )

    def extension_counts(self, levels: Sequence[Level]) -> Counts:
        return self._fpgrowth.extension_counts(levels[-1]) if levels[-1].table.rows > 1 else []


def masks_from_lists(run: Run, lists: Table, items: Table) -> Table:
    return run.step("association/itemsets/masks_from_lists", lists=lists, items=items, is_wide=needs_wide_masks(items))
