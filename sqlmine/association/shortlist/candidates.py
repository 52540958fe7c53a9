"""The pairs and triples that may go on a shortlist. They are judged by the filters of `rules`."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlmine.association.itemsets.filter import ItemsetFilter
from sqlmine.association.itemsets.lattice import Lattice, decode, subsets_of
from sqlmine.association.itemsets.levels import Filter, Level, frequent_levels, level_from, next_level
from sqlmine.association.itemsets.limit import ItemsetLimit
from sqlmine.association.measures.costly import needed_for
from sqlmine.association.pruning.raised_support import RaisedSupport
from sqlmine.association.rules.filters import RuleFilters
from sqlmine.association.rules.options import RuleOptions
from sqlmine.association.scan import RulesScan
from sqlmine.core.quoting import Table
from sqlmine.core.thresholds import in_whole_numbers
from sqlmine.steps import Run

ALPHA = "0.05"
MIN_ADJUSTED_LIFT = "1.5"
# A third item must be in this share of the pair's baskets.
_THIRD_ITEM_CONFIDENCE = Fraction(2, 3)
# The minimum count is raised until a segment has about so many pairs: to test, and then to go on with.
_TESTED_PAIRS, _KEPT_PAIRS = 20_000, 2_000
_NO_LIMIT = 2_000_000_000


@dataclass(frozen=True)
class Candidates:
    """`rules` are A => B for a pair, and A, B => C for a third item. They have all their measures."""

    lattice: Lattice
    rules: Table
    min_count: int
    has_customers: bool
    # By option of `rules`, how many pairs its test left out.
    left_out: dict[str, int]


def find_candidates(run: Run, scan: RulesScan, min_customers: int | None) -> Candidates:
    baskets, counter = scan.baskets, scan.counter
    segments = ItemsetFilter(run, baskets, counter.items)
    any_confidence = in_whole_numbers(Fraction(0), baskets.count)
    # A pair is two rules.
    tested, kept = (RaisedSupport(run, any_confidence, 2 * pairs) for pairs in (_TESTED_PAIRS, _KEPT_PAIRS))
    limit = ItemsetLimit(
        run, baskets, segments, counter.long_baskets, max_itemsets=_NO_LIMIT, max_size=2, is_pruned=True
    )
    levels = frequent_levels(run, counter, [segments, tested], limit, is_quiet=True)

    # The pairs are tested first, so that only those that pass are extended, or looked up in the baskets.
    _, pairs, of_pairs = _passing(run, scan, levels, None)
    if len(levels) > 1:
        counts = run.subquery("association/shortlist/passed_pairs", rules=pairs, l2=levels[1].table)
        filters: list[Filter] = [segments, tested, kept]
        l2 = level_from(run, counter, [kept], limit, levels[:1], [counts])
        l3 = l2 and next_level(run, counter, filters, limit, [levels[0], l2])
        levels = [level for level in (levels[0], l2, l3) if level]
    lattice, rules, of_all = _passing(run, scan, levels, min_customers)
    for measure in needed_for(["value"], scan.measures):
        rules = measure.add(run, lattice, rules)
    raised = [each.minimums for each in (tested, kept) if each.minimums and each.has_pruned]
    min_count = baskets.min_count
    if raised:
        [min_count] = run.fetch_one("association/shortlist/min_count", l1=lattice.l1, raised=raised)
    left_out = {**of_pairs.left_out, "--min-customers": of_all.left_out["--min-customers"]}
    return Candidates(lattice, rules, min_count, min_customers is not None, left_out)


def _passing(
    run: Run, scan: RulesScan, levels: Sequence[Level], min_customers: int | None
) -> tuple[Lattice, Table, RuleFilters]:
    baskets, items = scan.baskets, scan.counter.items
    labels = scan.products.labels if scan.products else None
    decoded = decode(run, baskets, items, levels, labels=labels, with_metrics=False)
    lattice = Lattice(baskets, items, levels, decoded, subsets_of(run, levels))
    every_rule = run.subquery(
        "association/rules/generate/one_item_consequents",
        subsets=lattice.subsets,
        l1=lattice.l1,
        min_confidence=in_whole_numbers(Fraction(0), baskets.count),
        limit=None,
    )
    rules = run.step(
        "association/shortlist/rules",
        rules=every_rule,
        subsets=lattice.subsets,
        first_pair=levels[0].next_id,
        min_confidence=in_whole_numbers(_THIRD_ITEM_CONFIDENCE, baskets.count),
    )
    options = RuleOptions(significant=ALPHA, min_adjusted_lift=MIN_ADJUSTED_LIFT, min_customers=min_customers)
    filters = RuleFilters(run, lattice, None, options, scan.measures, scan.categories)
    return lattice, filters.apply_costly(rules), filters
