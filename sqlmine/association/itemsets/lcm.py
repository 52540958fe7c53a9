"""Counting with closures, as in LCM: Uno, Kiyomi and Arimura, "LCM ver. 2", FIMI 2004.

It is FP-Growth on masks of all the items. A merged row also keeps the items that all of its baskets hold,
and so each itemset gets its closure along with its count.
"""

from collections.abc import Sequence

from sqlmine.association.itemsets.levels import Counter, Counts, Level
from sqlmine.association.itemsets.masks import mask_layout
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run


class Lcm(Counter):
    """`masks` are in the form of association/baskets/masks.

    It extends only the canonical itemsets, unless it `extends_all`. An extension by an item of the parent's
    closure is perfect, and is left out unless it is wanted `with_perfect`.
    """

    def __init__(
        self, run: Run, items: Table, masks: Table, min_count: int, *, extends_all: bool, with_perfect: bool
    ) -> None:
        self._run, self._masks, self.items = run, masks, items
        layout = mask_layout(run, items)
        bits = run.step("association/itemsets/lcm/bits", items=items, layout=layout)
        self._values = {
            "bits": bits,
            "layout": layout,
            "min_count": min_count,
            "only_canonical": not extends_all,
            "with_perfect": with_perfect,
        }
        endings = ["", *(f"_{word}" for word in range(1, layout["words"]))]
        self.carried = [
            *(name + ending for ending in endings for name in ("mask", "closure")),
            "is_canonical",
        ]

    def item_counts(self) -> Sql:
        return self._run.subquery("association/itemsets/lcm/item_counts", masks=self._masks, **self._values)

    def extension_counts(self, levels: Sequence[Level]) -> Counts:
        run, level, shorter = self._run, levels[-1], self._masks
        if not level.can_grow:
            return []
        self._masks = run.step(
            "association/itemsets/lcm/masks",
            masks=run.shared(shorter),
            level=level.table,
            closure=Sql("closure" if level.size > 1 else "mask"),
            **self._values,
        )
        if level.size > 1:
            run.release(shorter)
        if not self._masks.rows:
            return []
        masks = run.shared(self._masks)
        return [
            run.subquery("association/itemsets/lcm/counts", masks=masks, level=level.table, **self._values)
        ]
