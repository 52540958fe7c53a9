"""`itemsets` and `rules`, from the source to the published tables."""

from dataclasses import replace
from pathlib import Path

from sqlmine.association.analysis_options import AnalysisOptions
from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.itemsets.apriori import Apriori
from sqlmine.association.itemsets.filter import ItemsetSieve
from sqlmine.association.itemsets.lattice import Lattice, subsets_of
from sqlmine.association.itemsets.levels import Level, frequent_levels
from sqlmine.association.measures import definitions as measures
from sqlmine.association.measures.annotations import Annotator
from sqlmine.association.options import BasketOptions, ItemsetOptions, RuleOptions
from sqlmine.association.rules import advice
from sqlmine.association.rules.generate import find_rules, rows_in
from sqlmine.association.rules.other_rules import OtherRules
from sqlmine.association.rules.selection import Selection
from sqlmine.association.scan import Reading, read_baskets
from sqlmine.association.tables import Parts
from sqlmine.core.call import Call
from sqlmine.output.result import Result
from sqlmine.pipeline import Job, start_job
from sqlmine.sources.base import Source, SourceOptions
from sqlmine.sources.choose import choose_source
from sqlmine.sources.tables import TableSource
from sqlmine.steps import progress

FAMILY = "association"


def mine(call: Call) -> Result:
    shape, options = call.take(BasketOptions), call.take(ItemsetOptions)
    rule_options = call.take(RuleOptions) if call.command == "rules" else None
    analysis = call.take(AnalysisOptions) if rule_options else AnalysisOptions()
    with_metrics = bool(rule_options or call.arguments["metrics"])
    source = choose_source(call.arguments["source"], call.take(SourceOptions), shape.shape)
    products = None if analysis.items is None else _product_table(call, analysis.items)
    if products and not isinstance(analysis.items, str | Path):  # the history keeps options, never data
        call = replace(call, arguments={**call.arguments, "items": products.label})
    with start_job(call, FAMILY, source) as job:
        run = job.run
        job.reserve("l1", "itemsets", *["itemset_metrics"] * with_metrics, *_further_parts(call, analysis))
        reading = read_baskets(job, products and job.open(products), shape, options, analysis)
        baskets, items = reading.baskets, reading.counter.items
        sieve = ItemsetSieve(run, baskets, items, _if_top_by_count(rule_options, reading, analysis))
        levels = frequent_levels(run, reading.counter, sieve, baskets, options)
        is_narrowed = reading.is_narrowed or bool(sieve.floors)
        _summarise(job, baskets, levels, options, is_narrowed=is_narrowed)
        if not reading.is_narrowed and (not levels[0].table.rows or (rule_options and len(levels) == 1)):
            _advise(job, advice.on_support(run, baskets, for_pairs=bool(rule_options)))

        progress.debug("Measuring itemsets")
        details = reading.products.details if reading.products else None
        named = run.step(
            "association/itemsets/named",
            levels=[level.table for level in levels],
            items=items,
            labels=None if analysis.label is None else details,
            is_segmented=bool(baskets.segments),
            with_chances=with_metrics,
        )
        parts = Parts(run, job.destination, named, baskets.segments, is_labelled=analysis.label is not None)
        if with_metrics:
            lattice = Lattice(baskets, items, levels, named, subsets_of(run, levels))
            if rule_options:
                _add_rules(job, parts, lattice, reading, rule_options, analysis)
            parts.add_measured_itemsets(lattice, options.max_size, is_narrowed=is_narrowed)
        else:
            parts.add_plain_itemsets()
        parts.add_levels(levels)
        if options.keep_candidates and isinstance(reading.counter, Apriori):
            parts.add_candidates(reading.counter.candidates, items)
        parts.add_descriptions(details if analysis.label is not None or analysis.levels else None)
        return job.publish(parts.added)


