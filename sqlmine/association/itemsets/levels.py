"""The level loop that every algorithm shares: L1, L2, ... until a level is empty.

An itemset of the next level is the union of two of this one that differ only in their last item: its
parent, and a later sibling. The itemsets with one parent are a prefix class.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Protocol

from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run, progress

# parent, sibling, count and item_bit of some itemsets of the next level, in that order.
Counts = list[Table | Sql]


@dataclass(frozen=True)
class Level:
    """A table in the form of association/itemsets/levels/level. Ids are in [first_id, next_id)."""

    table: Table
    size: int
    first_id: int
    next_id: int
    # The parent and sibling of every frequent itemset of this size, for pruning the next level's candidates.
    subsets: Table | None = None

    @property
    def can_grow(self) -> bool:
        """An itemset of k + 1 items needs two siblings, and all k + 1 subsets in a level that lacks none."""
        return self.table.rows > (self.size if self.subsets is self.table else 1)


class Counter(ABC):
    """An algorithm is a way to count. Making one reads the baskets, for the last time."""

    items: Table
    # Ck by k, where the algorithm stores its candidates.
    candidates: Mapping[int, Table] = MappingProxyType({})
    # Further columns of its counts, which the levels keep.
    carried: Sequence[str] = ()

    @abstractmethod
    def item_counts(self) -> Sql:
        """id, count and item_bit of each item."""

    @abstractmethod
    def extension_counts(self, levels: Sequence[Level]) -> Iterable[Table | Sql]:
        """The frequent itemsets of the next level, as the parts of Counts."""

    def long_baskets(self) -> Table | None:
        """Lists of the longest baskets, if it has set those apart."""
        return None

    def as_masks(self) -> Table:
        """The baskets as association/baskets/masks. The engine's widest integer must hold all the items."""
        raise NotImplementedError


class Filter(Protocol):
    """Leaves out some of the itemsets that a Counter found frequent, and so all that would grow from them."""

    def filtered(self, counts: Counts, levels: Sequence[Level]) -> Counts: ...

    def subsets(self, level: Table, size: int) -> Table | None:
        """Level.subsets. The level itself will do, if no superset of a dropped itemset is wanted."""
        return level


class Limit(Protocol):
    """Raises a LimitError for a search that finds too much, as soon as that is certain."""

    max_size: int | None

    def room(self, levels: Sequence[Level]) -> int:
        """How many more itemsets there may be."""

    def check_levels(self, levels: Sequence[Level]) -> None: ...

    def check_counts(self, counts: Counts, levels: Sequence[Level]) -> None: ...


def itemsets_in(levels: Sequence[Level]) -> int:
    return sum(level.table.rows for level in levels)


def join_size(run: Run, level: Level) -> int:
    """How many candidates the next level has before any is pruned."""
    return int(run.fetch_one("association/itemsets/levels/join_size", level=level.table)[0])


def frequent_levels(
    run: Run,
    counter: Counter,
    filters: Sequence[Filter],
    limit: Limit,
    *,
    is_quiet: bool = False,
    lists_items: bool = True,
) -> list[Level]:
    """Every level that has an itemset, and L1 even if it has none. Without `lists_items` it is quicker."""
    first = run.step(
        "association/itemsets/levels/first_level",
        counts=counter.item_counts(),
        items=counter.items,
        carried=list(map(Sql, counter.carried)),
    )
    levels = [Level(first, 1, 1, counter.items.rows + 1)]
    while True:
        level = levels[-1]
        limit.check_levels(levels)
        if not is_quiet:
            progress.info("L%d: %s frequent", level.size, f"{level.table.rows:,}")
        if level.size == limit.max_size or not level.table.rows:
            return levels
        if not (larger := next_level(run, counter, filters, limit, levels, lists_items=lists_items)):
            return levels
        levels.append(larger)


def next_level(
    run: Run,
    counter: Counter,
    filters: Sequence[Filter],
    limit: Limit,
    levels: Sequence[Level],
    *,
    lists_items: bool = True,
) -> Level | None:
    progress.debug("Counting itemsets of %d", len(levels) + 1)
    counts: Counts = []
    for part in counter.extension_counts(levels):
        counts.append(part)
        limit.check_counts(counts, levels)
    return level_from(run, counter, filters, limit, levels, counts, lists_items=lists_items)


def level_from(
    run: Run,
    counter: Counter,
    filters: Sequence[Filter],
    limit: Limit,
    levels: Sequence[Level],
    counts: Counts,
    *,
    lists_items: bool = True,
) -> Level | None:
    """The level after `levels`, of those `counts` that pass the filters, unless there are none."""
    if not counts:
        return None
    kept, size, first_id = counts, len(levels) + 1, levels[-1].next_id
    for each in filters:
        kept = each.filtered(kept, levels)
    table = run.step(
        "association/itemsets/levels/level",
        counts=kept,
        previous=levels[-1].table,
        items=counter.items,
        size=size,
        first_id=first_id,
        limit=limit.room(levels) + 1,
        carried=list(map(Sql, counter.carried)),
        lists_items=lists_items,
    )
    run.release(*(part for part in counts if isinstance(part, Table)))
    if not table.rows:
        return None
    return Level(table, size, first_id, first_id + table.rows, filters[-1].subsets(table, size))
