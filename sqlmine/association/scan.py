"""All that `itemsets`, `rules` and `shortlist` read of the source. Later steps read only scratch tables.

A table is read several times and must look the same each time, so each scan is one snapshot.
"""

from dataclasses import dataclass

from sqlmine.association.baskets import products
from sqlmine.association.baskets.containing import baskets_containing
from sqlmine.association.baskets.encode import (
    Baskets,
    above_chance_pairs,
    as_lists,
    count_baskets,
    count_items,
    encode_items,
)
from sqlmine.association.baskets.misreadings import check_baskets, check_items
from sqlmine.association.baskets.options import BasketOptions, ProductOptions
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.baskets.segments import segmented
from sqlmine.association.baskets.shapes import basket_rows
from sqlmine.association.itemsets.auto import counter_for
from sqlmine.association.itemsets.closed import closed_counter
from sqlmine.association.itemsets.levels import Counter
from sqlmine.association.measures.costly import CostlyMeasure, prepare_measures
from sqlmine.association.measures.revenue import require_numbers
from sqlmine.association.options import ItemsetsCall, RulesCall, ShortlistOptions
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
    # With --across, association/baskets/products/properties.
    categories: Table | None


def scan_for_itemsets(pipeline: Pipeline, call: ItemsetsCall) -> ItemsetsScan:
    run, source = pipeline.run, pipeline.source
    carried = products.columns_in_source(source, None, ProductOptions(segment=call.segment))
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
    run = pipeline.run
    rows, product_table, details = described_rows(pipeline, product_source, call, call)
    with run.engine.snapshot():
        baskets = _counted(pipeline, rows, call)
        baskets, rows, known = with_products(run, baskets, rows, product_table, details)
        items = all_items = _encoded(run, baskets, call)
        constraints = constraints_on(run, baskets, items, known.details if known else None, call)
        if constraints and not call.needs_all_items:
            items = constraints.narrowed(run, baskets, items)
        with_adjusted_lift = call.writes_metrics or call.significant is not None
        return RulesScan(
            rows,
            baskets,
            counter_for(run, baskets, items, call.algorithm),
            is_narrowed=items.rows < all_items.rows,
            products=known,
            constraints=constraints,
            lists=as_lists(run, baskets, items) if call.either or call.negative else None,
            measures=prepare_measures(
                run, pipeline.source, rows, baskets, items, with_adjusted_lift=with_adjusted_lift
            ),
            categories=known.properties if known and call.across is not None else None,
        )


def scan_for_shortlist(
    pipeline: Pipeline, product_source: Source | None, call: ShortlistOptions
) -> RulesScan:
    run = pipeline.run
    rows, product_table, details = described_rows(pipeline, product_source, call, call)
    with run.engine.snapshot():
        baskets = _counted(pipeline, rows, call)
        baskets, rows, known = with_products(run, baskets, rows, product_table, details)
        counts = count_items(run, baskets)
        check_items(run, baskets, counts, call)
        baskets = above_chance_pairs(run, baskets, counts)
        items = encode_items(run, baskets, counts, rarest_first=True)
        return RulesScan(
            rows,
            baskets,
            counter_for(run, baskets, items, "auto"),
            is_narrowed=False,
            products=known,
            constraints=None,
            lists=None,
            measures=prepare_measures(run, pipeline.source, rows, baskets, items, with_adjusted_lift=True),
            categories=known.properties if known and call.across is not None else None,
        )


def described_rows(
    pipeline: Pipeline, product_source: Source | None, call: BasketOptions, details: ProductOptions
) -> tuple[BasketRows, Table | None, ProductOptions]:
    """The rows, the product table if there is one, and the options that name the columns of both."""
    run, source = pipeline.run, pipeline.source
    carried = products.columns_in_source(source, product_source, details)
    rows = basket_rows(run, source, call, carried, bins=call.bins)
    products.require_row_per_item(rows, details)
    require_numbers(run, source, rows)
    if product_source:
        return rows, products.read_product_table(run, product_source, rows, details), details
    names = None if details.item_columns else products.read_item_labels(run, source)
    return rows, names, products.OWN_LABELS if names else details


def with_products(
    run: Run, baskets: Baskets, rows: BasketRows, product_table: Table | None, options: ProductOptions
) -> tuple[Baskets, BasketRows, products.Products | None]:
    if not options.item_columns:
        return baskets, rows, None
    if options.level is not None:
        (baskets, rows), product_table = products.at_level(run, baskets, rows, product_table, options), None
    known = products.describe(run, baskets, rows, product_table, options)
    return products.with_categories(baskets, known), rows, known


def _encoded(run: Run, baskets: Baskets, call: ItemsetsCall | RulesCall) -> Table:
    counts = count_items(run, baskets)
    check_items(run, baskets, counts, call)
    items = encode_items(run, baskets, counts, rarest_first=call.searches_rarest_first)
    run.release(counts)
    return items


def _counted(
    pipeline: Pipeline, rows: BasketRows, call: ItemsetsCall | RulesCall | ShortlistOptions
) -> Baskets:
    baskets = count_baskets(pipeline.run, pipeline.source, rows, call, call.minimum_count)
    check_baskets(pipeline.run, rows, baskets, call)
    if call.segment is not None:
        baskets = segmented(pipeline, baskets, *call.minimums, call.min_segment_baskets)
    progress.info("Baskets: %s", f"{baskets.count:,}")
    progress.debug("Counting items")
    return baskets
