"""`runs` and `drop`: reading the history, and removing a result."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from sqlmine import history, publishing
from sqlmine.call import Call
from sqlmine.engines import choose_database, open_engine, require_existing
from sqlmine.engines.clock import Clock
from sqlmine.errors import listed, not_found
from sqlmine.options import RunOptions, require_count
from sqlmine.output.answer import Answer
from sqlmine.output.layouts import printable
from sqlmine.output.presentation import Listing, headline
from sqlmine.output.result import Result, home_of, name_of
from sqlmine.quoting import Table, Text
from sqlmine.steps import start_run
from sqlmine.summary import Summary
from sqlmine.templates import render

_COLUMNS = ("run_id", "name", "command", "source", "options", "started_at", "finished_at", "outcome", "error")


def list_runs(call: Call) -> Answer:
    options, limit = call.take(RunOptions), call.arguments["limit"]
    require_count("limit", limit)
    name, schema = call.arguments["name"], call.arguments["schema"]
    wanted = None if name is None else Table.parse(name)
    given = Table.parse(f"{schema}.sqlmine_runs").schema if schema else wanted.schema if wanted else ()
    with open_engine(choose_database(options.db), read_only=True, clock=Clock(options.wait)) as engine:
        table, rows = history.find(engine, engine.schema(given)), []
        if table:
            rows = engine.fetch(
                render(
                    engine.dialect,
                    "history/latest_runs",
                    history=table,
                    name=wanted and Text(wanted.name),
                    only_failed=bool(call.arguments["failed"]),
                    limit=int(limit),
                )
            )
    runs = [_described(dict(zip((*_COLUMNS, "summary"), row, strict=False))) for row in rows]
    total = rows[0][-1] if rows else 0
    kind = "failed or interrupted run" if call.arguments["failed"] else "run"
    said = f"{total:,} {kind}{'s' * (total != 1)}" + (f" of {name}" if name else "")
    said += f"; the latest {len(runs):,} follow, and --limit shows more." if len(runs) < total else "."
    columns = ["started (UTC)", "name", "command", "outcome", "what"]
    listings = [Listing("Newest first", columns, ["seconds"], list(map(_cells, runs)))] if runs else []
    return Answer({"total": total, "runs": runs}, [said], listings)


def _described(run: dict[str, Any]) -> dict[str, Any]:
    return run | {
        "options": history.given_options(run["options"]),
        "summary": run["summary"] and json.loads(run["summary"]),
        "started_at": run["started_at"].isoformat(timespec="seconds") + "Z",
        "finished_at": run["finished_at"].isoformat(timespec="seconds") + "Z",
        "seconds": round((run["finished_at"] - run["started_at"]).total_seconds(), 3),
    }


def _cells(run: Mapping[str, Any]) -> list[str]:
    what = headline(run["summary"]).rpartition(" (")[0] if run["summary"] else run["error"] or ""
    started = run["started_at"][:19].replace("T", " ")
    return [
        *map(printable, (started, run["name"], run["command"], run["outcome"], what)),
        f"{run['seconds']:.1f}",
    ]


def drop_result(call: Call) -> Answer:
    started, options, given = datetime.now(UTC), call.take(RunOptions), call.arguments["name"]
    name = name_of(given)
    wanted = Table.parse(name)
    db = choose_database(home_of(given, options.db))
    require_existing(db)
    dropped: list[str] = []
    with open_engine(db, clock=Clock(options.wait)) as engine, start_run(engine, None, None) as run:
        wanted, schema = (
            Table(engine.dialect.folded(wanted.name), wanted.schema),
            engine.schema(wanted.schema),
        )
        with engine.clock.publishing(), engine.transaction():
            engine.lock(schema, wanted.name)
            if isinstance(given, Result):
                given.require_current(engine)
            results = [destination for destination, _ in history.recorded_results(engine, schema)]
            doomed = [each for each in results if each.given.name.lower() == wanted.name.lower()]
            if not doomed:
                known = sorted({each.given.name for each in results})
                raise not_found(f"no result {name!r} in this database", wanted.name, "Results", known)
            for destination in doomed:
                with engine.working_in(schema, run.id, f"{destination.family} {destination.given.name}"):
                    parts = publishing.replaceable(engine, destination, (), None)
                    engine.remove(parts)
                names = [str(Table(part.table.name, wanted.schema)) for part in parts]
                figures = {"headline": f"dropped {listed(names)}", "dropped": names}
                summary = Summary(run.id, call.command, str(wanted), name, figures=figures)
                history.record(engine, history.Entry(destination, {}, started), summary, "done")
                dropped += names
            engine.clock.point_of_no_return()
    return Answer({"name": name, "dropped": dropped}, [f"Dropped: {listed(dropped)}."])
