"""What the filters that prune for the sake of rules have in common."""

from collections.abc import Sequence

from sqlmine.association.itemsets.levels import Filter, Level, itemsets_in

# A search of fewer itemsets is left whole: it is quick, and its itemsets may be wanted too.
PRUNE_FROM = 50_000


class Pruning(Filter):
    """Every subset of an itemset that it keeps is kept too, so rules and their measures come out as ever."""

    has_pruned = False


def is_large(levels: Sequence[Level]) -> bool:
    """And still growing."""
    return itemsets_in(levels) >= PRUNE_FROM and (
        len(levels) == 1 or levels[-1].table.rows >= levels[-2].table.rows
    )
