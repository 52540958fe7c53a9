"""The measures that need more than a rule's four counts. Each takes steps that add columns to the rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.measures.adjusted_lift import add_adjusted_lift, read_band_supports
from sqlmine.association.measures.customers import add_customers, read_customer_lists
from sqlmine.association.measures.definitions import (
    CUSTOMERS,
    EXCESS_BASKETS,
    EXCESS_VALUE,
    REVENUE,
    SIGNIFICANCE,
)
from sqlmine.association.measures.redundancy import add_redundancy
from sqlmine.association.measures.revenue import add_revenue, read_revenue_lists
from sqlmine.association.measures.statistics import add_significance
from sqlmine.core.quoting import Table
from sqlmine.sources.base import Source
from sqlmine.steps import Run


@dataclass(frozen=True)
class CostlyMeasure:
    """`add` gives a table of rules these `columns`, from which come the measures with these `names`."""

    add: Callable[[Run, Lattice, Table], Table]
    names: tuple[str, ...]
    columns: tuple[str, ...]


SIGNIFICANCE_TEST = CostlyMeasure(add_significance, tuple(SIGNIFICANCE), ("log_p", "log_p_adjusted"))
REDUNDANCY = CostlyMeasure(add_redundancy, ("is_redundant",), ("is_redundant",))


def prepare_measures(
    run: Run, source: Source, rows: BasketRows, baskets: Baskets, items: Table, *, with_adjusted_lift: bool
) -> list[CostlyMeasure]:
    """Those that this run may take. What they need of the source is read now, in the snapshot of the rest."""
    measures = [SIGNIFICANCE_TEST, REDUNDANCY]

    if with_adjusted_lift:
        add = partial(add_adjusted_lift, band_supports=read_band_supports(run, baskets, items))
        measures.append(
            CostlyMeasure(add, ("adjusted_lift", *EXCESS_BASKETS, *EXCESS_VALUE), ("adjusted_lift",))
        )
    if rows.factors:
        add = partial(add_revenue, lists=read_revenue_lists(run, source, rows, baskets, items))
        measures.append(CostlyMeasure(add, (*REVENUE, *EXCESS_VALUE), tuple(REVENUE)))
    if "customer" in rows.carried:
        add = partial(add_customers, lists=read_customer_lists(run, baskets, items, rows.whole_keys))
        measures.append(CostlyMeasure(add, tuple(CUSTOMERS), tuple(CUSTOMERS)))
    return measures


def needed_for(names: Iterable[str], measures: Sequence[CostlyMeasure]) -> list[CostlyMeasure]:
    wanted = set(names)
    return [measure for measure in measures if wanted.intersection(measure.names)]