def _product_table(call: Call, given: object) -> Source:
    """A table of this name is beside the source's."""
    table = choose_source(given, SourceOptions())
    if isinstance(table, TableSource):
        table = choose_source(given, SourceOptions(source_db=call.arguments["source_db"]))
    return table


def _further_parts(call: Call, analysis: AnalysisOptions) -> list[str]:
    is_written = {
        "rules": call.command == "rules",
        "rule_metrics": analysis.writes_metrics,
        "either_rules": analysis.either,
        "negative_rules": analysis.negative,
        "segments": analysis.segment is not None,
        "item_details": analysis.label is not None or bool(analysis.levels),
    }
    return [suffix for suffix in is_written if is_written[suffix]]


def _if_top_by_count(
    options: RuleOptions | None, reading: Reading, analysis: AnalysisOptions
) -> RuleOptions | None:
    """Only then does a rule between two items tell how frequent the best rules are."""
    has_other_tests = reading.constraints or analysis.needs_all_items or analysis.non_redundant
    is_by_count = analysis.measure in ("count", "support")
    return options if options and is_by_count and options.min_lift is None and not has_other_tests else None


def _add_rules(
    job: Job,
    parts: Parts,
    lattice: Lattice,
    reading: Reading,
    options: RuleOptions,
    analysis: AnalysisOptions,
) -> None:
    run, figures = job.run, job.summary.figures
    selection = Selection(Annotator(run, lattice, reading.evidence), reading.constraints, options, analysis)
    rules = find_rules(run, lattice, selection, options)
    figures["rules"] = rows_in(rules)
    if analysis.top:
        figures |= {"top": int(analysis.top), "by": analysis.measure}
    if not analysis.top or not figures["rules"]:  # with --top, most rules are never tested
        run.notes += [f"Rules left out by {name}: {n:,}." for name, n in selection.left_out.items() if n]
    has_pairs = len(lattice.levels) > 1 or reading.is_narrowed
    if not figures["rules"] and has_pairs and not any(selection.left_out.values()):
        _advise(job, advice.on_rules(run, lattice, selection, options))
    parts.add_rules("rules", rules, selection.shown)
    if analysis.writes_metrics:
        parts.add_rules("rule_metrics", rules, selection.shown | measures.METRICS)
    if lists := reading.evidence.lists:
        others = OtherRules(run, lattice, lists, options, reading.constraints, selection.sides)
        if analysis.either:
            either = others.either()
            figures["either_rules"] = either.rows
            parts.add_rules("either_rules", [either], measures.BASIC)
        if analysis.negative:
            within = reading.products.described if reading.products and analysis.within is not None else None
            negative = others.negative(analysis.log_alpha, within)
            figures["negative_rules"] = negative.rows
            parts.add_rules("negative_rules", [negative], measures.BASIC | measures.NEGATIVE)


def _summarise(
    job: Job, baskets: Baskets, levels: list[Level], options: ItemsetOptions, *, is_narrowed: bool
) -> None:
    # A frequent itemset of k + 1 items would need its k + 1 subsets in the last level.
    is_capped = levels[-1].size == options.max_size and levels[-1].table.rows > levels[-1].size
    job.summary.figures |= {
        "algorithm": options.algorithm,
        "baskets": baskets.count,
        "rows_without_key": baskets.rows_without_key,
        "oversized_baskets": baskets.oversized,
        "min_count": baskets.min_count,
        "levels": [level.table.rows for level in levels],
        "itemsets": sum(level.table.rows for level in levels),
        "is_narrowed": is_narrowed,
        "is_capped": is_capped,
    }
    if is_capped:
        job.run.notes.append(
            f"The search stopped at --max-size {options.max_size}. Larger itemsets may be frequent too."
        )
    job.run.notes += baskets.left_out
    if is_narrowed:
        job.run.notes.append("The itemsets lack some frequent ones that no wanted rule needs.")


def _advise(job: Job, given: advice.Advice) -> None:
    job.run.notes.append(
        given.reason + (f" Try: {job.call.spelled_with(given.changes)}" if given.changes else "")
    )
