"""Giving a file's text columns their types, however their numbers and dates are spelled."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.sources.files.dates import ORDERS, date_format
from sqlmine.sources.files.grid import Grid
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run

# In the order of the flags that sources/files/column_types returns; the first that fits is used.
_TYPES = ("BIGINT", "DOUBLE", "DATE", "TIMESTAMP")
_MOST_DATE_SPELLINGS = 50
# Fewer different numbers than this, beside a word, are categories: 2, 3, 4, 5more.
_FEWEST_MEASUREMENTS = 5
# Numbers that can be read in one way only.
_SURE_NUMBERS = {
    "point": re.compile(r"-?(\d+(,\d{3})*\.(\d{1,2}|\d{4,})|0\.\d+)"),
    "comma": re.compile(r"-?(\d+(\.\d{3})*,(\d{1,2}|\d{4,})|0,\d+)"),
}


class Use(Enum):
    """What a command does with a column, and so how much a doubt about its type matters."""

    IDENTIFIER = auto()  # always text
    CONDITION = auto()  # in --where, which fails by itself if it takes text for a number
    VALUE = auto()  # mined as a number or as a category, and either would look right


@dataclass(frozen=True)
class Spelling:
    """How to read a column: what sources/files/typed_cells takes."""

    type: str | None = None
    decimal: str | None = None
    formats: Sequence[str] = ()


@dataclass(frozen=True)
class _Numbers:
    """A row of sources/files/number_spellings."""

    rows: int
    numbers: int
    different: int
    fits_point: bool
    fits_comma: bool
    is_whole_by_point: bool
    is_whole_by_comma: bool
    has_codes: bool
    gaps: int
    units: int
    stray: str | None
    either_way: str | None
    only_point: str | None
    only_comma: str | None
    with_word: str | None


class Typist:
    def __init__(self, run: Run, cells: Table, grids: Sequence[Grid], options: SourceOptions) -> None:
        self._run = run
        self._cells = cells
        self._grids = grids
        self._options = options
        self._marks: set[str] | None = None
        # Why columns of --where that are mostly numbers stayed text.
        self.why_text: list[str] = []
        # The decimal mark or the order of day and month, for each column that showed one.
        self.spellings: dict[str, str] = {}

    def typed(self, uses: Mapping[str, Use], others: Sequence[str] = ()) -> Table:
        """Each column in the narrowest type that every one of its values has, and `others` as they are."""
        names = [name for name, use in uses.items() if use is not Use.IDENTIFIER]
        if not names:
            return self._cells
        spellings = dict.fromkeys([*uses, *others], Spelling())
        for place, fits, may_be_spelled in self._run.fetch(
            "sources/files/column_types", cells=self._cells, columns=list(map(Name, names))
        ):
            name = names[place - 1]
            use = uses[name]
            plain = next((kind for kind, fit in zip(_TYPES, fits, strict=True) if fit), None)
            if plain and not (plain == "DOUBLE" and self._may_group_by_points()):
                spellings[name] = Spelling(plain)
            elif may_be_spelled:
                spellings[name] = self._numbers(name, use) or self._dates(name, use) or Spelling()
        columns = [
            {
                "name": Name(name),
                "type": spelling.type and Sql(spelling.type),
                "decimal": spelling.decimal and {"is_comma": spelling.decimal == "comma"},
                "formats": list(map(Text, spelling.formats)),
            }
            for name, spelling in spellings.items()
        ]
        return self._run.view("sources/files/typed_cells", cells=self._cells, columns=columns)

    def _may_group_by_points(self) -> bool:
        if self._options.decimal:
            return self._options.decimal == "comma"
        return not all(grid.point_is_usual for grid in self._grids) or "comma" in self._marks_in_sample()

    def _marks_in_sample(self) -> set[str]:
        """The decimal marks that the first rows surely have, in any column."""
        if self._marks is None:
            cells = {cell for grid in self._grids for row in grid.sample for cell in row.cells}
            self._marks = {mark for mark, sure in _SURE_NUMBERS.items() if any(map(sure.fullmatch, cells))}
        return self._marks

    def _numbers(self, name: str, use: Use) -> Spelling | None:
        found = _Numbers(
            *self._run.fetch_one("sources/files/number_spellings", cells=self._cells, column=Name(name))
        )
        if found.has_codes or found.units > 1:
            return None
        if found.stray is not None or not found.numbers:
            if _are_few(found.rows - found.numbers, found.rows) and found.different >= _FEWEST_MEASUREMENTS:
                self._doubt(use, f"{self._cell(name, found.stray)} is not a number, as the rest of it is")
            elif found.with_word is not None:
                self._doubt(use, f"{self._cell(name, found.with_word)} has a unit beside its number")
            return None
        mark = self._decimal_mark(name, found)
        if mark is None:
            problem = self._cell(
                name, found.only_comma if self._options.decimal != "comma" else found.only_point
            )
            other = f"--decimal {self._options.decimal}" if self._options.decimal else repr(found.only_point)
            self._doubt(use, f"{problem} does not go with {other}")
            return None
        if mark == "comma" and not self._options.decimal and (found.only_comma or found.either_way):
            self._run.notes.append(f"Read {name!r} with a decimal comma; --decimal overrides that.")
        self._note_gaps(name, found.gaps)
        if self._options.decimal or found.either_way or found.only_point or found.only_comma:
            self.spellings[name] = mark
        is_whole = found.is_whole_by_comma if mark == "comma" else found.is_whole_by_point
        return Spelling("BIGINT" if is_whole else "DOUBLE", decimal=mark)

    def _decimal_mark(self, name: str, found: _Numbers) -> str | None:
        fitting = [mark for mark, fits in (("point", found.fits_point), ("comma", found.fits_comma)) if fits]
        if given := self._options.decimal:
            return given if given in fitting else None
        if len(fitting) < 2 or found.either_way is None:
            return fitting[0] if fitting else None
        marks = self._marks_in_sample()
        if len(marks) == 1:
            return next(iter(marks))
        if "," not in found.either_way and all(grid.point_is_usual for grid in self._grids):
            return "point"
        raise InputError(
            f"{self._cell(name, found.either_way)} may be a fraction or in the thousands: "
            "give --decimal point or --decimal comma"
        )

    def _dates(self, name: str, use: Use) -> Spelling | None:
        column = {"cells": self._cells, "column": Name(name)}
        examples = self._run.fetch("sources/files/date_spellings", **column, most=_MOST_DATE_SPELLINGS)
        given = self._options.date_order
        formats = {
            order: list(dict.fromkeys(filter(None, (date_format(example, order) for example, _ in examples))))
            for order in ([given] if given else ORDERS)
        }
        if not any(formats.values()):
            return None
        # %Y would take the 31 of 31/01/24 for a year.
        tried = [
            sorted(forms, key=lambda form: ("%y" not in form, form[:2] == "%Y")) for forms in formats.values()
        ]
        rows, gaps, either_way, failures, strays = self._run.fetch_one(
            "sources/files/date_fits", **column, orders=[list(map(Text, forms)) for forms in tried]
        )
        best = failures.index(min(failures))
        if failures[best]:
            if _are_few(failures[best], rows, share=2):
                self._doubt(Use.VALUE, f"{self._cell(name, strays[best])} is not a date like the rest of it")
            return None
        if not any(failures) and either_way is not None:
            raise InputError(
                f"{self._cell(name, either_way)} may have the day or the month first: "
                "give --date-order dmy or --date-order mdy"
            )
        if len(tried) == 2 and any(failures):
            first = "day" if list(formats)[best] == "dmy" else "month"
            self._run.notes.append(
                f"Read {name!r} as dates with the {first} first; --date-order overrides that."
            )
        self._note_gaps(name, gaps)
        if given or any(failures):
            self.spellings[name] = list(formats)[best]
        has_time = any("%M" in form for form in tried[best])
        return Spelling("TIMESTAMP" if has_time else "DATE", formats=tried[best])

    def _note_gaps(self, name: str, gaps: int) -> None:
        if gaps:
            self._run.notes.append(f"Cells of {name!r} such as NA or #N/A, taken as missing: {gaps:,}.")

    def _doubt(self, use: Use, problem: str) -> None:
        if use is Use.VALUE:
            raise InputError(f"{problem}: correct the file, or keep the column as text with --as-text")
        if use is Use.CONDITION:
            self.why_text.append(f"{problem}, so the column is text")

    def _cell(self, name: str, value: str | None) -> str:
        return located(self._grids, name, value)


def located(grids: Sequence[Grid], name: str, value: str | None) -> str:
    """A cell, for an error."""
    places = ((grid, grid.line_of(value or "")) for grid in grids)
    place = next((f" on line {line:,} of {grid.label}" for grid, line in places if line), "")
    return f"in column {name!r}, {value!r}{place}"


def _are_few(strays: int, rows: int, share: int = 10) -> bool:
    return strays < rows and strays <= max(1, rows // share)
