"""Rows as CSV, JSON, Parquet or xlsx. DuckDB formats and writes them, whichever engine holds them."""

import re
from pathlib import Path

from sqlmine.core.quoting import Name, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Engine, Kind
from sqlmine.output.cells import spec_of
from sqlmine.output.export.transfer import on_this_machine
from sqlmine.output.export.workbook import require_room, write_workbook
from sqlmine.output.query import Query
from sqlmine.steps import progress

_COPY_OPTIONS = {
    ".csv": "FORMAT csv, HEADER true",
    ".json": "FORMAT json, ARRAY true",
    ".parquet": "FORMAT parquet",
    ".xlsx": "FORMAT parquet",
}
# Where a cell can begin, a spreadsheet takes these signs for a formula. Some split a CSV file at ; or a tab.
_FORMULA = r"""(^|[;\t\r\n])([ "]*[=+@\-＝＋－＠])"""  # noqa: RUF001
_DEFUSED = r"\1'\2"


def write_rows(engine: Engine, query: Query, limit: int | None, kind: str, path: Path) -> None:
    count = min(query.count(engine), float("inf") if limit is None else limit)
    if kind == ".xlsx":
        require_room(int(count), len(query.columns))
    progress.debug("Writing %s rows", f"{count:,}")
    target = path.with_name("cells.parquet") if kind == ".xlsx" else path
    with query.error_context(), on_this_machine(engine, query, limit, path.parent) as (local, rows):
        columns = [_described(column, rows, kind) for column in rows.columns]
        select = render(
            local.dialect,
            "output/export/formatted",
            **rows.values() | {"columns": columns},
            formula=(Text(_FORMULA), Text(_DEFUSED)),
            limit=limit,
        )
        local.execute(
            f"COPY (\n{select.text}\n) TO {local.dialect.literal(str(target))} ({_COPY_OPTIONS[kind]})"
        )
    if kind == ".xlsx":
        write_workbook(target, path, query.part.suffix)
    progress.info("Rows: %s", f"{count:,}")


def _described(column: Column, query: Query, kind: str) -> dict[str, object]:
    """How `output/export/formatted` is to treat a column."""
    is_csv, is_flat = kind == ".csv", kind in (".csv", ".xlsx")
    spec = spec_of(query.part, column.name)
    is_time = re.fullmatch(r"DATE|TIMESTAMP", column.type_name)
    is_plain = not column.is_list and (column.is_numeric or column.kind is Kind.BOOLEAN or is_time)
    hides_floats = column.kind is Kind.OTHER and re.search(r"\b(DOUBLE|FLOAT)\b", column.type_name)
    return {
        "name": Name(column.name),
        "heading": Name(re.sub(_FORMULA, _DEFUSED, column.name) if is_csv else column.name),
        "is_list": column.is_list,
        "words": [Text(spec.prefix), Text(spec.separator)] if is_flat and column.is_list else None,
        "as_text": bool((is_flat and not is_plain) or (kind == ".json" and hides_floats)),
        "is_defused": is_csv and not is_plain,
        "is_json_float": kind == ".json" and column.kind is Kind.FLOAT,
        # Parquet has no such integers, and DuckDB would round them to doubles.
        "is_huge": kind in (".parquet", ".xlsx")
        and column.kind is Kind.NUMBER
        and "HUGEINT" in column.type_name,
    }
