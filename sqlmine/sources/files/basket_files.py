"""A basket per line of a text file or per row of a sheet, and no header."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Relation
from sqlmine.sources.files.appender import Appender
from sqlmine.sources.files.base import WORKBOOK, FileSource, extension_of, kind_of
from sqlmine.sources.files.dialect import CsvDialect, detect_delimiter, without_sep_line
from sqlmine.sources.files.rows import Row, require_only_baskets
from sqlmine.sources.files.text import TextFile
from sqlmine.sources.files.workbooks import sheets_of
from sqlmine.steps import Run


class BasketFileSource(FileSource):
    implied_shape = "baskets"

    def open(self, run: Run) -> None:
        self.columns = [Column("items", Kind.TEXT, is_list=True)]

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        appender = Appender(run, "sources/files/baskets")
        for path in self.files:
            (self._add_sheets if kind_of(path) == WORKBOOK else self._add_lines)(run, path, appender)
        return self._relation(run, appender.table, self.columns, store=False)

    def _add_sheets(self, run: Run, path: Path, appender: Appender) -> None:
        for sheet in sheets_of(run, path, self.options):
            self._check(sheet.label, sheet.head)
            sheet.below(self.options.header_row or 0).read(run, partial(appender.add, width=sheet.width))

    def _add_lines(self, run: Run, path: Path, appender: Appender) -> None:
        file = TextFile(run, path, self.options.encoding)
        declared, lines = without_sep_line(file.head)
        skipped = max(self.options.header_row or 0, bool(declared))
        given = self.options.delimiter or declared
        spaced = extension_of(path) == ".dat" and not given
        delimiter = " " if spaced else given or detect_delimiter(run, path, lines[skipped:])
        self._check(file.label, CsvDialect(delimiter).rows(lines))
        layout = {
            "delimiter": Text(delimiter),
            "delimiter_pattern": Text(rf"\x{{{ord(delimiter):x}}}"),
            "spaced": spaced,
        }
        try:
            file.read(
                lambda reader: appender.add(
                    run.select("sources/files/basket_lines", **reader, **layout), width=None
                ),
                skipped,
            )
        except InputError as error:
            cause, found, start = str(error).partition("in the line ")
            number, _ = next(file.lines_with(start), (None, "")) if found else (None, "")
            if number is None:
                raise
            raise InputError(f"{cause}on line {number:,}: {start}") from None

    def _check(self, label: str, rows: Sequence[Row]) -> None:
        if rows and self.options.header_row is None:
            require_only_baskets(label, rows)
