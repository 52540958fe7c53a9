"""The cells of a source's files, loaded as text: what type inference and copies both ask of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table
from sqlmine.sources.files.dates import date_format
from sqlmine.sources.files.table import FileTable
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run

AMBIGUOUS_NUMBER = "may be a fraction or in the thousands: give --decimal point or --decimal comma"
AMBIGUOUS_DATE = "may have the day or the month first: give --date-order dmy or --date-order mdy"


@dataclass(frozen=True)
class Cells:
    run: Run
    table: Table
    origins: Sequence[FileTable]
    options: SourceOptions

    @property
    def point_is_usual(self) -> bool:
        return all(origin.point_is_usual for origin in self.origins)

    def fetch(self, template: str, column: str, **values: object) -> Sequence[Any]:
        return self.run.fetch(template, cells=self.table, column=Name(column), **values)

    def fetch_each(self, template: str, columns: Sequence[str]) -> list[tuple[Any, ...]]:
        """The rows of a template that begins each with a column's position, with its name instead."""
        rows = self.run.fetch(template, cells=self.table, columns=list(map(Name, columns))) if columns else []
        return [(columns[position - 1], *rest) for position, *rest in rows]

    def date_formats(self, column: str, orders: Sequence[str], limit: int) -> dict[str, dict[str, str]]:
        """For each order of day and month, the format of each of the commonest layouts that is a date."""
        layouts = self.fetch("sources/files/date_layouts", column, limit=limit)
        return {
            order: {layout: found for example, layout in layouts if (found := date_format(example, order))}
            for order in orders
        }

    def problem(self, column: str, value: str | None, what: str) -> InputError:
        """An error that names a cell, with its line if that can be found."""
        lines = ((origin, origin.line_of(value or "")) for origin in self.origins)
        location = next((f" on line {line:,} of {origin.label}" for origin, line in lines if line), "")
        return InputError(f"in column {column!r}, {value!r}{location} {what}")
