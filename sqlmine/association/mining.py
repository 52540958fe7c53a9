"""`itemsets` and `rules`, from the source to the published tables."""

from sqlmine.association import kind
from sqlmine.association.baskets.containing import itemsets_containing
from sqlmine.association.baskets.products import choose_product_source
from sqlmine.association.itemsets.lattice import Lattice, decode, subsets_of
from sqlmine.association.itemsets.levels import Level
from sqlmine.association.kind import AssociationFigures
from sqlmine.association.measures.definitions import BASIC, NEGATIVE
from sqlmine.association.options import ItemsetsCall, RulesCall
from sqlmine.association.pruning.choose import pruning_for
from sqlmine.association.rules import advice
from sqlmine.association.rules.constraints import RuleConstraints
from sqlmine.association.rules.disjunctive import disjunctive_rules
from sqlmine.association.rules.filters import RuleFilters
from sqlmine.association.rules.generate import generate_rules
from sqlmine.association.rules.limits import rows_in
from sqlmine.association.rules.negative import negative_rules
from sqlmine.association.rules.selection import Selection
from sqlmine.association.rules.top_k import TopK
from sqlmine.association.scan import ItemsetsScan, RulesScan, scan_for_itemsets, scan_for_rules
from sqlmine.association.search import search_condensed, search_frequent, summarized, was_capped
from sqlmine.association.tables import ResultTables
from sqlmine.core.quoting import Table
from sqlmine.pipeline import open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run, progress
from sqlmine.store.results import Handle


def mine_itemsets(call: ItemsetsCall) -> Handle[AssociationFigures]:
    with open_pipeline(call, choose_source(call.source, call, call.shape)) as pipeline:
        run = pipeline.run
        pipeline.reserve(*call.parts)
        scan = scan_for_itemsets(pipeline, call)
        baskets, items = scan.baskets, scan.counter.items
        labels = scan.products.labels if scan.products else None
        levels: list[Level] = []
        if call.condensed:
            decoded, is_capped = search_condensed(run, scan, call, labels)
        else:
            levels = search_frequent(run, scan, call)
            decoded = decode(run, baskets, items, levels, labels=labels, with_metrics=call.metrics)
            is_capped = was_capped(levels, call.max_size)
        if scan.required:
            decoded = itemsets_containing(run, decoded, items, scan.required)
        is_narrowed = bool(call.condensed or scan.required)
        sizes = _sizes(run, decoded) if is_narrowed else [level.table.rows for level in levels]
        figures = summarized(run, scan, call, sizes, is_capped=is_capped, is_narrowed=is_narrowed)
        figures.condensed = call.condensed
        if not figures.itemsets and not run.misreadings:
            run.notes.append(_why_none(run, scan, call))

        tables = ResultTables(run, pipeline.destination, decoded, baskets.segments, is_labelled=bool(labels))
        if call.metrics:
            lattice = Lattice(baskets, items, levels, decoded, subsets_of(run, levels))
            tables.add_measured_itemsets(lattice, call.max_size, is_narrowed=False)
        else:
            tables.add_plain_itemsets()
        tables.add_levels(levels)
        if call.keep_candidates:
            tables.add_candidates(scan.counter.candidates, items)
        tables.add_descriptions(labels)
        return pipeline.publish(tables.added, figures)


def _why_none(run: Run, scan: ItemsetsScan, call: ItemsetsCall) -> str:
    if scan.required:
        return "No frequent itemset holds all that --containing names. Lower --min-support or --min-count."
    if call.condensed and call.max_size and scan.counter.items.rows:
        return f"No itemset within --max-size is {call.condensed}."
    return advice.on_support(run, scan.baskets, for_pairs=False).note(call)


def _sizes(run: Run, itemsets: Table) -> list[int]:
    by_size: dict[int, int] = dict(run.fetch("association/tables/sizes", itemsets=itemsets))
    return [by_size.get(size, 0) for size in range(1, max(by_size, default=1) + 1)]


