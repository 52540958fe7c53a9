"""Counting the pairs in lists of ids, by the cheapest of three plans.

The hash-bucket counts (PCY) are from Park, Chen and Yu, "An Effective Hash-Based Algorithm for Mining
Association Rules", SIGMOD 1995.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import DENSE_KEY_LIMIT, SMALL_TABLE, Capability, Hint
from sqlmine.steps import Run, heavy_if

# Arrays of about this many counters stay in the processor's cache.
CACHED_SLOTS = 2**20
# Clearing and reading a slot costs about as much as hashing this many pairs.
_PAIRS_PER_SLOT = 0.5
# Hash buckets get this many slots for each time that the minimum count goes into the pairs.
_SLOTS_PER_MINIMUM = 5
# Under this minimum count, the slots would cost more to clear than they save.
_LOWEST_MINIMUM = 100
# One such basket has 50 million pairs.
MAX_BASKET_ITEMS = 10_000


@dataclass(frozen=True)
class Lists:
    """Lists of sibling ids from `first_id` to `last_id`. Within a list they differ by under `span`."""

    table: Table
    first_id: int
    last_id: int
    span: int
    # How many lists there are of each length.
    lengths: Mapping[int, int]

    @property
    def pairs(self) -> int:
        return pairs_in(self.lengths)

    @property
    def entries(self) -> int:
        return entries_in(self.lengths)

    @property
    def ids(self) -> int:
        return self.last_id - self.first_id + 1

    @property
    def slots(self) -> int:
        """The size of an array with a counter for every possible pair. Those of one class are a triangle."""
        return (self.ids + 1) // 2 * self.span if self.ids == self.span else self.ids * self.span

    @property
    def fills_arrays(self) -> bool:
        """Lists of many segments, or of many prefixes, can fill one array after another."""
        fits = self.slots <= DENSE_KEY_LIMIT or self.span**2 <= DENSE_KEY_LIMIT
        return fits and 0 < self.slots <= self.pairs / _PAIRS_PER_SLOT


def pairs_in(lengths: Mapping[int, int]) -> int:
    return sum(comb(length, 2) * lists for length, lists in lengths.items())


def entries_in(lengths: Mapping[int, int]) -> int:
    return sum(length * lists for length, lists in lengths.items())


def list_lengths(run: Run, lists: Table) -> dict[int, int]:
    return dict(run.fetch("association/itemsets/pairs/lengths", lists=lists))


def described_lists(run: Run, table: Table, first_id: int, last_id: int, span: int) -> Lists:
    """It refuses a basket whose pairs alone would take minutes."""
    lengths = list_lengths(run, table)
    if (longest := max(lengths, default=0)) > MAX_BASKET_ITEMS:
        raise LimitError(
            f"one basket holds {longest:,} frequent items, past the limit of {MAX_BASKET_ITEMS:,}. "
            "Leave it out with --max-basket-size, raise --min-support, or check --basket"
        )
    return Lists(table, first_id, last_id, span, lengths)


def pair_counts(run: Run, lists: Lists, min_count: int) -> list[Table | Sql]:
    """In an array if there are few possible pairs, and in a hash table if there are few actual ones.

    With many of both, only the commonest ids get a column of the array. The rest are thinly
    spread and share columns, as buckets, which rule most of their pairs out.
    """
    ids = lists.ids

    def step(template: str, hint: Hint, scope: Mapping[str, int], **values: object) -> Table:
        whole = {"first_id": lists.first_id, "last_low": None, "max_id": None}
        bounds = {**whole, **scope, "span": lists.span, "is_small": lists.table.rows < SMALL_TABLE}
        values = {"slots": None, "is_triangle": False, "is_clustered": False, "bucket_counts": None, **values}
        return run.step_in_partitions(
            f"association/itemsets/pairs/{template}",
            hint | heavy_if(lists.pairs),
            1,
            lists=lists.table,
            scope=bounds,
            min_count=min_count,
            **values,
        )

    def in_array(scope: Mapping[str, int], slots: int) -> Table:
        is_triangle = not scope and ids == lists.span
        return step(
            "pair_counts", Hint.DENSE_KEYS, scope, width=lists.span, slots=slots, is_triangle=is_triangle
        )

    if lists.fills_arrays:
        if not run.engine.can(Capability.ARRAY_AGGREGATES):
            return [step("pair_counts", Hint.NONE, {}, width=lists.span, is_clustered=True)]
        if lists.slots <= DENSE_KEY_LIMIT:
            return [in_array({}, lists.slots)]
        rows = DENSE_KEY_LIMIT // lists.span
        firsts = range(lists.first_id, lists.last_id, rows)
        return [in_array({"first_id": low, "last_low": low + rows - 1}, rows * lists.span) for low in firsts]
    # Buckets that chance alone would fill rule nothing out.
    wanted = _SLOTS_PER_MINIMUM * lists.pairs // max(min_count, _LOWEST_MINIMUM)
    wanted = min(max(wanted, CACHED_SLOTS), DENSE_KEY_LIMIT)
    columns = min(wanted // ids, ids - 1)
    # Only at the root are the last ids the commonest, and only DuckDB has the arrays that make it pay.
    if (
        lists.pairs < CACHED_SLOTS
        or min_count <= 1
        or lists.span < ids
        or columns < 2
        or not run.engine.can(Capability.ARRAY_AGGREGATES)
    ):
        return [step("pair_counts", Hint.SPARSE_KEYS, {}, width=lists.span)]
    buckets = 2 ** (columns.bit_length() - 1)
    rare = {"max_id": lists.last_id - buckets}
    bucket_counts = step(
        "hash_bucket_counts", Hint.DENSE_KEYS, rare, buckets=buckets, slots=ids * 2 * buckets
    )
    return [
        run.subquery(
            "association/itemsets/pairs/common_pairs",
            bucket_counts=bucket_counts,
            buckets=buckets,
            first_common=rare["max_id"] + 1,
        ),
        step(
            "pair_counts",
            Hint.DENSE_JOINS,
            rare,
            width=lists.span,
            bucket_counts=bucket_counts,
            buckets=buckets,
        ),
    ]
