"""CSV and its kin. DuckDB's sniffer drops rows and retypes codes, so it is asked only for the dialect."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from sqlmine.errors import InputError, LimitError
from sqlmine.quoting import Sql, Text
from sqlmine.sources.base import SourceOptions
from sqlmine.sources.files import format_of, pattern_for, reading
from sqlmine.sources.grid import Grid, Row, require_few_columns
from sqlmine.sources.text import LONGEST_LINE, TextFile, scratch_file
from sqlmine.steps import Run

_USUAL_DELIMITERS = ",;\t|"
_SNIFFED_LINES = 200


@dataclass(frozen=True)
class CsvDialect:
    delimiter: str
    quote: str = '"'
    escape: str = '"'

    def rows(self, lines: Sequence[str]) -> list[Row]:
        """Those that are not blank."""
        escape = None if self.escape == self.quote else self.escape
        reader = csv.reader(
            lines,
            delimiter=self.delimiter,
            quotechar=self.quote,
            escapechar=escape,
            skipinitialspace=self.delimiter != " ",
        )
        rows, line = [], 1
        with _long_fields():
            for cells in reader:
                rows.append(Row.of(line, cells))
                line = reader.line_num + 1
        return [row for row in rows if row.filled]


class DelimitedGrid(Grid):
    def __init__(self, run: Run, path: Path, options: SourceOptions) -> None:
        self._file = file = TextFile(run, path, options.encoding)
        self.label = file.label
        declared, lines = without_sep_line(file.head)
        given = options.separator or declared
        self._dialect = dialect = _dialect_of(
            run, path, lines[max((options.header_row or 0) - 1, 0) :], given
        )
        rows = dialect.rows(lines)
        if not rows:
            raise InputError(f"nothing to mine in {self.label}: the file is empty")
        self._lay_out(run, rows, options)
        ending = [row for line in file.last_lines() for row in dialect.rows([line])]
        self._require_no_total(ending[-1] if ending else None, options)
        self._skipped = (self.header or rows[0]).line - 1
        self.point_is_usual = dialect.delimiter != ";"
        if not given:
            self._require_one_delimiter(lines)
            note_delimiter(run, path, dialect.delimiter)

    def read(self, run: Run, load: Callable[[Sql], None]) -> None:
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
                lambda reader: load(run.select("sources/delimited_rows", **reader, **layout)),
                self._skipped,
                filler=dialect.delimiter,
            )
        except InputError as error:
            if isinstance(error, LimitError) or "Expected Number of Columns" not in str(error):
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


def _dialect_of(run: Run, path: Path, lines: Sequence[str], delimiter: str | None) -> CsvDialect:
    filled = [line for line in lines if line.strip()][:_SNIFFED_LINES]
    sample = "".join(filled)
    marks = [delimiter] if delimiter else [mark for mark in _USUAL_DELIMITERS if mark in sample] or [","]
    # An apostrophe is plain text unless the header is quoted with it.
    quote = "'" if re.match(rf"'[^'\n]*'[{re.escape(''.join(marks))}] ?'", sample) else '"'
    if len(marks) == 1 and "\\" + quote not in sample:
        return CsvDialect(marks[0], quote, quote)
    # Sniffing would take long where reading is refused.
    require_few_columns(str(path), max(map(re.sub(r'"[^"]*"', "", filled[0]).count, marks)) + 1)
    # The sniffer goes by the first line, so a title must not be that.
    mark = delimiter or commonest_delimiter(path, filled)
    table = "".join(dropwhile(lambda line: mark not in line, filled)) or sample
    found, escape = _sniffed(run, str(path), table, delimiter)
    return CsvDialect(delimiter or found, quote, "\\" if escape == "\\" else quote)


def _sniffed(run: Run, label: str, sample: str, delimiter: str | None) -> tuple[str, str]:
    """On a connection of its own, since --show-sql could not replay a statement on a file that is gone."""
    import duckdb

    with reading(label), scratch_file() as path, duckdb.connect() as connection:
        path.write_text(sample, encoding="utf-8", newline="")
        select = run.select(
            "sources/csv_dialect",
            path=pattern_for(path),
            delimiter=delimiter and Text(delimiter),
            longest_line=path.stat().st_size + 1,
        )
        try:
            [(found, escape)] = connection.execute(select.text).fetchall()
        except duckdb.Error:
            raise InputError(f"cannot tell how {label} is separated and quoted: give --delimiter") from None
    return found, escape


def commonest_delimiter(path: Path, lines: Sequence[str]) -> str:
    """The one that is in most lines. A sniffer looks for an even number of fields, which baskets lack."""
    usual = "\t" + _USUAL_DELIMITERS if format_of(path) == ".tsv" else _USUAL_DELIMITERS
    bare = [re.sub(r'"[^"]*"', "", line).strip() for line in lines]
    return max(usual, key=lambda mark: (sum(mark in line for line in bare), "".join(bare).count(mark)))


def without_sep_line(lines: Sequence[str]) -> tuple[str | None, list[str]]:
    """The delimiter that a first line such as `sep=;` gives to Excel, and the lines with that one empty."""
    declared = re.fullmatch(r'(?i)"?sep=([^"\n])"?[,;\s]*', lines[0])
    return (declared[1], ["\n", *lines[1:]]) if declared else (None, list(lines))


def note_delimiter(run: Run, path: Path, delimiter: str) -> None:
    if delimiter != {".tsv": "\t", ".dat": " "}.get(format_of(path), ","):
        run.notes.append(f"Split {path} at {delimiter!r}; --delimiter overrides that.")


@contextmanager
def _long_fields() -> Iterator[None]:
    before = csv.field_size_limit(2 * LONGEST_LINE)
    try:
        yield
    finally:
        csv.field_size_limit(before)
