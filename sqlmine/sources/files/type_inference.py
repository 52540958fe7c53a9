"""Type inference: which text columns hold numbers or dates, and in what format."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.sources.files.cells import AMBIGUOUS_DATE, AMBIGUOUS_NUMBER, Cells
from sqlmine.sources.files.dates import ORDERS

_MAX_DATE_LAYOUTS = 50
_NUMBER_TYPES = (Sql("BIGINT"), Sql("DOUBLE"))
# Fewer distinct numbers than this, beside a word, are categories: 2, 3, 4, 5more.
_MIN_DISTINCT_NUMBERS = 5
_UNAMBIGUOUS_NUMBERS = {
    "point": re.compile(r"-?(\d+(,\d{3})*\.(\d{1,2}|\d{4,})|0\.\d+)"),
    "comma": re.compile(r"-?(\d+(\.\d{3})*,(\d{1,2}|\d{4,})|0,\d+)"),
}


class Use(Enum):
    """What a command does with a column, and so how much a wrong type would matter."""

    IDENTIFIER = auto()  # always text
    CONDITION = auto()  # in --where, which fails by itself if it takes text for a number
    VALUE = auto()  # mined as a number or as a category, and either would look right
    NUMBER = auto()  # --as-number or the file says that it holds numbers


@dataclass(frozen=True)
class _Conversion:
    """How sources/files/typed_cells converts a column. Without a type it stays text."""

    type: Sql | None = None
    decimal_comma: bool | None = None
    date_formats: Sequence[Text] = ()


@dataclass(frozen=True)
class _Numbers:
    """A row of sources/files/number_formats."""

    rows: int
    numbers: int
    distinct_numbers: int
    is_whole_by_point: bool
    is_whole_by_comma: bool
    has_codes: bool
    missing: int
    units: int
    invalid: str | None
    ambiguous: str | None
    only_point: str | None
    only_comma: str | None
    with_unit: str | None
    padded: str | None


class TypeInference:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._notes = cells.run.notes
        # Why columns of --where that are mostly numbers stayed text.
        self.why_text: list[str] = []
        # The decimal mark or the order of day and month, for each column that showed one.
        self.formats: dict[str, str] = {}
        # The columns that are text only because their numbers have leading zeros.
        self.padded_numbers: list[str] = []

    def typed(self, uses: Mapping[str, Use], others: Sequence[str] = ()) -> Table:
        """Each column in the narrowest type that every one of its values has, and `others` as they are."""
        cells = self._cells
        names = [name for name, use in uses.items() if use is not Use.IDENTIFIER]
        if not names:
            return cells.table
        conversions = dict.fromkeys([*uses, *others], _Conversion())
        for name, plain_type, has_digits in cells.fetch_each("sources/files/column_types", names):
            if plain_type and not (plain_type == "DOUBLE" and self._points_may_be_thousands()):
                conversions[name] = _Conversion(Sql(plain_type))
            elif has_digits:
                conversions[name] = self._numbers(name, uses[name]) or self._dates(name) or _Conversion()
        for name in names:
            if uses[name] is Use.NUMBER and conversions[name].type not in _NUMBER_TYPES:
                conversions[name] = self._as_doubles(name)
        columns = [{"name": Name(name), **vars(conversion)} for name, conversion in conversions.items()]
        return cells.run.view("sources/files/typed_cells", cells=cells.table, columns=columns)

    def _as_doubles(self, name: str) -> _Conversion:
        """For numbers that fit none of the usual formats, such as 1e-300."""
        invalid, _ = self._cells.run.fetch_one(
            "sources/not_numbers", source=self._cells.table, column=Name(name)
        )
        if invalid is not None:
            raise self._cells.problem(name, invalid, "is not a number")
        return _Conversion(Sql("DOUBLE"))

    def _points_may_be_thousands(self) -> bool:
        if given := self._cells.options.decimal:
            return given == "comma"
        return not self._cells.point_is_usual or "comma" in self._marks_in_sample

    @cached_property
    def _marks_in_sample(self) -> list[str]:
        """The decimal marks that the first rows surely have, in any column."""
        sample = {cell for origin in self._cells.origins for row in origin.sample for cell in row.cells}
        return [mark for mark, number in _UNAMBIGUOUS_NUMBERS.items() if any(map(number.fullmatch, sample))]

    def _numbers(self, name: str, use: Use) -> _Conversion | None:
        found = _Numbers(*self._cells.fetch("sources/files/number_formats", name)[0])
        given = self._cells.options.decimal
        if found.has_codes and use is Use.VALUE:
            self._note_leading_zeros(name, found)
        if found.has_codes or found.units > 1:
            return None
        if found.invalid is not None or not found.numbers:
            has_many_numbers = found.distinct_numbers >= _MIN_DISTINCT_NUMBERS
            if has_many_numbers and _are_few(found.rows - found.numbers, found.rows, one_in=10):
                self._reject(use, name, found.invalid, "is not a number, as the rest of it is")
            elif found.with_unit is not None:
                self._reject(use, name, found.with_unit, "has a unit beside its number")
            return None
        mark = given or self._decimal_mark(name, found)
        if contrary := found.only_point if mark == "comma" else found.only_comma:
            other = f"--decimal {given}" if given else repr(found.only_point)
            self._reject(use, name, contrary, f"does not go with {other}")
            return None
        if mark == "comma" and not given:
            self._notes.append(f"Read {name!r} with a decimal comma; --decimal overrides that.")
        self._note_missing(name, found.missing)
        if given or found.ambiguous or found.only_point or found.only_comma:
            self.formats[name] = mark
        is_whole = found.is_whole_by_comma if mark == "comma" else found.is_whole_by_point
        return _Conversion(Sql("BIGINT" if is_whole else "DOUBLE"), decimal_comma=mark == "comma")

    def _decimal_mark(self, name: str, found: _Numbers) -> str:
        """The column's own cells decide, then the other columns, then the separator."""
        if found.only_point or found.only_comma or not found.ambiguous:
            return "comma" if found.only_comma and not found.only_point else "point"
        if len(self._marks_in_sample) == 1:
            return self._marks_in_sample[0]
        if "," not in found.ambiguous and self._cells.point_is_usual:
            return "point"
        raise self._cells.problem(name, found.ambiguous, AMBIGUOUS_NUMBER)

    def _dates(self, name: str) -> _Conversion | None:
        given = self._cells.options.date_order
        orders = [given] if given else list(ORDERS)
        # Two-digit years come first, since %Y would take the 31 of 31/01/24 for a year.
        formats = [
            sorted(dict.fromkeys(by_layout.values()), key=lambda text: ("%y" not in text, text[:2] == "%Y"))
            for by_layout in self._cells.date_formats(name, orders, _MAX_DATE_LAYOUTS).values()
        ]
        if not any(formats):
            return None
        quoted = [list(map(Text, each)) for each in formats]
        [(rows, missing, ambiguous, failures, invalid)] = self._cells.fetch(
            "sources/files/date_formats", name, orders=quoted
        )
        best = failures.index(min(failures))
        if failures[best]:
            if _are_few(failures[best], rows, one_in=2):
                # Even in --where, since dates that stay text compare without an error.
                self._reject(Use.VALUE, name, invalid[best], "is not a date like the rest of it")
            return None
        if any(failures):
            first = "day" if orders[best] == "dmy" else "month"
            self._notes.append(f"Read {name!r} as dates with the {first} first; --date-order overrides that.")
        elif ambiguous is not None:
            raise self._cells.problem(name, ambiguous, AMBIGUOUS_DATE)
        self._note_missing(name, missing)
        if given or any(failures):
            self.formats[name] = orders[best]
        has_time = any("%M" in text for text in formats[best])
        return _Conversion(Sql("TIMESTAMP" if has_time else "DATE"), date_formats=quoted[best])

    def _note_leading_zeros(self, name: str, found: _Numbers) -> None:
        if found.padded is not None:
            self.padded_numbers.append(name)
            self._notes.append(
                f"Read {name!r} as text, since it holds {found.padded!r}. If it is a quantity and not "
                "a code, give --as-number."
                + suggestion(self._cells.options, as_number=[*self._cells.options.as_number, name])
            )

    def _note_missing(self, name: str, count: int) -> None:
        if count:
            self._notes.append(f"Cells of {name!r} such as NA or #N/A, taken as missing: {count:,}.")

    def _reject(self, use: Use, name: str, value: str | None, what: str) -> None:
        """One cell keeps its column from having a type."""
        problem = self._cells.problem(name, value, what)
        if use is Use.NUMBER:
            raise problem
        if use is Use.VALUE:
            raise InputError(f"{problem}: correct the file, or keep the column as text with --as-text")
        self.why_text.append(f"{problem}, so the column is text")


def _are_few(invalid: int, rows: int, one_in: int) -> bool:
    return invalid < rows and invalid <= max(1, rows // one_in)
