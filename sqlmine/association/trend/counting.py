"""The exact counts of some rules in each period, frequent there or not."""

from dataclasses import dataclass

from sqlmine.association.baskets.encode import Baskets, count_items, encode_items, in_lists
from sqlmine.association.itemsets.containment import search_for
from sqlmine.core.quoting import Table, Text
from sqlmine.steps import Run


@dataclass(frozen=True)
class DatedBaskets:
    """Each table is in the form of the template of its name in association/trend."""

    rules: Table
    sides: Table
    set_items: Table
    periods: Table
    lists: Table
    shares_no_item: bool


def dated_baskets(
    run: Run, baskets: Baskets, rules: Table, every: str, *, is_segmented: bool
) -> DatedBaskets:
    """All that is read of the source."""
    items = encode_items(run, baskets, count_items(run, baskets), rarest_first=True)
    sides = run.step("association/trend/sides", rules=rules, items=items)
    set_items = run.step("association/trend/set_items", sides=sides)
    wanted = run.step("association/trend/wanted_items", items=items, set_items=set_items)
    whole = in_lists(
        run, "association/trend/baskets", baskets, wanted, every=Text(every), is_segmented=is_segmented
    )
    periods = run.step("association/trend/periods", baskets=whole, rules=rules)
    lists = run.step("association/trend/lists", baskets=whole, periods=periods)
    run.release(whole)
    return DatedBaskets(rules, sides, set_items, periods, lists, not wanted.rows)


def count_rules(run: Run, dated: DatedBaskets) -> Table:
    search = search_for(
        run, run.subquery("association/trend/larger_sets", set_items=dated.set_items), dated.lists
    )
    masks = search.masks("stratum")
    set_counts = run.step(
        "association/trend/set_counts",
        lists=dated.lists,
        set_items=dated.set_items,
        masks=masks,
        search=search.values,
    )
    run.release(masks, dated.lists)
    return run.step(
        "association/trend/counts",
        rules=dated.rules,
        sides=dated.sides,
        periods=dated.periods,
        set_counts=set_counts,
    )
