"""`itemsets` and `rules`, from the source to the published tables."""

from sqlmine.association import advice, parts
from sqlmine.association.apriori import Apriori
from sqlmine.association.baskets import Baskets, count_baskets
from sqlmine.association.lattice import subsets_of
from sqlmine.association.levels import Counter, Level, frequent_levels
from sqlmine.association.options import BasketOptions, ItemsetOptions, RuleOptions
from sqlmine.association.rule_search import find_rules
from sqlmine.association.shapes import basket_rows
from sqlmine.association.strategies import Strategies
from sqlmine.call import Call
from sqlmine.job import Job, start_job
from sqlmine.output.result import Result
from sqlmine.sources.base import SourceOptions
from sqlmine.sources.choose import choose_source
from sqlmine.steps import progress

FAMILY = "association"


def mine(call: Call) -> Result:
    shape, options = call.take(BasketOptions), call.take(ItemsetOptions)
    rule_options = call.take(RuleOptions) if call.command == "rules" else None
    with_metrics = bool(rule_options or call.arguments["metrics"])
    source = choose_source(call.arguments["source"], call.take(SourceOptions), shape.shape)
    with start_job(call, FAMILY, source) as job:
        run, destination = job.run, job.destination
        job.reserve("l1", "itemsets", *["itemset_metrics"] * with_metrics, *["rules"] * bool(rule_options))
        baskets, counter = _read_baskets(job, shape, options)
        levels = frequent_levels(run, counter, baskets, options)
        _summarise(job, baskets, levels, options)
        if not levels[0].table.rows or (rule_options and len(levels) == 1):
            _advise(job, advice.on_support(run, baskets, for_pairs=bool(rule_options)))

        progress.debug("Measuring itemsets")
        named = run.step(
            "itemsets/named",
            levels=[level.table for level in levels],
            items=counter.items,
            baskets=baskets.count,
            with_chances=with_metrics,
        )
        published = []
        if with_metrics:
            subsets = subsets_of(run, levels, baskets.count)
            if rule_options:
                rules = find_rules(run, levels, subsets, baskets.count, rule_options)
                job.summary.figures["rules"] = rules.count
                if not rules.count and len(levels) > 1:
                    _advise(job, advice.on_rules(run, subsets, rules, baskets.count, rule_options))
                published += parts.rules(run, rules, named, baskets.count)
            published += parts.measured_itemsets(
                run, destination, levels, named, subsets, baskets.count, options.max_size
            )
        else:
            published.append(parts.plain_itemsets(run, named, baskets.count))
        published += parts.level_views(run, destination, levels)
        if options.keep_candidates and isinstance(counter, Apriori):
            published += parts.candidates(run, counter.candidates, counter.items)
        return job.publish(published)


def _read_baskets(job: Job, shape: BasketOptions, options: ItemsetOptions) -> tuple[Baskets, Counter]:
    rows = basket_rows(job.run, job.source, shape)
    # A table is read three times, and must look the same each time.
    with job.run.engine.snapshot():
        baskets = count_baskets(job.run, job.source, rows, shape, options)
        progress.info("Baskets: %s", f"{baskets.count:,}")
        progress.debug("Counting items")
        if options.algorithm == "apriori":
            return baskets, Apriori(job.run, baskets)
        return baskets, Strategies(job.run, baskets, options.algorithm)


def _summarise(job: Job, baskets: Baskets, levels: list[Level], options: ItemsetOptions) -> None:
    job.summary.figures |= {
        "algorithm": options.algorithm,
        "baskets": baskets.count,
        "rows_without_key": baskets.rows_without_key,
        "oversized_baskets": baskets.oversized,
        "min_count": baskets.min_count,
        "levels": [level.table.rows for level in levels],
        "itemsets": sum(level.table.rows for level in levels),
    }
    if baskets.rows_without_key:
        job.run.notes.append(f"Rows left out for having no basket key: {baskets.rows_without_key:,}.")
    if baskets.oversized:
        job.run.notes.append(f"Baskets left out by --max-basket-size: {baskets.oversized:,}.")


def _advise(job: Job, given: advice.Advice) -> None:
    job.run.notes.append(
        given.reason + (f" Try: {job.call.spelled_with(given.changes)}" if given.changes else "")
    )
