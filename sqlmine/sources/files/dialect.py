"""How a text file separates and quotes its cells. Sniffers fail on titles and on lines of baskets."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sqlmine.sources.files.base import extension_of
from sqlmine.sources.files.rows import MAX_TITLE_ROWS, Row, has_named_columns
from sqlmine.sources.files.text import MAX_LINE_SIZE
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
        if "\\" + quote not in sample:
            return cls(delimiter, quote, quote)
        # The backslash of "12\"" is an escape, and that of "C:\" is not.
        dialects = [cls(delimiter, quote, escape) for escape in (quote, "\\")]
        return max(dialects, key=lambda dialect: dialect._parse(lines, strict=True)[1])

    def rows(self, lines: Sequence[str]) -> list[Row]:
        """Those that are not blank."""
        return [row for row in self._parse(lines, strict=False)[0] if row.filled]

    def _parse(self, lines: Sequence[str], *, strict: bool) -> tuple[list[Row], int]:
        """The rows, and how many lines they fill. With `strict` they end at the first misplaced quote."""
        reader = csv.reader(
            lines,
            delimiter=self.delimiter,
            quotechar=self.quote,
            escapechar=None if self.escape == self.quote else self.escape,
            skipinitialspace=self.delimiter != " ",
            strict=strict,
        )
        rows, parsed_lines = [], 0
        earlier_limit = csv.field_size_limit(2 * MAX_LINE_SIZE)  # it holds for the whole process
        try:
            with suppress(csv.Error):
                for cells in reader:
                    rows.append(Row.of(parsed_lines + 1, cells))
                    parsed_lines = reader.line_num
        finally:
            csv.field_size_limit(earlier_limit)
        return rows, parsed_lines


def detect_delimiter(run: Run, path: Path, lines: Sequence[str], table: SourceOptions | None = None) -> str:
    """The one in most lines. A table's must first give the named columns, then most lines of equal width."""
    usual = "\t" if extension_of(path) == ".tsv" else ","
    unquoted = [line for line in _QUOTED.sub('""', "".join(lines)).split("\n") if line.strip()]

    def score(mark: str) -> tuple[int, ...]:
        counts = [line.strip().count(mark) for line in unquoted]
        frequency = sum(map(bool, counts)), sum(counts)
        if table is None:
            return frequency
        has_names = any(has_named_columns(r, table) for r in CsvDialect(mark).rows(lines[:MAX_TITLE_ROWS]))
        runs = (len(list(same)) for count, same in groupby(line.count(mark) for line in unquoted) if count)
        return has_names, max(runs, default=0), *frequency

    delimiter = max(usual + ",;\t|", key=score)
    if delimiter != usual:
        run.notes.append(f"Split {path} at {delimiter!r}; --delimiter overrides that.")
    return delimiter


def without_sep_line(lines: Sequence[str]) -> tuple[str | None, list[str]]:
    """The delimiter that a first line such as `sep=;` gives to Excel, and the lines with that one empty."""
    declared = re.fullmatch(r'(?i)"?sep=([^"\n])"?[,;\s]*', lines[0])
    return (declared[1], ["\n", *lines[1:]]) if declared else (None, list(lines))
