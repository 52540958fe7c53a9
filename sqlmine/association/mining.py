"""`itemsets` and `rules`, from the source to the published tables."""

from sqlmine.association import kind
from sqlmine.association.baskets.options import DetailOptions
from sqlmine.association.itemsets.apriori import Apriori
from sqlmine.association.itemsets.filter import ItemsetSieve
from sqlmine.association.itemsets.lattice import Lattice, subsets_of
from sqlmine.association.itemsets.levels import Level, frequent_levels
from sqlmine.association.itemsets.options import ItemsetOptions
from sqlmine.association.kind import AssociationFigures
from sqlmine.association.measures import definitions as measures
from sqlmine.association.measures.annotations import Annotator
from sqlmine.association.options import ItemsetsCall, RulesCall
from sqlmine.association.rules import advice
from sqlmine.association.rules.generate import find_rules, rows_in
from sqlmine.association.rules.options import RuleOptions
from sqlmine.association.rules.other_rules import OtherRules
from sqlmine.association.rules.selection import Selection
from sqlmine.association.scan import Reading, read_baskets
from sqlmine.association.tables import Parts
from sqlmine.core.command_line import with_changes
from sqlmine.core.options import Options
from sqlmine.pipeline import open_pipeline
from sqlmine.sources.base import Source
from sqlmine.sources.choose import choose_source
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.tables import TableSource
from sqlmine.steps import Run, progress
from sqlmine.store.kinds import Part
from sqlmine.store.results import Handle


def mine(call: ItemsetsCall | RulesCall) -> Handle[AssociationFigures]:
    is_rules = isinstance(call, RulesCall)
    rule_options, details = (call, call) if isinstance(call, RulesCall) else (RuleOptions(), DetailOptions())
    with_metrics = is_rules or call.metrics
    source = choose_source(call.source, call, call.shape)
    products = None if details.items is None else _product_table(call, details.items)
    with open_pipeline(call, source) as pipeline:
        run = pipeline.run
        pipeline.reserve(
            kind.level_part(1),
            kind.ITEMSETS,
            *[kind.ITEMSET_METRICS] * with_metrics,
            *(_rule_parts(call) if isinstance(call, RulesCall) else ()),
        )
        reading = read_baskets(pipeline, products and pipeline.open(products), call, details, rule_options)
        baskets, items = reading.baskets, reading.counter.items
        sieve = ItemsetSieve(run, baskets, items, _if_top_by_count(rule_options, reading))
        levels = frequent_levels(run, reading.counter, sieve, baskets, call)
        is_narrowed = reading.is_narrowed or bool(sieve.floors)
        figures = _figures(run, reading, levels, call, is_narrowed=is_narrowed)
        if not reading.is_narrowed and (not levels[0].table.rows or (is_rules and len(levels) == 1)):
            _advise(run, call, advice.on_support(run, baskets, for_pairs=is_rules))

        progress.debug("Measuring itemsets")
        item_details = reading.products.details if reading.products else None
        named = run.step(
            "association/itemsets/named",
            levels=[level.table for level in levels],
            items=items,
            labels=None if details.label is None else item_details,
            is_segmented=bool(baskets.segments),
            with_chances=with_metrics,
        )
        parts = Parts(
            run, pipeline.destination, named, baskets.segments, is_labelled=details.label is not None
        )
        if with_metrics:
            lattice = Lattice(baskets, items, levels, named, subsets_of(run, levels))
            if isinstance(call, RulesCall):
                _add_rules(run, parts, lattice, reading, call, figures)
            parts.add_measured_itemsets(lattice, call.max_size, is_narrowed=is_narrowed)
        else:
            parts.add_plain_itemsets()
        parts.add_levels(levels)
        if call.keep_candidates and isinstance(reading.counter, Apriori):
            parts.add_candidates(reading.counter.candidates, items)
        parts.add_descriptions(item_details if details.label is not None or details.hierarchy else None)
        return pipeline.publish(parts.added, figures)


