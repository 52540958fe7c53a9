"""From which length on a basket is cheaper to count in bitmaps than in lists and masks.

A list costs the square of its length. In bitmaps every basket costs the same: a bit of each candidate.
The constants are nanoseconds of one core, measured on DuckDB. They decide only how long a run takes.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from sqlmine.association.itemsets.pairs import Lists, entries_in
from sqlmine.core.quoting import Table
from sqlmine.engines.base import Row
from sqlmine.steps import Run

# Bitmaps: setting an entry's bit; storing one item's bit of a basket; and intersecting that bit.
_PER_ENTRY, _PER_STORED_BIT, _PER_INTERSECTED_BIT = 45, 1.2, 0.03
# Making a candidate and keeping its count.
_PER_CANDIDATE = 200
# A pair in a list: counted in an array, in hash buckets, or in a hash table.
_IN_ARRAY, _IN_BUCKETS, _IN_HASH_TABLE = 9, 20, 80
# From lists to masks, for each entry, pair and frequent pair; and then testing a basket for a candidate.
_PROJECTED_ENTRY, _PROJECTED_PAIR, _PROJECTED_FREQUENT_PAIR, _PER_TEST = 30, 4, 30, 6
# The levels after the triples are taken to add a third.
_LATER_LEVELS = 1.33
# Planning and starting the statements that either algorithm needs.
_STATEMENTS = 100e6
# The estimates are rough, and bitmaps take memory. So they must promise this much less.
_MARGIN = 0.9
_NEAR = 0.8
_SAMPLED_PAIRS = 1000
# A hash table of more frequent pairs than this leaves the processor's cache.
_CACHED_PAIRS = 200_000
_FEW_MASKS = 200_000
# Baskets that hold this share of the items are much alike.
_DENSE = 0.4

NO_BITMAPS = math.inf


def merge_well(run: Run, masks: Table, items: Table) -> bool:
    """Masks of all the items are best if they are few, or so full that they soon become few."""
    if masks.rows < _FEW_MASKS:
        return True
    [mean_length] = run.fetch_one("association/itemsets/costs/mean_length", masks=masks)
    return bool(mean_length > items.rows * _DENSE)


def for_pairs(run: Run, lists: Lists, l1: Table, min_count: int) -> float:
    """The length from which to count pairs in bitmaps."""
    in_lists = lists.pairs * _per_pair(lists, _IN_BUCKETS)
    if in_lists < _STATEMENTS:
        return NO_BITMAPS
    counts = run.fetch("association/itemsets/costs/item_counts", l1=l1)
    entries = lists.entries

    def cost(short: Lists, long: Mapping[int, int]) -> float:
        items = _within_reach(counts, entries_in(long) / entries, min_count)
        candidates = math.comb(items, 2) * _segment_share(lists)
        found_in_short = min(short.pairs, short.slots / 2)
        return (
            _STATEMENTS
            + short.pairs * _per_pair(short, _IN_HASH_TABLE)
            + found_in_short * _IN_HASH_TABLE
            + _building(lists, long)
            + _intersecting(lists, long, candidates)
        )

    return _cheapest(lists, cost, in_lists)


def for_larger_itemsets(run: Run, lists: Lists, l2: Table, min_count: int, built_from: float) -> float:
    """Likewise for triples and beyond. The bitmaps of the baskets from `built_from` items on are there."""
    step = max(l2.rows // _SAMPLED_PAIRS, 1) | 1
    ranges = run.fetch("association/itemsets/costs/triples", l2=l2, step=step)
    by_rarest_pair = [(rarest, candidates) for rarest, candidates, _, _ in ranges]
    triples = sum(candidates for _, candidates in by_rarest_pair)
    tests = sum(parents_baskets for _, _, parents_baskets, _ in ranges)
    frequent_pairs = ranges[0][-1] if ranges else 0
    looking_up = _PROJECTED_PAIR if l2.rows < _CACHED_PAIRS else _IN_BUCKETS
    spread_over_pairs = frequent_pairs * _PROJECTED_FREQUENT_PAIR + tests * _PER_TEST * _LATER_LEVELS
    per_pair = looking_up + spread_over_pairs / lists.pairs

    def in_masks(short: Lists) -> float:
        if max(short.lengths, default=0) < 3:
            return 0
        projecting = short.entries * _PROJECTED_ENTRY + short.pairs * per_pair
        return _STATEMENTS + projecting + triples * _LATER_LEVELS * 2 * _PER_CANDIDATE

    def cost(short: Lists, long: Mapping[int, int]) -> float:
        building = 0 if min(long) == built_from else _building(lists, long)
        possible = _within_reach(by_rarest_pair, 1 - short.pairs / lists.pairs, min_count)
        candidates = possible + triples * (_LATER_LEVELS - 1)
        return in_masks(short) + _STATEMENTS + building + _intersecting(lists, long, candidates)

    return _cheapest(lists, cost, in_masks(lists), built_from)


def _within_reach(by_count: Sequence[Row], long_share: float, min_count: int) -> int:
    """How many have so high a count that their share in the long baskets comes near the minimum."""
    return sum(number for count, number in by_count if count * long_share >= min_count * _NEAR)


def _cheapest(
    lists: Lists, cost: Callable[[Lists, Mapping[int, int]], float], without_bitmaps: float, *others: float
) -> float:
    costs = {NO_BITMAPS: without_bitmaps * _MARGIN}
    for length in {*_lengths_to_try(lists), *others} - {NO_BITMAPS}:
        short = {n: baskets for n, baskets in lists.lengths.items() if n < length}
        long = {n: baskets for n, baskets in lists.lengths.items() if n >= length}
        costs[length] = cost(replace(lists, lengths=short), long)
    return min(costs, key=costs.__getitem__)


def _lengths_to_try(lists: Lists) -> Iterator[int]:
    """Those that occur, at least a tenth apart."""
    last = 0
    for length in sorted(lists.lengths):
        if length >= last * 1.1:
            yield (last := length)


def _per_pair(lists: Lists, otherwise: float) -> float:
    return _IN_ARRAY if lists.fills_arrays else otherwise


def _segment_share(lists: Lists) -> float:
    return lists.span / lists.last_id


def _building(lists: Lists, long: Mapping[int, int]) -> float:
    return entries_in(long) * _PER_ENTRY + sum(long.values()) * lists.span * _PER_STORED_BIT


def _intersecting(lists: Lists, long: Mapping[int, int], candidates: float) -> float:
    """A candidate meets only the baskets of its own segment."""
    return candidates * (_PER_CANDIDATE + sum(long.values()) * _segment_share(lists) * _PER_INTERSECTED_BIT)
