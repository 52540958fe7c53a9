"""The search for itemsets that `itemsets` and `rules` share, and what the summary says of it."""

from collections.abc import Sequence

from sqlmine.association.itemsets.closed import ClosedSearch
from sqlmine.association.itemsets.filter import ItemsetFilter
from sqlmine.association.itemsets.levels import Filter, Level, frequent_levels
from sqlmine.association.itemsets.limit import ADVICE, ItemsetLimit
from sqlmine.association.itemsets.options import MAX_ITEMSETS, ItemsetOptions
from sqlmine.association.kind import AssociationFigures
from sqlmine.association.options import ItemsetsCall
from sqlmine.association.scan import Scan
from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.steps import Run

# The search for closed or maximal sets passes through others. It may see this many for each that it may keep.
_SEARCHED_PER_KEPT = 3
_MAX_ID = 2_000_000_000


def search_frequent(
    run: Run, scan: Scan, options: ItemsetOptions, pruning: Filter | None = None
) -> list[Level]:
    """`pruning` leaves out itemsets that no wanted rule needs."""
    itemset_filter = ItemsetFilter(run, scan.baskets, scan.counter.items)
    limit = ItemsetLimit(
        run,
        scan.baskets,
        itemset_filter,
        scan.counter.long_baskets,
        max_itemsets=options.max_itemsets,
        max_size=options.max_size,
        is_pruned=bool(pruning),
    )
    return frequent_levels(run, scan.counter, [itemset_filter, *filter(None, [pruning])], limit)


def search_condensed(run: Run, scan: Scan, call: ItemsetsCall, labels: Table | None) -> tuple[Table, bool]:
    """The closed or maximal sets, decoded; and whether larger ones than --max-size may be frequent."""
    itemset_filter = ItemsetFilter(run, scan.baskets, scan.counter.items)
    search = ClosedSearch(run, scan.counter, call.max_size, scan.lists)
    limit = ItemsetLimit(
        run,
        scan.baskets,
        itemset_filter,
        scan.counter.long_baskets,
        max_itemsets=min(_SEARCHED_PER_KEPT * max(call.max_itemsets, MAX_ITEMSETS), _MAX_ID),
        max_size=search.depth,
        is_pruned=True,
        problem=f"itemsets are on the way to the {call.condensed} ones",
    )
    levels = frequent_levels(
        run,
        scan.counter,
        [itemset_filter, search],
        limit,
        is_quiet=True,
        lists_items=not search.lists_closures,
    )
    decoded = search.decoded(scan.baskets, levels, labels)
    if decoded.rows > call.max_itemsets:
        raise LimitError(
            f"{decoded.rows:,} itemsets are {call.condensed}, which is past --max-itemsets. "
            f"Nothing was published. {ADVICE}"
        )
    return decoded, bool(call.max_size and scan.counter.items.rows > call.max_size)


def was_capped(levels: Sequence[Level], max_size: int | None) -> bool:
    return levels[-1].size == max_size and levels[-1].can_grow


def summarized(
    run: Run, scan: Scan, options: ItemsetOptions, sizes: list[int], *, is_capped: bool, is_narrowed: bool
) -> AssociationFigures:
    """`sizes` are how many itemsets there are of one item, of two, and so on. It adds the notes too."""
    baskets = scan.baskets
    if is_capped:
        run.notes.append(
            f"The search stopped at --max-size {options.max_size}. Larger itemsets may be frequent too."
        )
    run.notes += baskets.left_out
    figures = AssociationFigures(
        algorithm=options.algorithm,
        baskets=baskets.count,
        rows_without_key=baskets.rows_without_key,
        oversized_baskets=baskets.oversized,
        min_count=baskets.min_count,
        levels=sizes,
        itemsets=sum(sizes),
        is_narrowed=is_narrowed,
        is_capped=is_capped,
        bins=scan.rows.bins,
        segments=baskets.mined_segments,
        skipped_segments=baskets.skipped_segments,
    )
    figures.set_window(scan.rows.window)
    return figures
