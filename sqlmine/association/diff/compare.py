"""`diff`: which rules changed between two periods, and which changes are more than chance."""

import math
from dataclasses import dataclass
from typing import Any

from sqlmine.association.diff.kind import (
    BEYOND_CHANCE,
    CHANGES,
    UNDECIDED,
    WITHIN_CHANCE,
    ComparedRun,
    DiffFigures,
    tallied,
)
from sqlmine.association.diff.options import DiffCall
from sqlmine.association.diff.periods import Period, current_period, previous_period
from sqlmine.association.measures.statistics import fisher_tails
from sqlmine.core.errors import InputError, flag, listed
from sqlmine.core.quoting import Table
from sqlmine.pipeline import open_pipeline
from sqlmine.steps import Run, progress
from sqlmine.store.results import Handle, name_of


@dataclass(frozen=True)
class Changes:
    result: Handle[DiffFigures]
    strongest: list[dict[str, Any]]


@dataclass(frozen=True)
class FirstRun:
    """A result that has no previous run to be compared with."""

    name: str


@dataclass(frozen=True)
class _Compared:
    changes: Table
    rules: int
    tests: int


def compare(call: DiffCall) -> Changes | FirstRun:
    alpha = float(call.alpha)
    with open_pipeline(call, default_name=name_of(call.name)) as pipeline:
        run = pipeline.run
        pipeline.reserve(CHANGES)
        with run.engine.snapshot():  # a rerun may publish meanwhile
            later = current_period(run.engine, call.other or call.name)
            earlier = (
                current_period(run.engine, call.name) if call.other else previous_period(run.engine, later)
            )
            if earlier is None:
                return FirstRun(later.label)
            compared = _compare(run, earlier, later, alpha)
        _note_differences(run, earlier, later)
        columns = [column.name for column in run.engine.columns(compared.changes)]
        rows = run.fetch("association/diff/strongest", changes=compared.changes, limit=call.limit)
        table = CHANGES.filled(run.select("core/union_all", tables=[compared.changes]), columns)
        result = pipeline.publish([table], _figures(run, earlier, later, compared, alpha))
        return Changes(result, [dict(zip(columns, row, strict=True)) for row in rows])


def _compare(run: Run, earlier: Period, later: Period, alpha: float) -> _Compared:
    if earlier.is_segmented != later.is_segmented:
        raise InputError(
            f"{later.label} and {earlier.label} differ in --segment, so their rules do not match"
        )
    progress.debug("Comparing the rules")
    types = [{c.name: c.type_name for c in run.engine.columns(p.table("rules"))} for p in (earlier, later)]
    items_as_text = types[0]["antecedent"] != types[1]["antecedent"]
    shared: dict[str, Any] = {
        "periods": [earlier.template_values(later), later.template_values(earlier)],
        "is_segmented": later.is_segmented,
        # As text the items are sorted anew, and their labels would be out of step.
        "is_labelled": all("antecedent_labels" in columns for columns in types) and not items_as_text,
    }
    pairs = run.step(
        "association/diff/pairs",
        items_as_text=items_as_text,
        segments_as_text=types[0].get("segment") != types[1].get("segment"),
        **shared,
    )
    itemsets = run.step("association/diff/itemsets", **shared)
    recovered = run.step("association/diff/recovered", pairs=pairs, itemsets=itemsets)
    sizes = run.subquery("association/diff/sizes", **shared)
    rule_counts = run.step("association/diff/counts", pairs=pairs, recovered=recovered, sizes=sizes, **shared)
    rules = rule_counts.rows
    run.release(pairs, itemsets, recovered)

    tests = run.step("association/diff/tests", rule_counts=rule_counts)
    log_tests = math.log(max(tests.rows, 1))
    log_cutoff = math.log(alpha) - log_tests  # Bonferroni's correction
    needed_tests = run.step("association/diff/needed_tests", tests=tests, log_cutoff=log_cutoff)
    tails = fisher_tails(run, needed_tests)
    best_tests = run.step(
        "association/diff/best_tests", needed_tests=needed_tests, tails=tails, log_cutoff=log_cutoff
    )
    found = run.step(
        "association/diff/changes",
        rule_counts=rule_counts,
        best_tests=best_tests,
        log_tests=log_tests,
        log_cutoff=log_cutoff,
        **shared,
    )
    return _Compared(found, rules, tests.rows)


def _figures(run: Run, earlier: Period, later: Period, compared: _Compared, alpha: float) -> DiffFigures:
    tally = {row[0]: row[1] for row in run.fetch("association/diff/tally", changes=compared.changes)}
    counts = {change: tally.get(change, 0) for change in (*BEYOND_CHANCE, *WITHIN_CHANCE, *UNDECIDED)}
    span = f"since {earlier.label}" if earlier.is_replaced else f"from {earlier.label} to {later.label}"
    return DiffFigures(
        headline=f"{tallied(counts, BEYOND_CHANCE) or 'no change beyond chance'}, {span}",
        before=_about(earlier),
        after=_about(later),
        alpha=alpha,
        tests=compared.tests,
        changes=counts,
        steady=compared.rules - sum(counts.values()),
    )


def _note_differences(run: Run, earlier: Period, later: Period) -> None:
    if moved := later.bins_unlike(earlier):
        run.notes.append(
            f"The two runs cut {listed(sorted(moved))} into different ranges, so rules on those ranges "
            "cannot be compared. To compare them, make the ranges in a view."
        )
    if unlike := later.options_unlike(earlier):
        run.notes.append(f"The two runs differ in {listed([flag(option.name) for option in unlike])}.")


def _about(period: Period) -> ComparedRun:
    summary = period.summary
    return ComparedRun(
        name=summary.name,
        run_id=summary.run_id,
        baskets=summary.figures.baskets,
        rules=summary.figures.rules or 0,
    )
