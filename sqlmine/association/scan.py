"""Everything that `itemsets` and `rules` read of the source. Later steps read only scratch tables.

A table is read several times and must look the same each time, so each scan is one snapshot.
"""

from dataclasses import dataclass

from sqlmine.association.baskets import products
from sqlmine.association.baskets.encode import Baskets, as_lists, count_baskets, encode_items
from sqlmine.association.baskets.segments import segmented
from sqlmine.association.baskets.shapes import BasketRows, basket_rows
from sqlmine.association.itemsets.apriori import Apriori
from sqlmine.association.itemsets.auto import Auto
from sqlmine.association.itemsets.levels import Counter
from sqlmine.association.itemsets.options import ItemsetOptions
from sqlmine.association.measures.costly import CostlyMeasure, prepare_measures
from sqlmine.association.measures.revenue import require_numbers
from sqlmine.association.options import ItemsetsCall, RulesCall
from sqlmine.association.rules.constraints import ItemConstraints, constraints_on
from sqlmine.core.quoting import Table
from sqlmine.pipeline import Pipeline
from sqlmine.sources.base import Source
from sqlmine.steps import Run, progress


@dataclass(frozen=True)
class Scan:
    rows: BasketRows
    baskets: Baskets
    counter: Counter
    # The constraints have left out items that are frequent.
    is_narrowed: bool


@dataclass(frozen=True)
class RulesScan(Scan):
    products: products.Products | None
    constraints: ItemConstraints | None
    # The baskets as association/baskets/lists, for disjunctive and negative rules.
    lists: Table | None
    measures: list[CostlyMeasure]


def scan_for_itemsets(pipeline: Pipeline, call: ItemsetsCall) -> Scan:
    run, source = pipeline.run, pipeline.source
    rows = basket_rows(run, source, call, bins=call.bins)
    with run.engine.snapshot():
        baskets = count_baskets(run, source, rows, call, call.minimum_count)
        _announce(baskets)
        items = encode_items(run, baskets, rarest_first=call.searches_rarest_first)
        return Scan(rows, baskets, _counter(run, baskets, items, call), is_narrowed=False)


def scan_for_rules(pipeline: Pipeline, product_source: Source | None, call: RulesCall) -> RulesScan:
    run, source = pipeline.run, pipeline.source
    carried = products.columns_in_source(source, product_source, call)
    rows = basket_rows(run, source, call, carried, bins=call.bins)
    products.require_row_per_item(rows, call)
    require_numbers(run, source, rows)
    product_table = products.read_product_table(run, product_source, rows, call) if product_source else None
    with run.engine.snapshot():
        baskets = count_baskets(run, source, rows, call, call.minimum_count)
        if call.segment is not None:
            baskets = segmented(pipeline, baskets, *call.minimums, call.min_segment_baskets)
        _announce(baskets)
        known = products.describe(run, baskets, rows, product_table, call) if call.item_columns else None
        baskets = products.with_categories(baskets, known)
        items = all_items = encode_items(run, baskets, rarest_first=call.searches_rarest_first)
        constraints = constraints_on(run, baskets, items, known.details if known else None, call)
        if constraints and not call.needs_all_items:
            items = constraints.narrowed(run, baskets, items)
        return RulesScan(
            rows,
            baskets,
            _counter(run, baskets, items, call),
            is_narrowed=items.rows < all_items.rows,
            products=known,
            constraints=constraints,
            lists=as_lists(run, baskets, items) if call.either or call.negative else None,
            measures=prepare_measures(run, source, rows, baskets, items, with_metrics=call.writes_metrics),
        )


def _announce(baskets: Baskets) -> None:
    progress.info("Baskets: %s", f"{baskets.count:,}")
    progress.debug("Counting items")


def _counter(run: Run, baskets: Baskets, items: Table, options: ItemsetOptions) -> Counter:
    if options.algorithm == "apriori":
        return Apriori(run, baskets, items)
    return Auto(run, baskets, items, options.algorithm)
