"""What the history says of how results were made."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlmine import history
from sqlmine.engines.base import Engine
from sqlmine.errors import InputError
from sqlmine.quoting import Text
from sqlmine.templates import render


@dataclass(frozen=True)
class Origin:
    source: str
    options: dict[str, Any]
    finished_at: str


def origins(engine: Engine, schema: tuple[str, ...], run_id: str | None = None) -> list[Origin]:
    runs = history.find(engine, schema)
    select = render(engine.dialect, "reading/runs", history=runs, run_id=Text(run_id) if run_id else None)
    return [Origin(source, json.loads(options), at) for source, options, at in engine.fetch(select)]


def require_no_source(engine: Engine, schema: tuple[str, ...], path: Path) -> None:
    """A result is named after its source, so `export sales sales.csv` is an easy slip."""
    if not path.is_file():
        return
    for origin in origins(engine, schema):
        for label in (origin.source, str(origin.options.get("items", ""))):
            if label and any(_could_be(file, label) for file in (path.absolute(), path.resolve())):
                raise InputError(f"this would overwrite {path}, which a run read as data: name another file")


def _could_be(file: Path, label: str) -> bool:
    """A label is a file or folder as it was typed, in a working folder that is not known any more."""
    first = re.sub(r" and \d+ more$", "", label)
    source = Path(first).expanduser()
    if source.exists() and any(source.samefile(place) for place in (file, file.parent)[: 1 + ("/" in first)]):
        return True
    # Of several files only the first is on record. The others are taken to differ from it in their digits.
    name = re.escape(source.name)
    return bool(re.fullmatch(name if first == label else re.sub(r"\d+", r"\\d+", name), file.name))
