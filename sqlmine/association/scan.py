"""Everything that `itemsets` and `rules` read of the source. Later steps read only scratch tables."""

from dataclasses import dataclass

from sqlmine.association.analysis_options import AnalysisOptions
from sqlmine.association.baskets import products
from sqlmine.association.baskets.encode import Baskets, count_baskets, encode_items
from sqlmine.association.baskets.segments import segmented
from sqlmine.association.baskets.shapes import basket_rows
from sqlmine.association.itemsets.apriori import Apriori
from sqlmine.association.itemsets.auto import Strategies
from sqlmine.association.itemsets.levels import Counter
from sqlmine.association.measures import evidence
from sqlmine.association.options import BasketOptions, ItemsetOptions
from sqlmine.association.rules.constraints import Constraints, constraints_on
from sqlmine.pipeline import Job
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


def read_baskets(
    job: Job,
    product_table: Source | None,
    shape: BasketOptions,
    options: ItemsetOptions,
    analysis: AnalysisOptions,
) -> Reading:
    run, source = job.run, job.source
    rows = basket_rows(run, source, shape, products.columns_in_source(source, product_table, analysis))
    if rows.bins is not None:
        job.summary.figures["bins"] = rows.bins
    evidence.require_usable(run, source, rows, analysis)
    listed = products.read_product_table(run, product_table, rows, analysis) if product_table else None
    # A table is read several times, and must look the same each time.
    with run.engine.snapshot():
        baskets = count_baskets(run, source, rows, shape, options.least_count)
        if analysis.segment is not None:
            baskets = segmented(job, baskets, options, analysis.min_segment_baskets)
        progress.info("Baskets: %s", f"{baskets.count:,}")
        progress.debug("Counting items")
        known = products.describe(run, baskets, rows, listed, analysis) if analysis.item_columns else None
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
            evidence.gather(run, source, rows, baskets, items, analysis),
            is_narrowed=items.rows < all_items.rows,
        )