def mine_rules(call: RulesCall) -> Handle[AssociationFigures]:
    source = choose_source(call.source, call, call.shape)
    product_source = None if call.items is None else choose_product_source(call.items, call)
    with open_pipeline(call, source) as pipeline:
        run = pipeline.run
        pipeline.reserve(*call.parts)
        scan = scan_for_rules(pipeline, product_source and pipeline.open(product_source), call)
        baskets, items = scan.baskets, scan.counter.items
        pruning = pruning_for(run, scan, call)
        levels = search_frequent(run, scan, call, pruning)
        is_pruned = bool(pruning and pruning.has_pruned)
        is_narrowed = scan.is_narrowed or is_pruned
        sizes, is_capped = [level.table.rows for level in levels], was_capped(levels, call.max_size)
        figures = summarized(run, scan, call, sizes, is_capped=is_capped, is_narrowed=is_narrowed)
        if is_narrowed:
            run.notes.append("The itemsets lack some frequent ones that no wanted rule needs.")
        if len(levels) == 1 and not scan.is_narrowed and not run.misreadings:
            run.notes.append(advice.on_support(run, baskets, for_pairs=True).note(call))

        details = scan.products.details if scan.products else None
        labels = scan.products.labels if scan.products else None
        decoded = decode(run, baskets, items, levels, labels=labels, with_metrics=True)
        lattice = Lattice(baskets, items, levels, decoded, subsets_of(run, levels))
        constraints = scan.constraints.on_rules(run, lattice) if scan.constraints else None
        rules = _find_rules(run, scan, lattice, constraints, call, is_pruned=is_pruned)
        figures.rules, figures.top, figures.by = rows_in(rules), call.top, call.measure

        tables = ResultTables(run, pipeline.destination, decoded, baskets.segments, is_labelled=bool(labels))
        tables.add_rules(kind.RULES, rules, call.rule_measures)
        if call.writes_metrics:
            tables.add_rules(kind.RULE_METRICS, rules, [*call.rule_measures, *call.further_measures])
        if call.either and scan.lists:
            either = disjunctive_rules(run, lattice, scan.lists, constraints, call, call.max_size)
            figures.either_rules = either.rows
            tables.add_rules(kind.EITHER_RULES, [either], list(BASIC))
        if call.negative and scan.lists:
            within = scan.products.properties if scan.products and call.within is not None else None
            negative = negative_rules(run, lattice, scan.lists, constraints, call, within)
            figures.negative_rules = negative.rows
            tables.add_rules(kind.NEGATIVE_RULES, [negative], [*BASIC, *NEGATIVE])
        tables.add_measured_itemsets(lattice, call.max_size, is_narrowed=bool(figures.is_narrowed))
        tables.add_levels(levels)
        if call.keep_candidates:
            tables.add_candidates(scan.counter.candidates, items)
        tables.add_descriptions(details if labels or call.hierarchy else None)
        return pipeline.publish(tables.added, figures)


def _find_rules(
    run: Run,
    scan: RulesScan,
    lattice: Lattice,
    constraints: RuleConstraints | None,
    call: RulesCall,
    *,
    is_pruned: bool,
) -> list[Table]:
    """Generate, select and measure the rules of NAME_rules. The notes say what became of the others."""
    filters = RuleFilters(run, lattice, constraints, call, scan.measures, scan.categories)
    top_k = TopK(run, lattice, call.top, call.measure) if call.top and call.measure else None
    selection = Selection(run, lattice, filters, top_k, scan.measures)
    kept = generate_rules(run, lattice, constraints, selection, call)
    progress.debug("Measuring rules")
    rules = selection.with_measures(
        kept, [*call.rule_measures, *(call.further_measures if call.writes_metrics else ())]
    )

    is_empty = not rows_in(rules)
    if is_empty or not (top_k or is_pruned):  # or else most rules were never tested
        run.notes += [f"Rules left out by {name}: {n:,}." for name, n in filters.left_out.items() if n]
    if call.customer is not None and call.min_customers is None and not is_empty:
        run.notes += advice.on_customers(run, rules, call.measure)
    has_pairs = len(lattice.levels) > 1 or scan.is_narrowed
    if is_empty and has_pairs and not filters.left_out.total() and not run.misreadings:
        run.notes.append(advice.on_rules(run, lattice, filters, call).note(call))
    return rules
