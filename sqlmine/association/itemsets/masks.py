"""FP-Growth where all the items fit one mask, so that no basket is ever a list."""

import math
from collections.abc import Sequence

from sqlmine.association.itemsets import fpgrowth
from sqlmine.association.itemsets.fpgrowth import FPGrowth
from sqlmine.association.itemsets.levels import Counter, Counts, Level
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run


def mask_layout(run: Run, items: Table) -> dict[str, int]:
    """How many words a mask of all the items has, and how many bits a word has. Wide words are slower."""
    bits = fpgrowth.MASK_BITS if items.rows <= fpgrowth.MASK_BITS else run.engine.word_bits
    return {"words": max(math.ceil(items.rows / bits), 1), "bits": bits}


def masks_from_lists(run: Run, lists: Table, items: Table) -> Table:
    return run.step(
        "association/itemsets/masks_from_lists", lists=lists, items=items, layout=mask_layout(run, items)
    )


class MaskCounter(Counter):
    """`masks` are in the form of association/baskets/masks."""

    def __init__(self, run: Run, items: Table, masks: Table, min_count: int) -> None:
        self._run, self._masks, self.items = run, masks, items
        self._fpgrowth = FPGrowth(run, min_count, masks=masks, kept=masks)

    def as_masks(self) -> Table:
        return self._masks

    def item_counts(self) -> Sql:
        return self._run.subquery(
            "association/itemsets/fpgrowth/item_counts", masks=self._masks, items=self.items
        )

    def extension_counts(self, levels: Sequence[Level]) -> Counts:
        return self._fpgrowth.extension_counts(levels[-1]) if levels[-1].can_grow else []
