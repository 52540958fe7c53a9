"""What the history says of how results were made."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.store import history


@dataclass(frozen=True)
class Origin:
    source: str
    options: dict[str, Any]
    finished_at: str


def origins(engine: Engine, schema: tuple[str, ...], run_id: str | None = None) -> list[Origin]:
    runs = history.find(engine, schema)
    select = render(
        engine.dialect, "store/history/origins", history=runs, run_id=Text(run_id) if run_id else None
    )
    return [
        Origin(source, history.given_options(options), finished.isoformat(" "))
        for source, options, finished in engine.fetch(select)
    ]


def require_no_source(engine: Engine, schema: tuple[str, ...], path: Path) -> None:
    """A result is named after its source, so `export sales sales.csv` is an easy slip."""
    if not path.is_file():
        return
    runs = origins(engine, schema)
    labels = {str(label) for run in runs for label in (run.source, run.options.get("items")) if label}
    for label in sorted(labels):
        is_like = _could_be(path.absolute(), label) or _could_be(path.resolve(), label)
        # A bare word may be a table, whose name the folder merely shares.
        if is_like and not (label.isidentifier() and engine.locate(Table(label))):
            raise InputError(
                f"this would overwrite {path}, and a run read {label} as data: name another file"
            )


def _could_be(file: Path, label: str) -> bool:
    """A label is a file or folder as it was typed, in a working folder that is not known any more."""
    first = re.sub(r" and \d+ more$", "", label)
    source = Path(first)
    if source.resolve() in (file, *file.parents):
        return True
    # Of several files only the first is on record, so any of its kind that lies beside it may be another.
    if first != label and file.suffix == source.suffix and file.with_name(source.name).exists():
        return True
    return (first != label or not source.is_absolute()) and source.name in (file.name, file.parent.name)
