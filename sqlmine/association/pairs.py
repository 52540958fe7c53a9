"""Counting the pairs in lists of ids, by the cheapest of three plans."""

from dataclasses import dataclass

from sqlmine.engines.base import DENSE_KEY_LIMIT, Hint
from sqlmine.errors import LimitError
from sqlmine.quoting import Table
from sqlmine.run import Run

# A prime, and small enough for DuckDB to join on by array.
BUCKETS = 999_983
# Clearing and reading a slot costs about as much as hashing this many pairs.
_PAIRS_PER_SLOT = 0.5
# One such basket has 50 million pairs.
MAX_BASKET_ITEMS = 10_000


@dataclass(frozen=True)
class Lists:
    """Lists of sibling ids from `first_id` to `last_id`. Within a list they differ by under `span`."""

    table: Table
    first_id: int
    last_id: int
    span: int


def require_countable(run: Run, lists: Table, items: int) -> None:
    """Refuse a basket whose pairs alone would take minutes. No list is longer than `items`."""
    if items <= MAX_BASKET_ITEMS:
        return
    [longest] = run.fetch_one("baskets/longest_list", lists=lists)
    if longest > MAX_BASKET_ITEMS:
        raise LimitError(
            f"one basket holds {longest:,} frequent items, past the limit of {MAX_BASKET_ITEMS:,}. "
            "Leave it out with --max-basket-size, raise --min-support, or check --basket"
        )


def pair_counts(run: Run, lists: Lists, min_count: int) -> Table:
    require_countable(run, lists.table, lists.span)
    [pairs] = run.fetch_one("conditional/pair_work", lists=lists.table)
    slots = (lists.last_id - lists.first_id + 1) * lists.span
    shared = {
        "lists": lists.table,
        "packing": {"first_id": lists.first_id, "span": lists.span},
        "buckets": BUCKETS,
        "min_count": min_count,
    }
    template = "conditional/pair_counts"
    if slots <= DENSE_KEY_LIMIT and pairs >= slots * _PAIRS_PER_SLOT:
        return run.step(template, Hint.DENSE_KEYS, **shared, slots=slots, full_buckets=None)
    full_buckets = None
    # Buckets filter nothing once the average one is nearly frequent.
    if BUCKETS < pairs < BUCKETS * min_count / 2:
        full_buckets = run.step("conditional/full_buckets", Hint.DENSE_KEYS, **shared)
    counts = run.step(template, **shared, slots=None, full_buckets=full_buckets)
    run.release(full_buckets)
    return counts
