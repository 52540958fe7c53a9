"""`sqlmine_runs`: a row per run, in the schema of its results."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmine.engines.base import Engine, Replacement, StoredObject
from sqlmine.errors import InputError
from sqlmine.publishing import Destination
from sqlmine.quoting import Table, Text
from sqlmine.summary import Summary
from sqlmine.templates import render

FORMAT_VERSION = 1
_NAME = "sqlmine_runs"
_MARK = "[sqlmine history]"
_COLUMNS = {
    "run_id": "Identifies the run.",
    "name": "The prefix of its result tables.",
    "family": "The kind of result. A run replaces the last one of the same name and family.",
    "command": "The command that ran.",
    "source": "The table or file that it read.",
    "options": "Its options, as a JSON object.",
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

    destination: Destination
    options: Mapping[str, object]
    started: datetime


def record(engine: Engine, entry: Entry, summary: Summary, outcome: str, error: str | None = None) -> None:
    destination = entry.destination
    row = render(
        engine.dialect,
        "history/run",
        run_id=Text(summary.run_id),
        name=Text(destination.given.name),
        family=Text(destination.family),
        command=Text(summary.command),
        source=Text(summary.source),
        options=Text(json.dumps(entry.options, default=str)),
        started_at=_timestamp(entry.started),
        finished_at=_timestamp(datetime.now(UTC)),
        outcome=Text(outcome),
        error=None if error is None else Text(error),
        summary=Text(json.dumps(summary.as_dict())) if outcome == "done" else None,
        format_version=FORMAT_VERSION,
        objects=[Text(destination.table(suffix).name) for suffix in summary.tables if outcome == "done"],
    )
    engine.lock(destination.schema, _NAME)
    if history := find(engine, destination.schema):
        engine.insert(history, row)
    else:
        history = Table(_NAME, destination.schema)
        engine.create(
            Replacement(StoredObject(history, False, f"A row per run of sqlmine. {_MARK}"), row, _COLUMNS)
        )


def find(engine: Engine, schema: tuple[str, ...]) -> Table | None:
    for stored in engine.objects(schema, _NAME):
        if stored.table.name.lower() == _NAME:
            if not stored.comment.endswith(_MARK):
                raise InputError(
                    f"{_NAME} exists, and sqlmine did not make it: rename it, or use another schema"
                )
            engine.refresh(stored.table)
            return stored.table
    return None


def current_results(engine: Engine, schema: tuple[str, ...]) -> list[tuple[Destination, Summary]]:
    """The last finished run of each name and family, newest first."""
    history = find(engine, schema)
    rows = engine.fetch(render(engine.dialect, "history/current_results", history=history)) if history else []
    return [
        (Destination(family, Table(name), schema), Summary.from_dict(json.loads(summary)))
        for name, family, summary in rows
    ]


def _timestamp(moment: datetime) -> Text:
    return Text(f"{moment:%Y-%m-%d %H:%M:%S.%f}")
