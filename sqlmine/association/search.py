"""The search for frequent itemsets that `itemsets` and `rules` share, and what the summary says of it."""

from sqlmine.association.itemsets.filter import ItemsetFilter, RaiseMinimums
from sqlmine.association.itemsets.levels import Level, frequent_levels
from sqlmine.association.itemsets.options import ItemsetOptions
from sqlmine.association.kind import AssociationFigures
from sqlmine.association.scan import Scan
from sqlmine.steps import Run


def search_itemsets(
    run: Run, scan: Scan, options: ItemsetOptions, raise_minimums: RaiseMinimums | None = None
) -> tuple[list[Level], AssociationFigures]:
    baskets = scan.baskets
    itemset_filter = ItemsetFilter(run, baskets, scan.counter.items, raise_minimums)
    levels = frequent_levels(run, scan.counter, itemset_filter, baskets, options)
    is_narrowed = scan.is_narrowed or bool(itemset_filter.raised_minimums)
    # A frequent itemset of k + 1 items would need its k + 1 subsets in the last level.
    is_capped = levels[-1].size == options.max_size and levels[-1].table.rows > levels[-1].size
    if is_capped:
        run.notes.append(
            f"The search stopped at --max-size {options.max_size}. Larger itemsets may be frequent too."
        )
    run.notes += baskets.left_out
    if is_narrowed:
        run.notes.append("The itemsets lack some frequent ones that no wanted rule needs.")
    return levels, AssociationFigures(
        algorithm=options.algorithm,
        baskets=baskets.count,
        rows_without_key=baskets.rows_without_key,
        oversized_baskets=baskets.oversized,
        min_count=baskets.min_count,
        levels=[level.table.rows for level in levels],
        itemsets=sum(level.table.rows for level in levels),
        is_narrowed=is_narrowed,
        is_capped=is_capped,
        bins=scan.rows.bins,
        segments=baskets.mined_segments,
        skipped_segments=baskets.skipped_segments,
    )
