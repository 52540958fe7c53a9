"""A section of a result, fitted to the width of a terminal."""

from collections.abc import Iterable

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from sqlmine.core.formatting import Listing
from sqlmine.output.isolation import unmarked
from sqlmine.output.presentation import Drawing
from sqlmine.output.sentences import Sentences

# Text that is wrapped any narrower is hard to read.
_NARROWEST_TEXT = 18
_GAP = 3


def laid_out(section: Listing | Drawing | Sentences, width: int) -> RenderableType:
    if isinstance(section, Drawing):
        return "\n".join(section.lines)
    if isinstance(section, Sentences):
        return _numbered(section)
    return _table(section) if _least_width(section) <= width else _blocks(section, width)


def _numbered(sentences: Sentences) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(overflow="fold")
    for entry in sentences.entries:
        grid.add_row(f"{entry.number}.", unmarked(entry.text))
    return grid


def _least_width(listing: Listing) -> int:
    headings, texts = [*listing.text_columns, *listing.number_columns], len(listing.text_columns)
    widths = [max(map(cell_len, column)) for column in zip(headings, *listing.rows, strict=True)]
    wrapped = [min(width, _NARROWEST_TEXT) for width in widths[:texts]]
    return sum(wrapped) + sum(widths[texts:]) + _GAP * (len(widths) - 1)


def _table(listing: Listing) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in listing.text_columns:
        table.add_column(column, overflow="fold")
    for column in listing.number_columns:
        table.add_column(column, justify="right", no_wrap=True)
    for row in listing.rows:
        table.add_row(*row)
    return table


def _blocks(listing: Listing, width: int) -> Table:
    """A block for each row: a line for each text, and then the numbers with their names."""
    texts = len(listing.text_columns)
    margin = min(max(map(cell_len, listing.text_columns), default=0), width // 3)
    grid = Table.grid(padding=(0, 2))
    grid.add_column(width=margin, overflow="fold", style="dim")
    grid.add_column(overflow="fold")
    for place, row in enumerate(listing.rows):
        if place:
            grid.add_row()
        for heading, text in zip(listing.text_columns, row[:texts], strict=True):
            grid.add_row(heading, Text(text))
        numbers = zip(listing.number_columns, row[texts:], strict=True)
        for line in _packed((f"{name} {number}" for name, number in numbers if number), width - margin - 4):
            grid.add_row("", line)
    return grid


def _packed(phrases: Iterable[str], width: int) -> list[str]:
    """Lines that break only between phrases."""
    lines: list[str] = []
    for phrase in phrases:
        if lines and cell_len(lines[-1]) + _GAP + cell_len(phrase) <= width:
            lines[-1] += " " * _GAP + phrase
        else:
            lines.append(phrase)
    return lines
