"""`runs`: reading the history."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmine.core.option_types import CountOption, FlagOption, TableOption
from sqlmine.core.options import Options, argument
from sqlmine.core.quoting import Table, Text
from sqlmine.core.templates import render
from sqlmine.engines import open_engine
from sqlmine.store import history
from sqlmine.store.options import DatabaseOptions
from sqlmine.store.summary import Summary, summary_from


class HistoryOptions(Options, panel="History"):
    name: TableOption = argument(
        TableOption("List only the runs into this name."), default=None, kw_only=False
    )
    failed: FlagOption = FlagOption("List only the runs that failed or were interrupted.")
    limit: CountOption[int] = CountOption("How many runs to list.", default=20)
    schema: TableOption = TableOption(
        "The schema of the results, if it is not the default one.", metavar="SCHEMA"
    )


class RunsCall(HistoryOptions, DatabaseOptions, command="runs"):
    pass


@dataclass(frozen=True)
class RecordedRun:
    run_id: str
    name: str
    command: str
    source: str
    options: dict[str, Any]
    started_at: datetime
    finished_at: datetime
    outcome: str
    error: str | None
    summary: Summary[Any] | None


def latest_runs(call: RunsCall) -> tuple[list[RecordedRun], int]:
    """Newest first; and how many there are without the limit."""
    wanted = None if call.name is None else Table.parse(call.name)
    schema = (
        Table.parse(f"{call.schema}.sqlmine_runs").schema if call.schema else wanted.schema if wanted else ()
    )
    with open_engine(call.database(), read_only=True, clock=call.clock()) as engine:
        table = history.find(engine, engine.schema(schema))
        if table is None:
            return [], 0
        select = render(
            engine.dialect,
            "store/history/latest_runs",
            history=table,
            name=wanted and Text(wanted.name),
            only_failed=call.failed,
            limit=call.limit,
        )
        rows = engine.fetch(select)
    return [_recorded(*row[:-1]) for row in rows], rows[0][-1] if rows else 0


def _recorded(*row: Any) -> RecordedRun:
    run_id, name, command, source, options, started, finished, outcome, error, summary, family = row
    typed = summary_from(json.loads(summary), family) if summary else None
    return RecordedRun(
        run_id,
        name,
        command,
        source,
        history.given_options(options),
        started,
        finished,
        outcome,
        error,
        typed,
    )
