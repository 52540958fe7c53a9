"""Finding the baskets that hold given sets of items, frequent or not.

The sets are grouped by their first, rarest item. A basket that holds that item becomes a mask of the other
items of the group, equal masks merge, and each set is tested against those.
"""

import math
from dataclasses import dataclass

from sqlmine.association.itemsets.fpgrowth import MASK_BITS, partition_rows
from sqlmine.association.itemsets.pairs import list_lengths, pairs_in
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.engines.base import SMALL_TABLE, Hint
from sqlmine.steps import Run, heavy_if


@dataclass(frozen=True)
class SetSearch:
    """`values` are what the macros in association/itemsets/containment/_macros need."""

    run: Run
    pairs: int
    partitions: int
    values: dict[str, object]

    def project(self, template: str, **values: object) -> Table:
        return self.run.step_in_partitions(
            template, Hint.DENSE_JOINS | heavy_if(self.pairs), self.partitions, search=self.values, **values
        )

    def masks(self, carried: str | None = None) -> Table:
        """In the form of association/itemsets/containment/masks. `carried` is a column of the lists."""
        return self.project(
            "association/itemsets/containment/masks", carried=None if carried is None else Name(carried)
        )


def items_of_rules(run: Run, rules: Table, subsets: Table, *columns: str) -> Sql:
    """`set_items` for the itemsets in these columns of the rules."""
    return run.subquery(
        "association/itemsets/containment/rule_items",
        rules=rules,
        subsets=subsets,
        columns=list(map(Name, columns)),
    )


def search_for(run: Run, set_items: Table | Sql, lists: Table) -> SetSearch:
    """`set_items` has a row for each id of a set and each item in it."""
    item_bits = run.step("association/itemsets/containment/item_bits", set_items=set_items, bits=MASK_BITS)
    groups, items, words, smallest = run.fetch_one(
        "association/itemsets/containment/ranges", item_bits=item_bits
    )
    sizes = {"groups": groups, "item_ranks": items, "words": words, "smallest": smallest}
    tables = {
        "lists": lists,
        "item_bits": item_bits,
        "sets": run.step("association/itemsets/containment/sets", item_bits=item_bits, words=words),
    }
    pairs = pairs_in(list_lengths(run, lists))
    size = partition_rows(run, lists, pairs)
    values = {**tables, **sizes, "partition_rows": size, "is_small": lists.rows < SMALL_TABLE}
    return SetSearch(run, pairs, max(math.ceil(lists.rows / size), 1), values)


def count_sets(run: Run, set_items: Table | Sql, lists: Table) -> Table:
    """id and count of each set that occurs."""
    search = search_for(run, set_items, lists)
    return run.step("association/itemsets/containment/counts", masks=search.masks(), search=search.values)
