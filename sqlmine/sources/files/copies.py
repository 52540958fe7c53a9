"""Copies of a file's text columns in which no cell's value depends on another cell."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Text
from sqlmine.engines.base import Column
from sqlmine.sources.base import ParsedColumn, name_key
from sqlmine.sources.files.cells import AMBIGUOUS_DATE, AMBIGUOUS_NUMBER, Cells
from sqlmine.sources.files.dates import ORDERS

_MAX_DATE_LAYOUTS = 100_000


@dataclass(frozen=True)
class _Copy:
    """`formats` are as in sources/files/_parsing.sql, the preferred one first."""

    source: Name
    type: Sql | None = None
    is_parsed: bool = False
    is_date: bool = False
    formats: Sequence[object] = ()


class ColumnCopies:
    def __init__(self, cells: Cells, taken: Sequence[str], missing: Sequence[str] = ()) -> None:
        """No copy gets a name in `taken`. `missing` is what `cells` still holds for missing values."""
        self.cells = cells
        self.by_name: dict[str, _Copy] = {}
        self._missing = [Text(text.strip()) for text in missing]
        names = set(map(name_key, taken))
        self._free_names = (name for number in count(1) if (name := f"copy_{number}") not in names)

    def add_as_written(self, columns: Sequence[Column], kept_as_text: Collection[Column]) -> list[str]:
        """A copy of each column, typed only if every value can then be written again as it was."""
        names = [column.name for column in columns if column not in kept_as_text]
        rows = self.cells.fetch_each("sources/files/lossless_types", names)
        types = {name: Sql(found) for name, found in rows if found}
        return [self._add(_Copy(Name(column.name), types.get(column.name))) for column in columns]

    def add_parsed(self, wanted: ParsedColumn) -> tuple[str, bool]:
        """A copy in the plain format, and whether it holds doubles and has lost no cell."""
        cells, name, is_date = self.cells, wanted.column.name, wanted.type in ("date", "timestamp")
        if wanted.column.is_list:
            raise InputError(f"column {name!r} holds lists, and the tree was learned on single values")
        if not is_date and wanted.type not in ("number", "decimal"):
            return self._add(_Copy(Name(name), is_parsed=True)), False
        given = cells.options.date_order if is_date else cells.options.decimal
        known = given or wanted.format
        formats = self._formats(name, is_date, known)
        [(ambiguous, with_comma, contrary, not_plain, invalid)] = cells.fetch(
            "sources/files/ambiguous_cells", name, missing=self._missing, formats=formats, is_date=is_date
        )
        point_is_usual = not is_date and not with_comma and cells.point_is_usual
        # Other cells may stop the run, but they never choose how this one is read.
        if ambiguous and not given and (contrary or not (known or point_is_usual)):
            raise cells.problem(
                name, with_comma or ambiguous, AMBIGUOUS_DATE if is_date else AMBIGUOUS_NUMBER
            )
        if invalid and not is_date:
            cells.run.notes.append(f"Cells of {name!r} that are not numbers, taken as missing: {invalid:,}.")
        double = Sql("DOUBLE") if wanted.type == "number" else None
        copy = _Copy(Name(name), double, True, is_date, formats if not_plain else ())
        return self._add(copy), double is not None and not invalid

    def _formats(self, name: str, is_date: bool, preferred: str | None) -> Sequence[object]:
        names = sorted(ORDERS if is_date else ("point", "comma"), key=lambda each: each != preferred)
        if not is_date:
            return [{"is_comma": mark == "comma"} for mark in names]
        return [
            {"by_layout": [(Text(layout), Text(text)) for layout, text in by_layout.items()]}
            for by_layout in self.cells.date_formats(name, names, _MAX_DATE_LAYOUTS).values()
        ]

    def _add(self, copy: _Copy) -> str:
        name = next(self._free_names)
        self.by_name[name] = copy
        return name

    def beside(self, columns: Sequence[Column]) -> Cells:
        """These columns as text, and the copies."""
        if not self.by_name:
            return self.cells
        view = self.cells.run.view(
            "sources/files/copied_cells",
            cells=self.cells.table,
            columns=[(Name(column.name), column.is_list) for column in columns],
            missing=self._missing,
            copies=[{"name": Name(name), **vars(copy)} for name, copy in self.by_name.items()],
        )
        return replace(self.cells, table=view)
