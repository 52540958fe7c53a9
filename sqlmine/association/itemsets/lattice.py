"""How itemsets relate to their subsets: the one relation behind rules and itemset metrics."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.itemsets.levels import Level
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


@dataclass(frozen=True)
class Lattice:
    """The frequent itemsets: by level, decoded (association/itemsets/named), and related (association/itemsets/level_subsets)."""

    baskets: Baskets
    items: Table
    levels: Sequence[Level]
    named: Table
    subsets: Table

    @property
    def singles(self) -> Table:
        return self.levels[0].table


def subsets_of(run: Run, levels: Sequence[Level]) -> Table:
    """Each itemset without each of its items, in the form of association/itemsets/level_subsets."""
    tables: list[Table] = []
    for previous, level in zip([None, *levels], levels, strict=False):
        tables.append(
            run.step(
                "association/itemsets/level_subsets",
                level=level.table,
                previous=previous and previous.table,
                previous_subsets=tables[-1] if tables else None,
                size=level.size,
            )
        )
    subsets = run.step("core/union_all", tables=tables)
    run.release(*tables)
    return subsets


def lacking_counts(run: Run, levels: Sequence[Level], subsets: Table) -> list[Table]:
    """Table k tells, for each itemset of k items, how many baskets hold none of them."""
    tables: list[Table] = []
    for level in levels:
        previous = tables[-1] if tables else None
        tables.append(
            run.step(
                "association/itemsets/lacking",
                subsets=subsets,
                previous=previous,
                place=level.size,
            )
        )
    return tables
