"""`shortlist`, from the source to the published table."""

from sqlmine.association.baskets.products import choose_product_source
from sqlmine.association.scan import scan_for_shortlist
from sqlmine.association.shortlist.candidates import MIN_ADJUSTED_LIFT, Candidates, find_candidates
from sqlmine.association.shortlist.kind import SHORTLIST, ShortlistFigures
from sqlmine.association.shortlist.options import ShortlistCall
from sqlmine.core.formatting import counted
from sqlmine.core.quoting import Sql, Table
from sqlmine.pipeline import open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run, progress
from sqlmine.store.results import Handle

# How many customers are many: half the minimum count, but within these.
_FEWEST_CUSTOMERS, _ENOUGH_CUSTOMERS = 5, 20


def make_shortlist(call: ShortlistCall) -> Handle[ShortlistFigures]:
    source = choose_source(call.source, call, call.shape)
    product_source = None if call.items is None else choose_product_source(call.items, call)
    with open_pipeline(call, source) as pipeline:
        run = pipeline.run
        pipeline.reserve(SHORTLIST)
        scan = scan_for_shortlist(pipeline, product_source and pipeline.open(product_source), call)
        baskets, min_customers = scan.baskets, None
        if call.customer is not None:
            min_customers = min(max(baskets.min_count // 2, _FEWEST_CUSTOMERS), _ENOUGH_CUSTOMERS)
        candidates = find_candidates(run, scan, min_customers)
        progress.debug("Choosing combinations")
        by = "excess_value" if call.value else "excess_baskets"
        absent = {
            "segment": not baskets.segments,
            "labels": not (scan.products and scan.products.labels),
            "customers": call.customer is None,
            **dict.fromkeys(("value", "excess_value"), not call.value),
        }
        columns = [name for name in SHORTLIST.columns if not absent.get(name)]
        entries = run.step(
            "association/shortlist/table",
            chosen=_disjoint(run, candidates, by, call.limit),
            itemsets=candidates.lattice.decoded,
            columns=list(map(Sql, columns)),
            by=Sql(by),
            limit=call.limit,
        )
        run.notes += baskets.left_out
        if entries.rows < call.limit and not run.misreadings:
            run.notes.append(_why_no_more(entries.rows, candidates, min_customers))
        figures = ShortlistFigures(
            baskets=baskets.count,
            min_count=candidates.min_count,
            combinations=entries.rows,
            limit=call.limit,
            by=by,
            min_customers=min_customers,
            segments=baskets.mined_segments,
        )
        figures.set_window(scan.rows.window)
        select = run.select("core/union_all", tables=[entries])
        return pipeline.publish([SHORTLIST.filled(select, columns)], figures)


def _disjoint(run: Run, candidates: Candidates, by: str, limit: int) -> Table:
    """The greedy choice: best first, passing over any that shares an item with one already chosen."""
    lattice = candidates.lattice
    entries = run.step(
        "association/shortlist/entries",
        rules=candidates.rules,
        itemsets=lattice.decoded,
        first_pair=lattice.levels[0].next_id,
        is_text=lattice.baskets.has_text_items,
        by=Sql(by),
        has_value=by == "excess_value",
        has_customers=candidates.has_customers,
    )
    chosen = None
    while True:
        more = run.step(
            "association/shortlist/chosen",
            entries=entries,
            subsets=lattice.subsets,
            chosen=chosen,
            limit=limit,
        )
        if more.rows in (chosen.rows if chosen else 0, entries.rows):
            return more
        chosen = more


def _why_no_more(listed: int, candidates: Candidates, min_customers: int | None) -> str:
    left_out = candidates.left_out
    reasons = {
        "lie within one category": left_out.get("--across"),
        f"meet under {MIN_ADJUSTED_LIFT} times as often as by chance": left_out.get("--min-adjusted-lift"),
        "could be chance": left_out.get("--significant"),
        f"come from under {min_customers} customers": left_out.get("--min-customers"),
    }
    found = ", ".join(f"{number:,} {reason}" for reason, number in reasons.items() if number)
    baskets = counted(candidates.min_count, "basket")
    if not found:
        return (
            f"No other pair of unlisted items is in {baskets}."
            if listed
            else f"No pair of items is in {baskets}."
        )
    return (
        f"{'Nothing else' if listed else 'Nothing'} qualifies. Of the pairs in at least {baskets}, {found}."
    )
