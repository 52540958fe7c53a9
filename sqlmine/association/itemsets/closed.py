"""`--closed` and `--maximal`: a search that passes over the other frequent itemsets.

On dense data the counter is LCM's, which gives each itemset's closure and extends only the canonical ones.

On sparse data it follows Zaki and Hsiao, "CHARM: An Efficient Algorithm for Closed Itemset Mining", SDM 2002.
Perfect extensions become a part of their prefix, and the sets that are subsumed are dropped at the end.
Maximal sets are always put together that way, with the lookahead of Max-Miner, whose paper limit.py cites.
"""

from collections.abc import Sequence

from sqlmine.association.baskets.encode import Baskets, as_masks
from sqlmine.association.itemsets.auto import counter_for
from sqlmine.association.itemsets.containment import count_sets
from sqlmine.association.itemsets.lcm import Lcm
from sqlmine.association.itemsets.levels import Counter, Counts, Filter, Level
from sqlmine.association.itemsets.masks import mask_layout
from sqlmine.association.itemsets.options import ItemsetOptions
from sqlmine.core.quoting import Table
from sqlmine.steps import Run

# A lookahead takes a pass over the baskets. It can save 2 to the power of this.
_LOOKAHEAD_FROM = 12
# Masks of several words pay only where a basket holds this share of the items.
_DENSE = 0.04
_MAX_WORDS = 16


def closed_counter(
    run: Run, baskets: Baskets, items: Table, options: ItemsetOptions, *, is_maximal: bool
) -> Counter:
    layout = mask_layout(run, items)
    is_dense = layout["words"] <= _MAX_WORDS and baskets.entries >= _DENSE * baskets.count * items.rows
    # What shows that a set within --max-size is not maximal may lie in a branch that is not canonical.
    if (
        options.algorithm == "eclat"
        or (is_maximal and options.max_size)
        or not (is_dense or layout["words"] == 1)
    ):
        return counter_for(run, baskets, items, options.algorithm)
    masks = as_masks(run, baskets, items, layout)
    return Lcm(run, items, masks, baskets.min_count, extends_all=False, with_perfect=is_maximal)


class ClosedSearch(Filter):
    """`lists` are the baskets, and are given in order to find the maximal sets."""

    def __init__(self, run: Run, counter: Counter, max_size: int | None, lists: Table | None) -> None:
        self._run, self._counter, self._max_size, self._lists = run, counter, max_size, lists
        self._options = {
            "is_maximal": bool(lists),
            "looks_back": not max_size,
            "has_closures": isinstance(counter, Lcm),
        }
        # The closures are the result, and nothing needs to be put together.
        self.lists_closures = isinstance(counter, Lcm) and not lists
        # By the size of the itemsets that they extend.
        self._extensions: dict[int, Table] = {}
        self._unions: dict[int, Table] = {}

    @property
    def depth(self) -> int | None:
        """One more item shows whether a set of --max-size is subsumed, if no branch is left to another."""
        return self._max_size and self._max_size + (not self.lists_closures)

    def filtered(self, counts: Counts, levels: Sequence[Level]) -> Counts:
        if self.lists_closures:
            return counts
        run, level = self._run, levels[-1]
        extensions = run.step("association/itemsets/closed/extensions", counts=counts, previous=level.table)
        self._extensions[level.size] = extensions
        if self._lists:
            self._look_ahead(self._lists, extensions, levels)
        values = {"extensions": extensions, "unions": self._unions.get(level.size), **self._options}
        return [run.subquery("association/itemsets/closed/kept", **values)]

    def subsets(self, level: Table, size: int) -> Table | None:
        """Only the pairs are all counted."""
        return self._extensions.get(1) if size == 2 else None

    def _look_ahead(self, lists: Table, extensions: Table, levels: Sequence[Level]) -> None:
        run, level = self._run, levels[-1]
        shared = {"previous": level.table, "l1": levels[0].table}
        class_items = run.step(
            "association/itemsets/closed/class_items",
            extensions=extensions,
            size=level.size,
            min_members=_LOOKAHEAD_FROM,
            **shared,
        )
        if class_items.rows:
            counts = count_sets(run, class_items, lists)
            self._unions[level.size] = run.step(
                "association/itemsets/closed/frequent_unions", counts=counts, **shared
            )

    def decoded(self, baskets: Baskets, levels: Sequence[Level], labels: Table | None) -> Table:
        items, has_closures = self._counter.items, self.lists_closures
        return self._run.step(
            "association/itemsets/closed/decoded",
            levels=[level.table for level in levels] if has_closures else None,
            sets=None if has_closures else self._unsubsumed(levels),
            items=items,
            labels=labels,
            is_segmented=bool(baskets.segments),
            layout=mask_layout(self._run, items),
            max_size=self._max_size,
        )

    def _unsubsumed(self, levels: Sequence[Level]) -> Table:
        run = self._run
        sets: list[Table] = []
        for level in levels:
            sets.append(
                run.step(
                    "association/itemsets/closed/sets",
                    level=level.table,
                    shorter=sets[-1] if sets else None,
                    extensions=self._extensions.get(level.size),
                    unions=self._unions.get(level.size),
                    **self._options,
                )
            )
        layout = mask_layout(run, self._counter.items)
        is_exact = layout["words"] <= _MAX_WORDS
        signatures = layout if is_exact else {"words": 1, "bits": run.engine.word_bits}
        kept = run.step(
            "association/itemsets/closed/unsubsumed",
            sets=sets,
            is_maximal=bool(self._lists),
            layout=signatures,
            is_exact=is_exact,
        )
        run.release(*sets)
        return kept
