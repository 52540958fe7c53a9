"""`trend`, from the source and the model to the published tables."""

import math
from collections.abc import Callable
from typing import TypeAlias

from sqlmine.association.baskets.encode import count_baskets
from sqlmine.association.baskets.options import DetailOptions, ProductOptions
from sqlmine.association.baskets.products import choose_product_source
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.changes import strongest_different, tally
from sqlmine.association.kind import ASSOCIATION, AssociationFigures
from sqlmine.association.measures.statistics import affinity_changes
from sqlmine.association.rules.options import MAX_RULES
from sqlmine.association.scan import described_rows, with_products
from sqlmine.association.trend.counting import count_rules, dated_baskets
from sqlmine.association.trend.kind import CHANGES, RULE, TREND, TREND_CHANGES, TrendFigures
from sqlmine.association.trend.options import TrendOptions
from sqlmine.core.errors import InputError, LimitError
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Engine
from sqlmine.pipeline import open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run, progress
from sqlmine.store import history
from sqlmine.store.results import Handle, StoredResult, find_result, name_of
from sqlmine.store.summary import json_value

Model: TypeAlias = StoredResult[AssociationFigures]

_SHOWN = 10


def follow_rules(call: TrendOptions, choose: Callable[[Run, Model], Table]) -> Handle[TrendFigures]:
    """`choose` copies the wanted rows of the model's rules into a scratch table."""
    source = choose_source(call.source, call, call.shape)
    product_source = None if call.items is None else choose_product_source(call.items, call)
    with open_pipeline(call, source, default_name=name_of(call.model), reads_db=True) as pipeline:
        run = pipeline.run
        pipeline.reserve(TREND, TREND_CHANGES)
        with run.engine.snapshot():  # a rerun may publish meanwhile
            model, details = _find_model(run.engine, call)
            chosen = choose(run, model)
        columns = [column.name for column in run.engine.columns(chosen)]
        names = [Name(name) for name in RULE if name in columns]
        is_segmented = "segment" in columns
        rules = run.step("association/trend/rules", chosen=chosen, names=names, is_segmented=is_segmented)

        rows, product_table, details = described_rows(
            pipeline, product_source and pipeline.open(product_source), call, details
        )
        _require_same_ranges(model, rows)
        with run.engine.snapshot():
            baskets = count_baskets(run, pipeline.source, rows, call, lambda _: 0)
            baskets, rows, _ = with_products(run, baskets, rows, product_table, details)
            progress.debug("Counting the rules")
            dated = dated_baskets(run, baskets, rules, call.every, is_segmented=is_segmented)
        runs = run.step("association/trend/runs", periods=dated.periods)
        count, periods, first, last, cells, tests = run.fetch_one(
            "association/trend/totals", periods=dated.periods, rules=rules, runs=runs
        )
        if dated.shares_no_item or not periods:
            what, option = ("item", "--item") if dated.shares_no_item else ("segment", details.segment)
            raise InputError(
                f"no {what} of {source.label} is in a rule of {model.summary.name}: check {option}"
            )
        if cells > MAX_RULES:
            raise LimitError(
                f"{rules.rows:,} rules in {periods:,} periods make {cells:,} rows, past the limit of "
                f"{MAX_RULES:,}. Take a longer --every, a shorter window, or fewer rules with --limit"
            )
        counts = count_rules(run, dated)

        progress.debug("Testing for changes")
        changes = _changes(run, counts, rules, runs, names, tests, float(call.alpha))
        changed = tally(run, changes, "change", CHANGES)
        figures = TrendFigures(
            model=model.summary.name,
            every=call.every,
            baskets=count,
            rules=changes.rows,
            periods=periods,
            first_period=str(first),
            last_period=str(last),
            alpha=float(call.alpha),
            tests=tests,
            changes=changed,
            strongest=json_value(strongest_different(run, changes, _SHOWN, sum(changed.values()))),
        )
        figures.set_window(rows.window)
        run.notes += baskets.left_out
        if changes.rows < rules.rows:
            run.notes.append(
                f"Rules left out for having no basket in their segment: {rules.rows - changes.rows:,}."
            )
        if periods == 1:
            run.notes.append(f"All baskets are of one {call.every}, so there is nothing to compare.")
        trend = run.select("association/trend/table", counts=counts, rules=rules, names=names)
        tables = [
            part.filled(select, [name for name in part.columns if name in columns or name not in RULE])
            for part, select in (
                (TREND, trend),
                (TREND_CHANGES, run.select("core/union_all", tables=[changes])),
            )
        ]
        return pipeline.publish(tables, figures)


def _find_model(engine: Engine, call: TrendOptions) -> tuple[Model, ProductOptions]:
    """With the columns that gave it its segments and its categories, which the source must have too."""
    model = find_result(engine, call.model, ASSOCIATION)
    mined = history.finished_run(engine, model.destination.schema, model.summary.run_id)
    if not (mined and model.table("rules")):
        raise InputError(f"{model.summary.name} has only itemsets: make its rules with `sqlmine rules`")
    columns = {name: mined.options.get(name) for name in ("segment", "level", "hierarchy")}
    if call.items is not None and not (columns["level"] or columns["hierarchy"]):
        raise InputError(f"--items is for rules on categories, and those of {model.summary.name} are not")
    return model, DetailOptions(**columns, items=call.items, items_key=call.items_key)


def _require_same_ranges(model: Model, rows: BasketRows) -> None:
    for column, ranges in (model.summary.figures.bins or {}).items():
        if any(".." in label for label in ranges) and ranges != (rows.bins or {}).get(column):
            raise InputError(
                f"{model.summary.name} has other ranges of {column!r} than these rows give. "
                "Make the ranges in a view, and mine that"
            )


def _changes(
    run: Run, counts: Table, rules: Table, runs: Table, names: list[Name], tests: int, alpha: float
) -> Table:
    log_tests = math.log(max(tests, 1))
    running_sums = run.step("association/trend/running_sums", counts=counts)
    samples = run.subquery("association/trend/samples", running_sums=running_sums, runs=runs)
    best_runs = run.step(
        "association/trend/best_runs",
        tested=affinity_changes(run, samples),
        log_cutoff=math.log(alpha) - log_tests,  # Bonferroni's correction
    )
    run.release(running_sums)
    return run.step(
        "association/trend/changes",
        counts=counts,
        rules=rules,
        best_runs=best_runs,
        names=names,
        log_tests=log_tests,
    )
