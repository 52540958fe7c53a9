"""Lift, over the lift that independent items would have in baskets of these sizes.

The allowance for items that compete for a basket's places is after Hajek, "Asymptotic theory of rejective
sampling with varying probabilities from a finite population", Annals of Mathematical Statistics, 1964.
"""

from dataclasses import replace

from sqlmine.association.baskets.encode import Baskets, count_items, encode_items, in_lists
from sqlmine.association.itemsets.containment import items_of_rules
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


def read_band_supports(run: Run, baskets: Baskets, items: Table) -> Table:
    """Each item's support in each band of basket sizes. Sizes count all items, so no threshold changes it."""
    everything = encode_items(
        run, replace(baskets, min_count=0), count_items(run, baskets), rarest_first=False
    )
    lists = in_lists(
        run,
        "association/measures/adjusted_lift/sized_lists",
        baskets,
        everything,
        has_categories=bool(baskets.taxonomy),
    )
    supports = run.step(
        "association/measures/adjusted_lift/band_supports",
        lists=lists,
        everything=everything,
        items=items,
        taxonomy=baskets.taxonomy,
    )
    run.release(lists, everything)
    return supports


def add_adjusted_lift(run: Run, lattice: Lattice, rules: Table, band_supports: Table) -> Table:
    expected = run.step(
        "association/measures/adjusted_lift/expected_counts",
        set_items=items_of_rules(run, rules, lattice.subsets, "antecedent", "consequent", "itemset"),
        band_supports=band_supports,
        largest=len(lattice.levels),
    )
    return run.step("association/measures/adjusted_lift/rules", rules=rules, expected=expected)
