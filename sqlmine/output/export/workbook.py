"""An Excel workbook of one sheet. Text is written as text, so none of it can be a formula or a link."""

import math
import os
import re
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Dialect
from sqlmine.core.templates import render
from sqlmine.sources.files.base import escaped_path

MAX_ROWS = 1_048_576 - 1  # the header takes one
MAX_COLUMNS = 16_384
_LONGEST_TEXT = 32_767
_EXACT_DIGITS = 15
_FIRST_YEAR = 1900
_BATCH = 10_000
_WIDTHS = (11, 60)
# The text format keeps a cell text even after somebody edits it.
_NUMBER_FORMATS = {"VARCHAR": "@", "DATE": "yyyy-mm-dd", "TIMESTAMP": "yyyy-mm-dd hh:mm:ss"}
_HOLDING_STDERR = threading.Lock()
_OTHER_FORMATS = "write .csv or .parquet"


def require_room(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise LimitError(
            f"{rows:,} rows are past Excel's limit of {MAX_ROWS:,}: {_OTHER_FORMATS}, "
            "or choose fewer with --limit or a filter"
        )
    if columns > MAX_COLUMNS:
        raise LimitError(f"{columns:,} columns are past Excel's limit of {MAX_COLUMNS:,}: {_OTHER_FORMATS}")


def write_workbook(cells: Path, path: Path, title: str) -> None:
    from rustpy_xlsxwriter import Format, write_worksheet

    with duckdb.connect() as connection:
        select = render(Dialect("duckdb"), "output/export/cells", file=escaped_path(cells))
        described = connection.sql(select.text)
        types = dict(zip(described.columns, map(str, described.types), strict=True))
        survey = render(
            Dialect("duckdb"),
            "output/export/cell_ranges",
            cells=select,
            is_text=[type_name == "VARCHAR" for type_name in types.values()],
        )
        [(rows, *found)] = connection.execute(survey.text).fetchall()
        ranges = dict(zip(types, found, strict=True))
        for name, (_, _, longest, row) in ranges.items():
            if longest > _LONGEST_TEXT:
                raise LimitError(
                    f"{name!r} in row {row:,} is past Excel's limit of {_LONGEST_TEXT:,} characters: "
                    f"{_OTHER_FORMATS}"
                )
        # Only a column whose least or greatest value must become text can have such values.
        mixed = [name for name, (*ends, _, _) in ranges.items() if any(_cell(end) is not end for end in ends)]
        formats = {
            name: _NUMBER_FORMATS[kind] for name, kind in types.items() if rows and kind in _NUMBER_FORMATS
        }
        with _as_os_errors():
            write_worksheet(
                # The library takes the headings from the first record.
                _records(connection.execute(select.text), list(types), mixed)
                if rows
                else [dict.fromkeys(types)],
                str(path),
                sheet_name=title,
                bold_headers=True,
                freeze_row=1,
                autofilter=True,
                column_widths=[_width(name, *ranges[name][:3]) for name in types],
                column_formats={name: Format().set_num_format(pattern) for name, pattern in formats.items()},
            )


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """On a full disk the library panics and prints Rust's report, so stderr is held back until it is done."""
    with _HOLDING_STDERR, tempfile.TemporaryFile() as held:
        stderr = os.dup(2)
        os.dup2(held.fileno(), 2)
        try:
            yield
        except BaseException as error:  # a panic is no Exception
            if not (code := re.search(r"(?:Os \{ code:|os error) (\d+)", str(error))):
                raise
            held.truncate(0)
            raise OSError(int(code[1]), os.strerror(int(code[1]))) from None
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
            held.seek(0)
            os.write(2, held.read())


def _records(
    cursor: duckdb.DuckDBPyConnection, names: list[str], mixed: Sequence[str]
) -> Iterator[dict[str, Any]]:
    while batch := cursor.fetchmany(_BATCH):
        for row in batch:
            record = dict(zip(names, row, strict=True))
            for name in mixed:
                record[name] = _cell(record[name])
            yield record


def _cell(value: Any) -> Any:
    """What Excel has no exact number or date for is written as text."""
    if isinstance(value, float) and not math.isfinite(value):
        return str(Decimal(value))  # which writes Infinity and NaN as the other formats do
    # A decimal with a fraction is an amount, and may be rounded. A whole number may be a key.
    if isinstance(value, int | Decimal) and abs(value) >= 10**_EXACT_DIGITS:
        return str(value)
    return str(value) if isinstance(value, date) and value.year < _FIRST_YEAR else value


def _width(name: str, least: object, greatest: object, longest_text: int) -> float:
    widest = max(longest_text, *(len(str(end)) for end in (least, greatest) if not isinstance(end, float)), 0)
    return min(max(_WIDTHS[0], len(name) + 4, widest + 2), _WIDTHS[1])
