"""`diff`: which rules changed between two periods, and which changes are more than chance."""

import math
from dataclasses import dataclass
from typing import Any

from sqlmine.association.diff.periods import Period, current_period, previous_period
from sqlmine.core import thresholds
from sqlmine.core.call import Call
from sqlmine.core.errors import InputError, flag, listed
from sqlmine.core.options import require_count
from sqlmine.core.quoting import Table
from sqlmine.engines import Database, require_existing
from sqlmine.output.answer import Answer
from sqlmine.output.answers import diff as changes
from sqlmine.output.result import Result, name_of
from sqlmine.pipeline import Job, start_job
from sqlmine.sources.base import SourceOptions
from sqlmine.sources.tables import TableSource
from sqlmine.steps import Run, progress
from sqlmine.store.publish import Part

_PART = "diff"


class _StoredRules(TableSource):
    """A result in the place of a job's source. `diff` finds its tables through the history."""

    def check_database(self, db: Database) -> None:
        require_existing(db)

    def open(self, run: Run) -> None:
        self.columns = []


@dataclass(frozen=True)
class _Compared:
    changes: Table
    rules: int
    tests: int


def compare(call: Call) -> Answer:
    given = [each for each in (call.arguments["name"], call.arguments["other"]) if each is not None]
    alpha, limit = _alpha(call.arguments["alpha"]), call.arguments["limit"]
    require_count("limit", limit, least=0)
    names = list(map(name_of, given))
    homes = [each.db for each in given if isinstance(each, Result)]
    if len(homes) == 2 and homes[0] != homes[1]:
        raise InputError("diff compares results in one database: give both runs the same `db`")
    db = homes[0] if homes and call.arguments["db"] is None else call.arguments["db"]
    named = dict(zip(("name", "other"), names, strict=False))
    call = Call(
        call.function, {**call.arguments, **named, "db": db, "into": call.arguments["into"] or names[0]}
    )
    with start_job(call, _PART, _StoredRules(names[0], SourceOptions())) as job:
        run = job.run
        job.reserve(_PART)
        with run.engine.snapshot():  # a rerun may publish meanwhile
            for result in given:
                if isinstance(result, Result):
                    result.require_current(run.engine)
            later = current_period(run.engine, names[-1])
            earlier = (
                current_period(run.engine, names[0]) if names[1:] else previous_period(run.engine, later)
            )
            if earlier is None:
                said = f"{later.label} has no previous run of rules, so there is nothing to compare yet."
                return Answer(
                    {"command": "diff", "name": later.label, "before": None, "notes": [said]}, [said]
                )
            compared = _compare(run, earlier, later, alpha)
        _summarise(job, earlier, later, compared, alpha)
        columns = [column.name for column in run.engine.columns(compared.changes)]
        rows = run.fetch("association/diff/strongest", changes=compared.changes, limit=int(limit))
        part = Part(
            _PART,
            "The rules that changed between two runs.",
            {name: changes.COLUMNS[name] for name in columns},
            run.select("core/union_all", tables=[compared.changes]),
        )
        return changes.answer(job.publish([part]), [dict(zip(columns, row, strict=True)) for row in rows])


def _compare(run: Run, earlier: Period, later: Period, alpha: float) -> _Compared:
    if earlier.is_segmented != later.is_segmented:
        raise InputError(
            f"{later.label} and {earlier.label} differ in --segment, so their rules do not match"
        )
    progress.debug("Comparing the rules")
    types = [{c.name: c.type_name for c in run.engine.columns(p.table("rules"))} for p in (earlier, later)]
    items_as_text = types[0]["antecedent"] != types[1]["antecedent"]
    shared: dict[str, Any] = {
        "periods": [earlier.described(later), later.described(earlier)],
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
    measured = run.step("association/diff/measured", pairs=pairs, recovered=recovered, sizes=sizes, **shared)
    rules = measured.rows
    run.release(pairs, itemsets, recovered)

    tests = run.step("association/diff/tests", measured=measured)
    log_tests = math.log(max(tests.rows, 1))
    log_cutoff = math.log(alpha) - log_tests  # Bonferroni's correction
    doubtful = run.step("association/diff/doubtful", tests=tests, log_cutoff=log_cutoff)
    tails = run.step("association/measures/statistics/fisher", tables=doubtful)
    evidence = run.step("association/diff/evidence", doubtful=doubtful, tails=tails, log_cutoff=log_cutoff)
    found = run.step(
        "association/diff/changes",
        measured=measured,
        evidence=evidence,
        log_tests=log_tests,
        log_cutoff=log_cutoff,
        **shared,
    )
    return _Compared(found, rules, tests.rows)


def _summarise(job: Job, earlier: Period, later: Period, compared: _Compared, alpha: float) -> None:
    tally = {row[0]: row[1] for row in job.run.fetch("association/diff/tally", changes=compared.changes)}
    counts = {change: tally.get(change, 0) for change in changes.KINDS}
    job.summary.figures |= {
        "headline": changes.headline(counts, earlier, later),
        "before": _about(earlier),
        "after": _about(later),
        "alpha": alpha,
        "tests": compared.tests,
        "changes": counts,
        "steady": compared.rules - sum(counts.values()),
    }
    if moved := later.bins_unlike(earlier):
        job.run.notes.append(
            f"The two runs cut {listed(sorted(moved))} into different ranges, so rules on those ranges "
            "cannot be compared. To compare them, make the ranges in a view."
        )
    if unlike := later.options_unlike(earlier):
        job.run.notes.append(f"The two runs differ in {listed([flag(name) for name in unlike])}.")


def _about(period: Period) -> dict[str, object]:
    summary = period.run.summary
    return {"name": summary.name, "run_id": summary.run_id} | {
        figure: summary.figures[figure] for figure in ("baskets", "rules")
    }


def _alpha(given: thresholds.Threshold) -> float:
    alpha = thresholds.number("alpha", given, "0.05 or 5%")
    if not 0 < alpha < 1:
        raise InputError(f"--alpha is a chance, above 0 and under 1, not {given}")
    return float(alpha)
