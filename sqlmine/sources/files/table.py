"""One table in a file: a text file with a header, a sheet, or JSON records."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

from sqlmine.core.errors import InputError, LimitError
from sqlmine.core.quoting import Sql
from sqlmine.sources.files.rows import Row, are_flags, find_header, require_no_units_row, share_a_cell
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run

MAX_COLUMNS = 10_000
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
_TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt(ergebnis)?|totale?|totaal|итого|合计|合計):?")


class FileTable(ABC):
    """`sample` is its first rows of data. `positions` has each column's name and its position, from 1."""

    label: str
    width: int
    positions: list[tuple[str, int]]
    header: Row | None = None
    sample: Sequence[Row] = ()
    list_positions: frozenset[int] = frozenset()
    # The columns whose type the file declares.
    text_positions: frozenset[int] = frozenset()
    number_positions: frozenset[int] = frozenset()
    # A row of blanks is a record, and not a gap in the layout.
    has_records = False
    # If its rows list only some of their cells: by position, the value of the others. See `read`.
    defaults: Mapping[int, str] | None = None
    implied_shape: str | None = None
    # Where a comma separates cells, or numbers are stored as such, 1.234 is not a thousand.
    point_is_usual = True

    @abstractmethod
    def read(self, run: Run, load: Callable[[Sql], None], positions: Collection[int]) -> None:
        """Call `load` with a SELECT of the rows of data as text: cell_1 to cell_`width`.

        Only those at `positions` are used. A table with `defaults` gives just these, and `listed_cells`.
        """

    def record_fields(self, run: Run, position: int) -> list[str]:
        """The names of the fields, if a column holds records or lists of them."""
        return []

    def add_field(self, position: int, field: str, name: str) -> None:
        raise InputError(f"{self.label} holds no records, and so no {name!r}")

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

    def _name_columns(self, run: Run, rows: Sequence[Row], options: SourceOptions) -> None:
        """Find the header among the first `rows`, none of them blank, and name the columns."""
        self.header = header = find_header(self.label, rows, options)
        first_line = header.line if header else 0
        self.sample = [r for r in rows if r.line > first_line and not (header and r.cells == header.cells)]
        if header and header is not rows[0] and options.header_row is None:
            run.notes.append(
                f"Took line {header.line} of {self.label} as the header, and skipped what is above it; "
                "--header-row overrides that."
            )
        require_no_units_row(self.label, self.sample if header else (), options)
        names = header or Row(0, [])
        self.width = _width(names, self.sample)
        require_few_columns(self.label, self.width)
        self.positions = [
            (names.cell(position) or f"column{position}", position)
            for position in range(1, self.width + 1)
            if names.cell(position) or any(row.cell(position) for row in self.sample)
        ]

    def names_like_data(self) -> list[str]:
        """The names in the header that are numbers, or are found again in their own column."""
        return [
            name
            for name, position in (self.positions if self.header else ())
            if _NUMBER.fullmatch(name) or any(row.cell(position) == name for row in self.sample)
        ]

    @cached_property
    def index_names(self) -> list[str]:
        """The columns of row labels, which pandas and R put first and leave without a name."""
        return [
            name
            for name, position in self.positions
            if self.header
            and not self.header.cell(position)
            and (position == 1 or self._counts_rows(position))
        ]

    def _counts_rows(self, position: int) -> bool:
        return all(row.cell(position) == str(number) for number, row in enumerate(self.sample))

    def likely_shape(self) -> str | None:
        if are_flags(self.sample):
            return "onehot"
        if self.width == 1:
            return "baskets"
        rows = [*filter(None, [self.header]), *self.sample]
        is_ragged = len({len(row.filled) for row in rows}) > 1
        return "baskets" if is_ragged and share_a_cell(rows[:1], rows[1:]) else None


def require_few_columns(label: str, count: int) -> None:
    if count > MAX_COLUMNS:
        raise LimitError(
            f"{label} has {count:,} columns, past the limit of {MAX_COLUMNS:,}: "
            "give a row per basket and item, or a basket per line with --shape baskets"
        )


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
