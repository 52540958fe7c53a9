"""`diff`: which rules changed between two periods, and which changes are more than chance."""

import math
from dataclasses import dataclass
from typing import Any

from sqlmine.association.changes import Change, strongest, strongest_different, tally
from sqlmine.association.diff.kind import (
    BEYOND_CHANCE,
    CAUSES,
    CHANGES,
    PRODUCTS,
    UNDECIDED,
    WITHIN_CHANCE,
    ComparedRun,
    DiffFigures,
    tallied,
)
from sqlmine.association.diff.options import DiffCall
from sqlmine.association.diff.periods import Period, current_period, previous_period
from sqlmine.association.measures.statistics import affinity_changes, fisher_tails
from sqlmine.core.errors import InputError, flag, listed
from sqlmine.core.quoting import Table
from sqlmine.pipeline import open_pipeline
from sqlmine.steps import Run, progress
from sqlmine.store.results import Handle, name_of


@dataclass(frozen=True)
class Changes:
    """With the first rows of each kind. A rule that only follows one of its `products` is in none."""

    result: Handle[DiffFigures]
    affinities: list[Change]
    products: list[Change]
    unclear: list[Change]
    within_chance: list[Change]


@dataclass(frozen=True)
class FirstRun:
    """A result that has no previous run to be compared with."""

    name: str


@dataclass(frozen=True)
class _Compared:
    changes: Table
    products: Table
    rules: int
    tests: int


def compare(call: DiffCall) -> Changes | FirstRun:
    alpha = float(call.alpha)
    with open_pipeline(call, default_name=name_of(call.name)) as pipeline:
        run = pipeline.run
        pipeline.reserve(CHANGES, PRODUCTS)
        with run.engine.snapshot():  # a rerun may publish meanwhile
            later = current_period(run.engine, call.other or call.name)
            earlier = (
                current_period(run.engine, call.name) if call.other else previous_period(run.engine, later)
            )
            if earlier is None:
                return FirstRun(later.label)
            compared = _compare(run, earlier, later, alpha)
        _note_differences(run, earlier, later)
        figures = _figures(run, earlier, later, compared, alpha)
        changes, causes = compared.changes, figures.causes
        affinities = strongest_different(run, changes, call.limit, causes["affinity"])
        products = strongest(run, compared.products, call.limit)
        unclear = strongest_different(
            run, changes, call.limit - len(affinities), causes["unclear"], causes["affinity"]
        )
        room = max(call.limit - len(affinities) - len(products) - len(unclear), 0)
        within_chance = strongest(run, changes, room, sum(causes.values()))
        tables = [
            part.filled(
                run.select("core/union_all", tables=[table]), [c.name for c in run.engine.columns(table)]
            )
            for part, table in ((CHANGES, changes), (PRODUCTS, compared.products))
        ]
        return Changes(pipeline.publish(tables, figures), affinities, products, unclear, within_chance)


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

    product_counts = run.step("association/diff/product_counts", sizes=sizes, **shared)
    product_tests = run.step("association/diff/product_tests", product_counts=product_counts)
    products = run.step(
        "association/diff/products",
        product_counts=product_counts,
        **_tested(run, product_tests, alpha),
        **shared,
    )

    tests = run.step("association/diff/tests", rule_counts=rule_counts)
    tested = _tested(run, tests, alpha)
    causes = run.step(
        "association/diff/causes",
        rule_counts=rule_counts,
        affinities=affinity_changes(
            run, run.subquery("association/diff/affinity_samples", rule_counts=rule_counts)
        ),
        products=products,
        log_cutoff=tested["log_cutoff"],
        **shared,
    )
    found = run.step("association/diff/changes", rule_counts=rule_counts, causes=causes, **tested, **shared)
    return _Compared(found, products, rules, tests.rows)


def _tested(run: Run, tests: Table, alpha: float) -> dict[str, object]:
    """What a template takes to judge by these tests."""
    log_tests = math.log(max(tests.rows, 1))
    log_cutoff = math.log(alpha) - log_tests  # Bonferroni's correction
    needed_tests = run.step("association/diff/needed_tests", tests=tests, log_cutoff=log_cutoff)
    tails = fisher_tails(run, needed_tests)
    best_tests = run.step(
        "association/diff/best_tests", needed_tests=needed_tests, tails=tails, log_cutoff=log_cutoff
    )
    return {"best_tests": best_tests, "log_tests": log_tests, "log_cutoff": log_cutoff}


def _figures(run: Run, earlier: Period, later: Period, compared: _Compared, alpha: float) -> DiffFigures:
    counts = tally(run, compared.changes, "change", (*BEYOND_CHANCE, *WITHIN_CHANCE, *UNDECIDED))
    span = f"since {earlier.label}" if earlier.is_replaced else f"from {earlier.label} to {later.label}"
    return DiffFigures(
        headline=f"{tallied(counts, BEYOND_CHANCE) or 'no change beyond chance'}, {span}",
        before=_about(earlier),
        after=_about(later),
        alpha=alpha,
        tests=compared.tests,
        changes=counts,
        steady=compared.rules - sum(counts.values()),
        causes=tally(run, compared.changes, "cause", CAUSES),
        products=compared.products.rows,
    )


def _note_differences(run: Run, earlier: Period, later: Period) -> None:
    if moved := later.bins_unlike(earlier):
        run.notes.append(
            f"The two runs cut {listed(sorted(moved))} into different ranges, so rules on those ranges "
            "cannot be compared. To compare them, make the ranges in a view."
        )
    if later.overlaps(earlier):
        run.notes.append(
            "The two windows overlap, and the baskets that they share hide changes. To compare the newest "
            "window with the one before it, mine again with --previous and another --into. "
            "Then give diff that name and this one."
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