def _product_table(call: SourceOptions, given: object) -> Source:
    """A table of this name is beside the source's."""
    table = choose_source(given, SourceOptions())
    if isinstance(table, TableSource):
        table = choose_source(given, SourceOptions(source_db=call.source_db))
    return table


def _rule_parts(call: RulesCall) -> list[Part]:
    is_written = [
        (kind.RULES, True),
        (kind.RULE_METRICS, call.writes_metrics),
        (kind.EITHER_RULES, call.either),
        (kind.NEGATIVE_RULES, call.negative),
        (kind.SEGMENTS, call.segment is not None),
        (kind.ITEM_DETAILS, call.label is not None or bool(call.hierarchy)),
    ]
    return [part for part, is_wanted in is_written if is_wanted]


def _if_top_by_count(options: RuleOptions, reading: Reading) -> RuleOptions | None:
    """Only then does a rule between two items tell how frequent the best rules are."""
    has_other_tests = reading.constraints or options.needs_all_items or options.non_redundant
    is_by_count = options.measure in ("count", "support")
    return options if is_by_count and options.min_lift is None and not has_other_tests else None


def _add_rules(
    run: Run, parts: Parts, lattice: Lattice, reading: Reading, call: RulesCall, figures: AssociationFigures
) -> None:
    selection = Selection(Annotator(run, lattice, reading.evidence), reading.constraints, call)
    rules = find_rules(run, lattice, selection, call)
    figures.rules, figures.top, figures.by = rows_in(rules), call.top, call.measure
    if not call.top or not figures.rules:  # with --top, most rules are never tested
        run.notes += [f"Rules left out by {name}: {n:,}." for name, n in selection.left_out.items() if n]
    has_pairs = len(lattice.levels) > 1 or reading.is_narrowed
    if not figures.rules and has_pairs and not any(selection.left_out.values()):
        _advise(run, call, advice.on_rules(run, lattice, selection, call))
    parts.add_rules(kind.RULES, rules, selection.shown)
    if call.writes_metrics:
        parts.add_rules(kind.RULE_METRICS, rules, [*selection.shown, *measures.METRICS])
    if lists := reading.evidence.lists:
        others = OtherRules(run, lattice, lists, call, reading.constraints, selection.sides)
        if call.either:
            either = others.either(call.max_size)
            figures.either_rules = either.rows
            parts.add_rules(kind.EITHER_RULES, [either], list(measures.BASIC))
        if call.negative:
            within = reading.products.described if reading.products and call.within is not None else None
            negative = others.negative(call.log_alpha, within)
            figures.negative_rules = negative.rows
            parts.add_rules(kind.NEGATIVE_RULES, [negative], [*measures.BASIC, *measures.NEGATIVE])


def _figures(
    run: Run, reading: Reading, levels: list[Level], options: ItemsetOptions, *, is_narrowed: bool
) -> AssociationFigures:
    baskets = reading.baskets
    # A frequent itemset of k + 1 items would need its k + 1 subsets in the last level.
    is_capped = levels[-1].size == options.max_size and levels[-1].table.rows > levels[-1].size
    if is_capped:
        run.notes.append(
            f"The search stopped at --max-size {options.max_size}. Larger itemsets may be frequent too."
        )
    run.notes += baskets.left_out
    if is_narrowed:
        run.notes.append("The itemsets lack some frequent ones that no wanted rule needs.")
    return AssociationFigures(
        algorithm=options.algorithm,
        baskets=baskets.count,
        rows_without_key=baskets.rows_without_key,
        oversized_baskets=baskets.oversized,
        min_count=baskets.min_count,
        levels=[level.table.rows for level in levels],
        itemsets=sum(level.table.rows for level in levels),
        is_narrowed=is_narrowed,
        is_capped=is_capped,
        bins=reading.bins,
        segments=baskets.mined_segments,
        skipped_segments=baskets.skipped_segments,
    )


def _advise(run: Run, call: Options, given: advice.Advice) -> None:
    run.notes.append(given.reason + (f" Try: {with_changes(call, given.changes)}" if given.changes else ""))
