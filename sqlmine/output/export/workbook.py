"""An Excel workbook of one sheet. Text is written as text, so none of it can be a formula or a link."""

import math
from datetime import date, datetime
from decimal import Decimal
from itertools import chain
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
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # Not in a `with`, which would pack up the rows even after an error or Ctrl-C.
    book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
    with duckdb.connect() as connection:
        connection.execute(render(Dialect("duckdb"), "output/export/cells", file=escaped_path(cells)).text)
        _Sheet(book, title, [column[0] for column in connection.description]).fill(connection)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError that it wraps


class _Sheet:
    def __init__(self, book: Any, title: str, names: list[str]) -> None:
        self._sheet = book.add_worksheet(title)
        self._names = names
        self._bold = book.add_format({"bold": True})
        # The text format keeps a cell text even after somebody edits it.
        self._text = book.add_format({"num_format": "@"})
        self._dates = {
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }

    def fill(self, connection: duckdb.DuckDBPyConnection) -> None:
        sheet, first = self._sheet, connection.fetchmany(_BATCH)
        for position, name in enumerate(self._names):
            widest = max(
                (len(str(row[position])) for row in first if not isinstance(row[position], float)), default=0
            )
            sheet.set_column(position, position, min(max(_WIDTHS[0], len(name) + 4, widest + 2), _WIDTHS[1]))
            sheet.write_string(0, position, name, self._bold)
        number = 0
        rest = chain.from_iterable(iter(lambda: connection.fetchmany(_BATCH), []))
        for number, row in enumerate(chain(first, rest), 1):
            for position, value in enumerate(row):
                if value is not None:
                    self._write(number, position, value)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, number, len(self._names) - 1)

    def _write(self, row: int, position: int, value: Any) -> None:
        """What Excel has no exact number or date for is written as text."""
        kind = type(value)
        if kind is float:
            if math.isfinite(value):
                self._sheet.write_number(row, position, value)
                return
            value = Decimal(value)  # which writes Infinity and NaN as the other formats do
        elif kind is int or kind is Decimal:
            # A decimal with a fraction is an amount, and may be rounded. A whole number may be a key.
            if abs(value) < 10**_EXACT_DIGITS:
                self._sheet.write_number(row, position, value)
                return
        elif kind is bool:
            self._sheet.write_boolean(row, position, value)
            return
        elif kind in self._dates and value.year >= _FIRST_YEAR:
            self._sheet.write_datetime(row, position, value, self._dates[kind])
            return
        if self._sheet.write_string(row, position, str(value), self._text):
            raise LimitError(
                f"{self._names[position]!r} in row {row:,} is past Excel's limit of "
                f"{_LONGEST_TEXT:,} characters: {_OTHER_FORMATS}"
            )
