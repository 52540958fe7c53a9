"""CSV and its kin, as a table."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from sqlmine.core.errors import InputError, LimitError
from sqlmine.core.quoting import Sql, Text
from sqlmine.sources.files.dialect import CsvDialect, detect_delimiter, quote_error, without_sep_line
from sqlmine.sources.files.table import FileTable
from sqlmine.sources.files.text import TextFile
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run


class DelimitedTable(FileTable):
    def __init__(self, run: Run, path: Path, options: SourceOptions) -> None:
        self._file = file = TextFile(run, path, options.encoding)
        self.label = file.label
        self._options = options
        declared, lines = without_sep_line(file.head)
        given = options.delimiter or declared
        table = lines[max((options.header_row or 0) - 1, 0) :]
        delimiter = given or detect_delimiter(run, path, table, options.quote, options)
        self._dialect = dialect = CsvDialect.of(delimiter, table, options.quote)
        rows = dialect.rows(lines)
        if not rows:
            raise InputError(f"nothing to mine in {self.label}: the file is empty")
        self._name_columns(run, rows, options)
        ending = [row for line in file.last_lines() for row in dialect.rows([line])]
        self._require_no_total(ending[-1] if ending else None, options)
        self._skipped = (self.header or rows[0]).line - 1
        self.point_is_usual = dialect.delimiter != ";"
        if not given:
            self._require_one_delimiter(lines)

    def read(self, run: Run, load: Callable[[Sql], None], positions: Collection[int]) -> None:
        dialect = self._dialect
        layout = {
            "delimiter": Text(dialect.delimiter),
            "quote": Text(dialect.quote),
            "escape": Text(dialect.escape),
            "skipped": self._skipped,
            "has_header": self.header is not None,
            "width": self.width,
        }
        try:
            self._file.read(
                lambda reader: load(run.select("sources/files/delimited_rows", **reader, **layout)),
                self._skipped,
                filler=dialect.delimiter,
            )
        except LimitError:
            raise
        except InputError as error:
            if "unterminated quote" in str(error):
                raise quote_error(str(error), self._options) from None
            if "Expected Number of Columns" not in str(error):
                raise
            raise InputError(
                f"{error}. Correct that line, check --delimiter and --header-row, "
                "or use --shape baskets if each line is a basket"
            ) from None

    def line_of(self, value: str) -> int | None:
        lines = self._file.lines_with(value)
        return next(
            (n for n, line in lines if any(value in r.cells for r in self._dialect.rows([line]))), None
        )

    def _require_one_delimiter(self, lines: Sequence[str]) -> None:
        """`id;price, eur` above `1;2,50` splits as evenly at the comma as at the semicolon."""
        chosen = self._dialect.delimiter
        rows = [*filter(None, [self.header]), *self.sample]
        for other in ";\t" if chosen == "," and self.sample else "":
            counts = {re.sub(r'"[^"]*"', "", lines[row.line - 1]).strip().count(other) for row in rows}
            if len(counts) == 1 and counts != {0} and not re.search(r",\t", lines[rows[0].line - 1]):
                raise InputError(
                    f"every line of {self.label} splits at both {chosen!r} and {other!r}: give --delimiter"
                )
