"""The level loop that every algorithm shares: L1, L2, ... until a level is empty.

An itemset of the next level is the union of two of this one that differ only in their last item: its
parent, and a later sibling. The itemsets with one parent are a prefix class.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb
from typing import Protocol

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.baskets.segments import busiest_root, describe_minimum
from sqlmine.association.itemsets.options import ItemsetOptions
from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run, progress

# A level smaller than this is cheaper to extend than to forecast from.
_FORECAST_FROM = 200
# Most hopeless runs show it by this size. Later forecasts wait until the limit is in sight.
_FORECAST_UP_TO_SIZE = 4
_FORECAST_FROM_SHARE = 0.02
# 2 to this power is past any --max-itemsets.
_HOPELESS_EXTENSIONS = 32


@dataclass(frozen=True)
class Level:
    """A table in the form of association/itemsets/levels/level. Ids are in [first_id, next_id)."""

    table: Table
    size: int
    first_id: int
    next_id: int

    @property
    def subsets(self) -> Table | None:
        """Where to look up a subset of each candidate of the next level, in order to prune."""
        return self.table if self.size > 1 else None


class Counter(Protocol):
    """An algorithm is a way to count. Making one reads the baskets, for the last time."""

    items: Table
    # Ck by k, where the algorithm stores its candidates.
    candidates: dict[int, Table]

    def item_counts(self) -> Sql:
        """id, count and item_bit of each item."""

    def extension_counts(self, levels: Sequence[Level]) -> Iterable[Table | Sql]:
        """parent, sibling, count and item_bit of the next level's itemsets."""


class Filter(Protocol):
    """Leaves out some of the itemsets that a Counter found frequent, and so all their supersets."""

    @property
    def leaves_out_frequent(self) -> bool: ...

    def filtered(self, counts: list[Table | Sql], levels: Sequence[Level]) -> list[Table | Sql]: ...


def join_size(run: Run, level: Level) -> int:
    """How many candidates the next level has before any is pruned."""
    return int(run.fetch_one("association/itemsets/levels/join_size", level=level.table)[0])


def frequent_levels(
    run: Run, counter: Counter, itemset_filter: Filter, baskets: Baskets, options: ItemsetOptions
) -> list[Level]:
    """Every level that has an itemset, and L1 even if it has none."""
    items = counter.items
    first = run.step("association/itemsets/levels/first_level", counts=counter.item_counts(), items=items)
    levels = [Level(first, 1, 1, items.rows + 1)]
    found = first.rows
    while True:
        level = levels[-1]
        if found > options.max_itemsets:
            root = busiest_root(run, baskets, [level.table for level in levels], first)
            raise _too_many(run, baskets, options, root)
        progress.info("L%d: %s frequent", level.size, f"{level.table.rows:,}")
        if level.size == options.max_size or not level.table.rows:
            return levels
        if not itemset_filter.leaves_out_frequent:
            _check_lower_bound(run, levels, baskets, options, found)
        progress.debug("Counting itemsets of %d", level.size + 1)
        counts = list(counter.extension_counts(levels))
        if not counts:
            return levels
        table = run.step(
            "association/itemsets/levels/level",
            counts=itemset_filter.filtered(counts, levels),
            previous=level.table,
            items=items,
            size=level.size + 1,
            first_id=level.next_id,
            limit=options.max_itemsets - found + 1,
        )
        run.release(*(table for table in counts if isinstance(table, Table)))
        if not table.rows:
            return levels
        levels.append(Level(table, level.size + 1, level.next_id, level.next_id + table.rows))
        found += table.rows


def _check_lower_bound(
    run: Run, levels: Sequence[Level], baskets: Baskets, options: ItemsetOptions, found: int
) -> None:
    """Stop a hopeless run early, by the itemsets above the last level that are sure to be frequent.

    The support lower bound is from Bayardo, "Efficiently Mining Long Patterns from Databases", SIGMOD 1998.
    """
    level = levels[-1]
    previous = levels[-2].table if level.size > 1 else None
    if level.table.rows < max(_FORECAST_FROM, previous.rows if previous else 0):
        return
    if level.size > _FORECAST_UP_TO_SIZE and found < options.max_itemsets * _FORECAST_FROM_SHARE:
        return
    classes = run.fetch(
        "association/itemsets/levels/support_lower_bound",
        level=level.table,
        previous=previous,
        l1=levels[0].table,
    )
    max_added = _HOPELESS_EXTENSIONS
    if options.max_size:
        max_added = min(max_added, options.max_size - level.size + 1)
    sure_to_come = sum(
        parents * comb(extensions, added)
        for extensions, parents, _ in classes
        for added in range(2, max_added + 1)
    )
    if found + sure_to_come > options.max_itemsets:
        raise _too_many(run, baskets, options, root=classes[0][2])


def _too_many(run: Run, baskets: Baskets, options: ItemsetOptions, root: int) -> LimitError:
    return LimitError(
        f"more than {options.max_itemsets:,} itemsets are frequent {describe_minimum(run, baskets, root)}, "
        "which is past --max-itemsets. Nothing was published. "
        "Raise --min-support or --min-count, set --max-size or --max-basket-size, or raise --max-itemsets"
    )
