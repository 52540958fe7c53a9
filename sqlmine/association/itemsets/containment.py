"""Finding the baskets that hold given sets of items, frequent or not.

The sets are grouped by their first, rarest item. A basket that holds that item becomes a mask of the other
items of the group, equal masks merge, and each set is tested against those.
"""

import math
from dataclasses import dataclass

from sqlmine.association.itemsets.fpgrowth import MASK_BITS, partition_rows
from sqlmine.association.itemsets.pairs import count_pairs
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.engines.base import SMALL_TABLE, Hint
from sqlmine.steps import Run


@dataclass(frozen=True)
class Search:
    """`values` are what the macros in association/itemsets/containment/_macros need."""

    run: Run
    partitions: int
    values: dict[str, object]

    def project(self, template: str, **values: object) -> Table:
        return self.run.step_in_partitions(
            template, Hint.DENSE_JOINS, self.partitions, search=self.values, **values
        )

    def masks(self, carried: str | None = None) -> Table:
        """In the form of association/itemsets/containment/masks. `carried` is a column of the lists."""
        return self.project(
            "association/itemsets/containment/masks", carried=None if carried is None else Name(carried)
        )


def search_for(run: Run, members: Table | Sql, lists: Table) -> Search:
    """`members` has a row for each id of a set and each item in it."""
    placed = run.step("association/itemsets/containment/placed", members=members, bits=MASK_BITS)
    groups, items, words = run.fetch_one("association/itemsets/containment/ranges", placed=placed)
    sizes = {"groups": groups, "item_ranks": items, "words": words}
    tables = {
        "lists": lists,
        "placed": placed,
        "sets": run.step("association/itemsets/containment/sets", placed=placed, words=words),
    }
    size = partition_rows(run, lists, count_pairs(run, lists))
    values = {**tables, **sizes, "partition_rows": size, "is_small": lists.rows < SMALL_TABLE}
    return Search(run, max(math.ceil(lists.rows / size), 1), values)


def count_sets(run: Run, members: Table | Sql, lists: Table) -> Table:
    """id and count of each set that occurs."""
    search = search_for(run, members, lists)
    return run.step("association/itemsets/containment/counts", masks=search.masks(), search=search.values)
