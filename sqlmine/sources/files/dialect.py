"""How a text file separates and quotes its cells. Sniffers go wrong on titles and on baskets."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sqlmine.sources.files.base import format_of
from sqlmine.sources.files.grid import MOST_TITLE_ROWS, Row, has_named_columns
from sqlmine.sources.files.text import LONGEST_LINE
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run

# A quote after a letter or a digit, as in 12" pizza, opens nothing.
_QUOTED = re.compile(r'(?<!\w)"[^"]*"')


@dataclass(frozen=True)
class CsvDialect:
    delimiter: str
    quote: str = '"'
    escape: str = '"'

    @classmethod
    def of(cls, delimiter: str, lines: Sequence[str]) -> "CsvDialect":
        sample = "".join(lines).lstrip()
        # An apostrophe is plain text unless the header is quoted with it.
        quote = "'" if re.match(rf"'[^'\n]*'{re.escape(delimiter)} ?'", sample) else '"'
        escapes = [quote, "\\"] if "\\" + quote in sample else [quote]
        return max((cls(delimiter, quote, escape) for escape in escapes), key=lambda d: d._valid_lines(lines))

    def rows(self, lines: Sequence[str]) -> list[Row]:
        """Those that are not blank."""
        rows, line = [], 1
        with _long_fields():
            for last_line, cells in self._records(lines, strict=False):
                rows.append(Row.of(line, cells))
                line = last_line + 1
        return [row for row in rows if row.filled]

    def _valid_lines(self, lines: Sequence[str]) -> int:
        """How many come before the first misplaced quote."""
        valid = 0
        with _long_fields(), suppress(csv.Error):
            for last_line, _ in self._records(lines, strict=True):
                valid = last_line
        return valid

    def _records(self, lines: Sequence[str], *, strict: bool) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(
            lines,
            delimiter=self.delimiter,
            quotechar=self.quote,
            escapechar=None if self.escape == self.quote else self.escape,
            skipinitialspace=self.delimiter != " ",
            strict=strict,
        )
        return ((reader.line_num, cells) for cells in reader)


def delimiter_of(run: Run, path: Path, lines: Sequence[str], table: SourceOptions | None = None) -> str:
    """The one in most lines. A table's must first give the named columns, then most lines of equal width."""
    usual = "\t" if format_of(path) == ".tsv" else ","
    bare = [line for line in _QUOTED.sub('""', "".join(lines)).split("\n") if line.strip()]

    def fit(mark: str) -> tuple[int, ...]:
        counts = [line.strip().count(mark) for line in bare]
        frequency = sum(map(bool, counts)), sum(counts)
        if table is None:
            return frequency
        is_named = any(
            has_named_columns(row, table) for row in CsvDialect(mark).rows(lines[:MOST_TITLE_ROWS])
        )
        even = (len(list(same)) for count, same in groupby(line.count(mark) for line in bare) if count)
        return is_named, max(even, default=0), *frequency

    delimiter = max(usual + ",;\t|", key=fit)
    if delimiter != usual:
        run.notes.append(f"Split {path} at {delimiter!r}; --delimiter overrides that.")
    return delimiter


def without_sep_line(lines: Sequence[str]) -> tuple[str | None, list[str]]:
    """The delimiter that a first line such as `sep=;` gives to Excel, and the lines with that one empty."""
    declared = re.fullmatch(r'(?i)"?sep=([^"\n])"?[,;\s]*', lines[0])
    return (declared[1], ["\n", *lines[1:]]) if declared else (None, list(lines))


@contextmanager
def _long_fields() -> Iterator[None]:
    before = csv.field_size_limit(2 * LONGEST_LINE)
    try:
        yield
    finally:
        csv.field_size_limit(before)
