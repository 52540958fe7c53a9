"""The first rows of a text file or a sheet: which of them is a title, the header, or data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.sources.base import name_key, normalized
from sqlmine.sources.options import SourceOptions

MAX_TITLE_ROWS = 50
_FLAGS = {"0", "1", "0.0", "1.0", "true", "false", "t", "f", "yes", "no", "y", "n", "x", "?", ""}


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @classmethod
    def of(cls, line: int, cells: Sequence[str | None]) -> "Row":
        return cls(line, [normalized(cell or "") for cell in cells])

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, position: int) -> str:
        return self.cells[position - 1] if position <= len(self.cells) else ""


def has_named_columns(row: Row, options: SourceOptions) -> bool:
    return set(map(name_key, options.named_columns)) <= set(map(name_key, row.cells))


def find_header(label: str, rows: Sequence[Row], options: SourceOptions) -> Row | None:
    """The row that holds the columns that the options name; without any, the first that is no title."""
    if options.header_row == 0:
        return None
    if options.header_row is not None:
        for row in rows:
            if row.line == options.header_row:
                return row
        raise InputError(f"--header-row {options.header_row}: {label} has no names on that line")
    top = rows[:MAX_TITLE_ROWS]
    usual, _ = Counter(len(row.filled) for row in rows[-MAX_TITLE_ROWS:][::-1]).most_common(1)[0]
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


def share_a_cell(rows: Sequence[Row], others: Sequence[Row]) -> bool:
    cells = {cell for row in rows for cell in row.filled}
    return any(not cells.isdisjoint(row.cells) for row in others)


def are_flags(rows: Sequence[Row]) -> bool:
    """Yes or no in every cell but the first, which may be an id."""
    cells = {cell.lower() for row in rows for cell in row.cells[1:]}
    return len(cells) > 1 and cells <= _FLAGS


def require_no_units_row(label: str, below_header: Sequence[Row], options: SourceOptions) -> None:
    """Dashes and blanks right below the header would be one more basket or record."""
    if options.header_row is None and below_header:
        first = below_header[0]
        if set(first.filled) == {"-"} and len(first.filled) < len(first.cells):
            raise InputError(
                f"line {first.line} of {label} looks like a row of units: "
                "delete it, or give --header-row to take it as data"
            )
