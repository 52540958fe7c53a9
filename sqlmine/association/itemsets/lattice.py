"""How itemsets relate to their subsets: the one relation behind rules and itemset metrics."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.itemsets.levels import Level
from sqlmine.core.quoting import Table
from sqlmine.steps import Run, progress


@dataclass(frozen=True)
class Lattice:
    """The frequent itemsets: by level, from `decode`, and with their subsets from `subsets_of`."""

    baskets: Baskets
    items: Table
    levels: Sequence[Level]
    decoded: Table
    subsets: Table

    @property
    def l1(self) -> Table:
        return self.levels[0].table


def decode(
    run: Run,
    baskets: Baskets,
    items: Table,
    levels: Sequence[Level],
    *,
    labels: Table | None,
    with_metrics: bool,
) -> Table:
    """The itemsets of all levels, with lists of the source's items in the place of integers."""
    progress.debug("Measuring itemsets")
    return run.step(
        "association/itemsets/lattice/decoded",
        levels=[level.table for level in levels],
        items=items,
        labels=labels,
        is_segmented=bool(baskets.segments),
        with_metrics=with_metrics,
    )


def subsets_of(run: Run, levels: Sequence[Level]) -> Table:
    """Each itemset without each of its items, in the form of association/itemsets/lattice/subsets."""
    tables: list[Table] = []
    for level in levels:
        tables.append(subsets_of_last(run, levels[: level.size], tables[-1] if tables else None))
    subsets = run.step("core/union_all", tables=tables)
    run.release(*tables)
    return subsets


def subsets_of_last(run: Run, levels: Sequence[Level], previous_subsets: Table | None) -> Table:
    """The same for the last of these levels, given those of the one before."""
    return run.step(
        "association/itemsets/lattice/subsets",
        level=levels[-1].table,
        previous=levels[-2].table if previous_subsets else None,
        previous_subsets=previous_subsets and run.shared(previous_subsets),
        size=len(levels),
    )


def absent_counts(run: Run, levels: Sequence[Level], subsets: Table) -> list[Table]:
    """Table k tells, for each itemset of k items, how many baskets hold none of them."""
    tables: list[Table] = []
    for level in levels:
        previous = tables[-1] if tables else None
        tables.append(
            run.step(
                "association/itemsets/lattice/absent_counts",
                subsets=subsets,
                previous=previous,
                position=level.size,
            )
        )
    return tables
