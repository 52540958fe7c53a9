"""`sqlmine_runs`: a row per run, in the schema of its results."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table, Text
from sqlmine.core.redaction import redact
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine, Replacement, StoredObject
from sqlmine.store.destination import Destination
from sqlmine.store.summary import Summary, summary_from

FORMAT_VERSION = 2
_NAME = "sqlmine_runs"
_MARK = "[sqlmine history]"
# Orders the runs, which clocks cannot. It is the first key of `options` rather than a column, because a role
# that may add to an existing history may not be allowed to alter it.
_NUMBER = "run_number"
_COLUMNS = {
    "run_id": "Identifies the run.",
    "name": "The prefix of its result tables.",
    "family": "The kind of result. A run replaces the last one of the same name and family.",
    "command": "The command that ran.",
    "source": "The table or file that it read.",
    "options": "Its run_number, which orders the runs, and its options, as a JSON object.",
    "started_at": "When it began, in UTC.",
    "finished_at": "When it ended, in UTC.",
    "outcome": "done, failed or interrupted. Only a run that is done changes results.",
    "error": "Why it failed.",
    "summary": "Its counts and notes, as the JSON object that --json prints.",
    "format_version": "The layout of the tables that it wrote.",
    "objects": "The tables and views that it wrote.",
}


@dataclass(frozen=True)
class Entry:
    """What is known of a run from its start."""

    run_id: str
    command: str
    source: str
    destination: Destination
    options: Mapping[str, object]
    started: datetime

    @property
    def seconds(self) -> float:
        """Since its start."""
        return (datetime.now(UTC) - self.started).total_seconds()

    def located(self, engine: Engine) -> "Entry":
        """With the full path of its schema."""
        schema = engine.schema(self.destination.given.schema)
        return replace(self, destination=replace(self.destination, schema=schema))


@dataclass(frozen=True)
class FinishedRun:
    options: Mapping[str, Any]
    summary: Summary[Any]


def record(
    engine: Engine,
    entry: Entry,
    outcome: str,
    summary: Summary[Any] | None = None,
    error: str | None = None,
    written: Sequence[str] = (),
) -> None:
    destination = entry.destination
    engine.lock(destination.schema, _NAME)
    history = find(engine, destination.schema)
    options = {_NUMBER: _next_number(engine, history), **entry.options}
    row = render(
        engine.dialect,
        "store/history/run",
        run_id=Text(entry.run_id),
        name=Text(destination.given.name),
        family=Text(destination.family),
        command=Text(entry.command),
        source=Text(redact(entry.source)),
        options=Text(json.dumps({key: _storable(value) for key, value in options.items()})),
        started_at=_timestamp(entry.started),
        finished_at=_timestamp(datetime.now(UTC)),
        outcome=Text(outcome),
        error=None
        if error is None
        else Text(redact(error).encode(errors="replace").decode().replace("\0", "?")),
        summary=Text(json.dumps(summary.as_dict())) if summary else None,
        format_version=FORMAT_VERSION,
        objects=[Text(destination.table(suffix).name) for suffix in written],
    )
    comment = f"A row per run of sqlmine. {_MARK}"
    stored = StoredObject(history or Table(_NAME, destination.schema), False, comment)
    engine.append_shared(Replacement(stored, row, _COLUMNS), exists=history is not None)


def _next_number(engine: Engine, history: Table | None) -> int:
    if history is None:
        return 1
    [(number,)] = engine.fetch(render(engine.dialect, "store/history/next_number", history=history))
    return int(number)


def given_options(stored: str) -> dict[str, Any]:
    """What a run was given, from the `options` of its row."""
    return {key: value for key, value in json.loads(stored).items() if key != _NUMBER}


def find(engine: Engine, schema: tuple[str, ...]) -> Table | None:
    """Every reader and writer of a result asks for this first, so it also refuses a newer format."""
    for stored in engine.objects(schema, _NAME):
        if stored.table.name.lower() == _NAME:
            if not stored.comment.endswith(_MARK):
                raise InputError(
                    f"{_NAME} exists, and sqlmine did not make it: rename it, or use another schema"
                )
            engine.refresh(stored.table)
            [(newest,)] = engine.fetch(
                render(engine.dialect, "store/history/newest_format", history=stored.table)
            )
            if newest > FORMAT_VERSION:
                raise InputError(
                    f"the results in the schema {schema[-1]!r} have format {newest}, and this sqlmine knows "
                    f"only up to format {FORMAT_VERSION}: upgrade sqlmine"
                )
            return stored.table
    return None


def current_results(engine: Engine, schema: tuple[str, ...]) -> list[tuple[Destination, Summary[Any]]]:
    """The recorded results, without any whose rows are those of a run that was killed before its record."""
    results = recorded_results(engine, schema)
    if not results:
        return results
    runs = {summary.run_id: f"{each.family} {each.given.name}" for each, summary in results}
    superseded = engine.superseded(schema, runs)
    return [result for result in results if result[1].run_id not in superseded]


def recorded_results(engine: Engine, schema: tuple[str, ...]) -> list[tuple[Destination, Summary[Any]]]:
    """The last finished run of each name and family, newest first."""
    history = find(engine, schema)
    rows = (
        engine.fetch(render(engine.dialect, "store/history/current_results", history=history))
        if history
        else []
    )
    return [
        (Destination(family, Table(name), schema), summary_from(json.loads(summary), family))
        for name, family, summary in rows
    ]


def finished_run(engine: Engine, schema: tuple[str, ...], run_id: str) -> FinishedRun | None:
    history = find(engine, schema)
    if history is None:
        return None
    select = render(engine.dialect, "store/history/finished_run", history=history, run_id=Text(run_id))
    for options, summary, family in engine.fetch(select):
        return FinishedRun(given_options(options), summary_from(json.loads(summary), family))
    return None


def _storable(value: object) -> object:
    """An option as JSON."""
    if isinstance(value, list | tuple | set | frozenset):
        return [_storable(element) for element in value]
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return redact(str(value))


def _timestamp(moment: datetime) -> Text:
    return Text(f"{moment:%Y-%m-%d %H:%M:%S.%f}")
