"""Everything that `itemsets` and `rules` read of the source. Later steps read only scratch tables.

A table is read several times and must look the same each time, so each scan is one snapshot.
"""

from dataclasses import dataclass

from sqlmine.association.baskets import products
from sqlmine.association.baskets.containing import baskets_containing
from sqlmine.association.baskets.encode import Baskets, as_lists, count_baskets, count_items, encode_items
from sqlmine.association.baskets.misreadings import check_baskets, check_items
from sqlmine.association.baskets.options import DetailOptions
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.baskets.segments import segmented
from sqlmine.association.baskets.shapes import basket_rows
from sqlmine.association.itemsets.auto import counter_for
from sqlmine.association.itemsets.closed import closed_counter
from sqlmine.association.itemsets.levels import Counter
from sqlmine.association.measures.costly import CostlyMeasure, prepare_measures
from sqlmine.association.measures.revenue import require_numbers
from sqlmine.association.options import ItemsetsCall, RulesCall
from sqlmine.association.rules.constraints import ItemConstraints, constraints_on, require_known
from sqlmine.core.quoting import Table
from sqlmine.pipeline import Pipeline
from sqlmine.sources.base import Source
from sqlmine.steps import Run, progress


@dataclass(frozen=True)
class Scan:
    rows: BasketRows
    baskets: Baskets
    counter: Counter
    products: products.Products | None
    # The baskets as association/baskets/lists, for maximal sets and for disjunctive and negative rules.
    lists: Table | None


@dataclass(frozen=True)
class ItemsetsScan(Scan):
    # The items of --containing, as text.
    required: list[str]


@dataclass(frozen=True)
class RulesScan(Scan):
    constraints: ItemConstraints | None
    # The constraints have left out items that are frequent.
    is_narrowed: bool
    measures: list[CostlyMeasure]


def scan_for_itemsets(pipeline: Pipeline, call: ItemsetsCall) -> ItemsetsScan:
    run, source = pipeline.run, pipeline.source
    carried = products.columns_in_source(source, None, DetailOptions(segment=call.segment))
    rows = basket_rows(run, source, call, carried, bins=call.bins)
    names = products.read_item_labels(run, source)
    with run.engine.snapshot():
        baskets = _counted(pipeline, rows, call)
        known = products.describe(run, baskets, rows, names, products.OWN_LABELS) if names else None
        items = _encoded(run, baskets, call)
        required = list(
            dict.fromkeys(products.as_codes(run, known.details if known else None, call.containing))
        )
        searched = baskets
        if required:
            require_known(run, baskets, items, {"containing": required})
            searched = baskets_containing(run, baskets, required)
            items = encode_items(
                run, baskets, count_items(run, searched), rarest_first=call.searches_rarest_first
            )
        if call.condensed:
            counter = closed_counter(run, searched, items, call, is_maximal=call.maximal)
        else:
            counter = counter_for(run, searched, items, call.algorithm)
        return ItemsetsScan(
            rows,
            baskets,
            counter,
            products=known,
            lists=as_lists(run, searched, items) if call.maximal else None,
            required=required,
        )


def scan_for_rules(pipeline: Pipeline, product_source: Source | None, call: RulesCall) -> RulesScan:
    run, source = pipeline.run, pipeline.source
    carried = products.columns_in_source(source, product_source, call)
    rows = basket_rows(run, source, call, carried, bins=call.bins)
    products.require_row_per_item(rows, call)
    require_numbers(run, source, rows)
    product_table = products.read_product_table(run, product_source, rows, call) if product_source else None
    details: DetailOptions = call
    if not call.item_columns and (product_table := products.read_item_labels(run, source)):
        details = products.OWN_LABELS
    with run.engine.snapshot():
        baskets = _counted(pipeline, rows, call)
        known = (
            products.describe(run, baskets, rows, product_table, details) if details.item_columns else None
        )
        baskets = products.with_categories(baskets, known)
        items = all_items = _encoded(run, baskets, call)
        constraints = constraints_on(run, baskets, items, known.details if known else None, call)
        if constraints and not call.needs_all_items:
            items = constraints.narrowed(run, baskets, items)
        return RulesScan(
            rows,
            baskets,
            counter_for(run, baskets, items, call.algorithm),
            is_narrowed=items.rows < all_items.rows,
            products=known,
            constraints=constraints,
            lists=as_lists(run, baskets, items) if call.either or call.negative else None,
            measures=prepare_measures(run, source, rows, baskets, items, with_metrics=call.writes_metrics),
        )


def _encoded(run: Run, baskets: Baskets, call: ItemsetsCall | RulesCall) -> Table:
    counts = count_items(run, baskets)
    check_items(run, baskets, counts, call)
    items = encode_items(run, baskets, counts, rarest_first=call.searches_rarest_first)
    run.release(counts)
    return items


def _counted(pipeline: Pipeline, rows: BasketRows, call: ItemsetsCall | RulesCall) -> Baskets:
    baskets = count_baskets(pipeline.run, pipeline.source, rows, call, call.minimum_count)
    check_baskets(pipeline.run, rows, baskets, call)
    if call.segment is not None:
        baskets = segmented(pipeline, baskets, *call.minimums, call.min_segment_baskets)
    progress.info("Baskets: %s", f"{baskets.count:,}")
    progress.debug("Counting items")
    return baskets
