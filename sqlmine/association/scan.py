"""Everything that `itemsets` and `rules` read of the source. Later steps read only scratch tables."""

from dataclasses import dataclass

from sqlmine.association.baskets import products
from sqlmine.association.baskets.encode import Baskets, count_baskets, encode_items
from sqlmine.association.baskets.options import DetailOptions
from sqlmine.association.baskets.segments import segmented
from sqlmine.association.baskets.shapes import basket_rows
from sqlmine.association.itemsets.apriori import Apriori
from sqlmine.association.itemsets.auto import Strategies
from sqlmine.association.itemsets.levels import Counter
from sqlmine.association.measures import evidence
from sqlmine.association.options import ItemsetsCall, RulesCall
from sqlmine.association.rules.constraints import Constraints, constraints_on
from sqlmine.association.rules.options import RuleOptions
from sqlmine.pipeline import Pipeline
from sqlmine.sources.base import Source
from sqlmine.steps import progress


@dataclass(frozen=True)
class Reading:
    baskets: Baskets
    counter: Counter
    products: products.Products | None
    constraints: Constraints | None
    evidence: evidence.Evidence
    # The constraints have left out items that are frequent.
    is_narrowed: bool
    bins: dict[str, list[str]] | None


def read_baskets(
    pipeline: Pipeline,
    product_table: Source | None,
    options: ItemsetsCall | RulesCall,
    details: DetailOptions,
    analysis: RuleOptions,
) -> Reading:
    run, source = pipeline.run, pipeline.source
    rows = basket_rows(run, source, options, products.columns_in_source(source, product_table, details))
    evidence.require_usable(run, source, rows, details)
    listed = products.read_product_table(run, product_table, rows, details) if product_table else None
    # A table is read several times, and must look the same each time.
    with run.engine.snapshot():
        baskets = count_baskets(run, source, rows, options, options.minimum_count)
        if details.segment is not None:
            baskets = segmented(pipeline, baskets, options, details.min_segment_baskets)
        progress.info("Baskets: %s", f"{baskets.count:,}")
        progress.debug("Counting items")
        known = products.describe(run, baskets, rows, listed, details) if details.item_columns else None
        baskets = products.with_categories(baskets, known)
        is_apriori = options.algorithm == "apriori"
        items = all_items = encode_items(run, baskets, rarest_first=not is_apriori)
        constraints = constraints_on(run, baskets, items, known.details if known else None, analysis)
        if constraints and not analysis.needs_all_items:
            items = constraints.narrowed(run, baskets, items)
        return Reading(
            baskets,
            Apriori(run, baskets, items)
            if is_apriori
            else Strategies(run, baskets, items, options.algorithm),
            known,
            constraints,
            evidence.gather(
                run,
                source,
                rows,
                baskets,
                items,
                with_lists=analysis.either or analysis.negative,
                with_chances=analysis.writes_metrics,
            ),
            is_narrowed=items.rows < all_items.rows,
            bins=rows.bins,
        )
