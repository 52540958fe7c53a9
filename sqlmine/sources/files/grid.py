"""Rows of cells, from a CSV file or a sheet: which row names the columns, and what shape the rest have."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from sqlmine.core.errors import InputError, LimitError
from sqlmine.core.quoting import Sql
from sqlmine.sources.base import folded
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run

MAX_COLUMNS = 10_000
MOST_TITLE_ROWS = 50
_PADDING = " \t\n\r\0\x1a\u202f\u3000\ufeff"
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
_FLAGS = {"0", "1", "0.0", "1.0", "true", "false", "t", "f", "yes", "no", "y", "n", "x", "?", ""}
_TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt(ergebnis)?|totale?|totaal|итого|合计|合計):?")
_HEADER_WORD = re.compile(
    r"(item|product|basket|transaction|order|invoice|receipt|customer|t?id)(s|\(s\))?[ _]?(id|no|name|\d+)?"
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @classmethod
    def of(cls, line: int, cells: Sequence[str | None]) -> "Row":
        return cls(
            line,
            [unicodedata.normalize("NFC", cell or "").replace("\xa0", " ").strip(_PADDING) for cell in cells],
        )

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, place: int) -> str:
        return self.cells[place - 1] if place <= len(self.cells) else ""


class Grid(ABC):
    """A table in a file. `sample` is its first rows of data, and `places` has the place of each column."""

    label: str
    width: int
    places: list[tuple[str, int]]
    header: Row | None = None
    sample: Sequence[Row] = ()
    list_places: frozenset[int] = frozenset()
    # Where a comma separates cells, or numbers are stored as such, 1.234 is not a thousand.
    point_is_usual = True

    @abstractmethod
    def read(self, run: Run, load: Callable[[Sql], None]) -> None:
        """Call `load` with a SELECT of the rows of data as text: cell_1 to cell_`width`."""

    def line_of(self, value: str) -> int | None:
        """Where a cell first holds `value`, if that can be told."""
        return next((row.line for row in self.sample if value in row.cells), None)

    def _require_no_total(self, last: Row | None, options: SourceOptions) -> None:
        """A row of sums would be one more basket or record, and the largest."""
        if not last or options.header_row is not None or len(last.cells) < 3:
            return
        word, *sums = last.filled
        if (
            _TOTAL.fullmatch(word)
            and word not in (options.where or "")
            and sums
            and not any(re.search(r"[^\W\d]", cell) for cell in sums)
            and not any(word in row.cells for row in self.sample[:-1])
        ):
            raise InputError(
                f"line {self.line_of(word) or last.line:,} of {self.label} looks like a row of totals: "
                f"delete it, leave {word!r} out with --where, or give --header-row to take it as data"
            )

    def _lay_out(self, run: Run, rows: Sequence[Row], options: SourceOptions) -> None:
        """Find the header among the first `rows`, none of them blank, and name the columns."""
        self.header = header = _header(self.label, rows, options)
        first_line = header.line if header else 0
        self.sample = [r for r in rows if r.line > first_line and not (header and r.cells == header.cells)]
        if header and header is not rows[0] and options.header_row is None:
            run.notes.append(
                f"Took line {header.line} of {self.label} as the header, and skipped what is above it; "
                "--header-row overrides that."
            )
        names = header or Row(0, [])
        self.width = _width(names, self.sample)
        require_few_columns(self.label, self.width)
        self.places = [
            (names.cell(place) or f"column{place}", place)
            for place in range(1, self.width + 1)
            if names.cell(place) or any(row.cell(place) for row in self.sample)
        ]

    def header_looks_like_data(self) -> bool:
        """Half of its names are numbers, or are found again in their own column."""
        if self.header is None:
            return False
        like_data = [
            name
            for name, place in self.places
            if _NUMBER.fullmatch(name) or any(row.cell(place) == name for row in self.sample)
        ]
        return len(like_data) * 2 >= len(self.places)

    def likely_shape(self) -> str | None:
        if _are_flags(self.sample):
            return "onehot"
        rows = [*filter(None, [self.header]), *self.sample]
        is_ragged = len({len(row.filled) for row in rows}) > 1
        return "baskets" if is_ragged and _recur(rows[:1], rows[1:]) else None


def require_few_columns(label: str, count: int) -> None:
    if count > MAX_COLUMNS:
        raise LimitError(
            f"{label} has {count:,} columns, past the limit of {MAX_COLUMNS:,}: "
            "give a row per basket and item, or a basket per line with --shape baskets"
        )


def require_only_baskets(label: str, rows: Sequence[Row]) -> None:
    """Refuse a header or a title, which would count as a basket, above `rows` that are not blank."""
    first, *rest = rows
    if len(rest) < 2:
        return
    fix = "--header-row 0 if it is a basket"
    if not _recur([first], rest):
        if len(first.cells) > 2 and _are_flags(rest) and not _are_flags([first]):
            raise InputError(f"{label} looks like a column per item: use --shape onehot, or {fix}")
        if any(_HEADER_WORD.fullmatch(folded(cell)) for cell in first.filled):
            raise InputError(
                f"line {first.line} of {label} looks like a header: use --shape long if a row is one item of "
                f"a basket, --header-row {first.line} to skip the line, or {fix}"
            )
    gaps = [place for place in range(1, len(rows)) if rows[place].line > rows[place - 1].line + 1]
    comments = list(takewhile(lambda row: re.match(r"# |```", row.cells[0]), rows))
    above = rows[: gaps[0]] if len(gaps) == 1 and gaps[0] * 3 < len(rows) and gaps[0] <= 5 else comments
    if above and not _recur(above, rows[len(above) :]):
        raise InputError(
            f"line {first.line} of {label} looks like a title: "
            f"give --header-row {above[-1].line} to skip it, or {fix}"
        )


def has_named_columns(row: Row, options: SourceOptions) -> bool:
    return set(map(folded, options.named_columns)) <= set(map(folded, row.cells))


def _header(label: str, rows: Sequence[Row], options: SourceOptions) -> Row | None:
    """The row that holds the columns that the options name; without any, the first that is no title."""
    if options.header_row == 0:
        return None
    if options.header_row is not None:
        for row in rows:
            if row.line == options.header_row:
                return row
        raise InputError(f"--header-row {options.header_row}: {label} has no names on that line")
    top = rows[:MOST_TITLE_ROWS]
    usual, _ = Counter(len(row.filled) for row in rows[-MOST_TITLE_ROWS:][::-1]).most_common(1)[0]
    untitled = [row for row in top if not _is_title(row, usual)]
    named = [row for row in untitled + list(top) if options.named_columns and has_named_columns(row, options)]
    return (named or untitled or top)[0]


def _is_title(row: Row, usual: int) -> bool:
    """A comment, or a lone cell or a label and its value above wider rows."""
    if row.cells[0].startswith("# ") and len(row.filled) != usual:
        return True
    is_lone = len(row.filled) == 1 and not (len(row.cells) == usual == 2 and row.cells[1])
    is_label = len(row.filled) == 2 and (usual > 3 or row.filled[0].endswith(":"))
    return usual > 1 and (is_lone or is_label)


def _width(header: Row, sample: Sequence[Row]) -> int:
    """The header's, unless it and the rows differ only by separators at their ends."""
    if not header.cells:
        return len(sample[0].cells)
    widths = {len(row.cells) for row in sample}
    if len(widths) == 1:
        [width] = widths
        shared = min(width, len(header.cells))
        if not any(any(row.cells[shared:]) for row in [header, *sample]):
            return width
    return len(header.cells)


def _recur(rows: Sequence[Row], others: Sequence[Row]) -> bool:
    cells = {cell for row in rows for cell in row.filled}
    return any(not cells.isdisjoint(row.cells) for row in others)


def _are_flags(rows: Sequence[Row]) -> bool:
    """Yes or no in every cell but the first, which may be an id."""
    cells = {cell.lower() for row in rows for cell in row.cells[1:]}
    return len(cells) > 1 and cells <= _FLAGS
