"""How a text file separates and quotes its cells. Sniffers fail on titles and on lines of baskets."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import InputError
from sqlmine.sources.files.base import extension_of
from sqlmine.sources.files.rows import MAX_TITLE_ROWS, Row, has_named_columns
from sqlmine.sources.files.text import MAX_LINE_SIZE
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run


@dataclass(frozen=True)
class CsvDialect:
    """`quote` is empty if nothing is quoted."""

    delimiter: str
    quote: str = '"'
    escape: str = '"'

    @classmethod
    def of(cls, delimiter: str, lines: Sequence[str], quote: str | None) -> "CsvDialect":
        sample = "".join(lines).lstrip()
        if quote is None:
            # An apostrophe is plain text unless the header is quoted with it.
            quote = "'" if re.match(rf"'[^'\n]*'{re.escape(delimiter)} ?'", sample) else '"'
        if not quote or "\\" + quote not in sample:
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
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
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


def detect_delimiter(
    run: Run, path: Path, lines: Sequence[str], quote: str | None, table: SourceOptions | None = None
) -> str:
    """The one in most lines. A table's must first give the named columns, then most lines of equal width."""
    usual = "\t" if extension_of(path) == ".tsv" else ","
    quote, text = '"' if quote is None else quote, "".join(lines)
    if escaped := re.escape(quote):
        # A quote after a letter or a digit, as in 12" pizza, opens nothing.
        text = re.sub(rf"(?<!\w){escaped}[^{escaped}]*{escaped}", '""', text)
    unquoted = [line for line in text.split("\n") if line.strip()]

    def score(mark: str) -> tuple[int, ...]:
        counts = [line.strip().count(mark) for line in unquoted]
        frequency = sum(map(bool, counts)), sum(counts)
        if table is None:
            return frequency
        top = CsvDialect(mark, quote, quote).rows(lines[:MAX_TITLE_ROWS])
        has_names = any(has_named_columns(row, table) for row in top)
        runs = (len(list(same)) for count, same in groupby(line.count(mark) for line in unquoted) if count)
        return has_names, max(runs, default=0), *frequency

    delimiter = max((mark for mark in usual + ",;\t|" if mark != quote), key=score)
    if delimiter != usual:
        run.notes.append(f"Split {path} at {delimiter!r}; --delimiter overrides that.")
    return delimiter


def without_sep_line(lines: Sequence[str]) -> tuple[str | None, list[str]]:
    """The delimiter that a first line such as `sep=;` gives to Excel, and the lines with that one empty."""
    declared = re.fullmatch(r'(?i)"?sep=([^"\n])"?[,;\s]*', lines[0])
    return (declared[1], ["\n", *lines[1:]]) if declared else (None, list(lines))


def quote_error(problem: str, options: SourceOptions) -> InputError:
    return InputError(
        f"{problem.rstrip('.')}. If quotes are plain text in this file, give --quote none."
        + suggestion(options, quote="none")
    )
