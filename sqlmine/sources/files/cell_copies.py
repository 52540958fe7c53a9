"""Copies of a file's text columns in which no cell's value depends on another cell."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.engines.base import Column
from sqlmine.sources.base import Parsed, folded
from sqlmine.sources.files.cell_types import located
from sqlmine.sources.files.dates import ORDERS, date_format
from sqlmine.sources.files.grid import Grid
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run

# The first type that gives every value back as it is written is used. The patterns spare most casts.
_LOSSLESS = {
    "BIGINT": r"-?\d+",
    "DOUBLE": r"-?\d+\.\d+",
    "DATE": r"\d{4}-\d\d-\d\d",
    "TIMESTAMP": r"\d{4}-\d\d-\d\d [\d:.]+",
}
_MOST_LAYOUTS = 100_000
# For each way of spelling: its option, and the doubt that the option settles.
_NUMBERS = ("--decimal", "may be a fraction or in the thousands")
_DATES = ("--date-order", "may have the day or the month first")


@dataclass(frozen=True)
class _Copy:
    """`ways` are as in sources/files/_parsing.sql, the preferred one first."""

    source: str
    type: str | None = None
    is_parsed: bool = False
    is_date: bool = False
    ways: Sequence[dict[str, object]] = ()


class Copier:
    def __init__(
        self,
        run: Run,
        cells: Table,
        grids: Sequence[Grid],
        options: SourceOptions,
        taken: Sequence[str],
        missing: Sequence[str] = (),
    ) -> None:
        """No copy gets a name in `taken`. `missing` is what `cells` still holds for missing values."""
        self.cells = cells
        self._run = run
        self._grids = grids
        self._options = options
        self._missing = [Text(text.strip()) for text in missing]
        self._copies: dict[str, _Copy] = {}
        names = set(map(folded, taken))
        self._free_names = (name for number in count(1) if (name := f"copy_{number}") not in names)

    @property
    def names(self) -> list[str]:
        return list(self._copies)

    def is_text(self, name: str) -> bool:
        return self._copies[name].type is None

    def as_written(self, columns: Sequence[Column], kept_as_text: Collection[Column]) -> list[str]:
        """A copy of each column, typed only if that changes the spelling of no value."""
        names = [column.name for column in columns if column not in kept_as_text]
        types: dict[str, str | None] = {}
        if names:
            tried = [(Sql(kind), Text(pattern)) for kind, pattern in _LOSSLESS.items()]
            for place, fits in self._run.fetch(
                "sources/files/lossless_types", cells=self.cells, columns=list(map(Name, names)), types=tried
            ):
                types[names[place - 1]] = next(
                    (k for k, fit in zip(_LOSSLESS, fits, strict=True) if fit), None
                )
        return [self._add(_Copy(column.name, types.get(column.name))) for column in columns]

    def merged_as_numbers(self, columns: Sequence[Column]) -> list[Column]:
        return [
            column
            for column in columns
            if self._run.fetch_one(
                "sources/files/merged_numbers", cells=self.cells, column=Name(column.name)
            )[0]
        ]

    def parsed(self, wanted: Parsed) -> tuple[str, bool]:
        """A copy in plain spelling, and whether it holds doubles and has lost no cell."""
        name, is_date = wanted.column.name, wanted.reading in ("date", "timestamp")
        if wanted.column.is_list:
            raise InputError(f"column {name!r} holds lists, and the tree was learned on single values")
        if not is_date and wanted.reading not in ("number", "decimal"):
            return self._add(_Copy(name, is_parsed=True)), False
        given = self._options.date_order if is_date else self._options.decimal
        known = given or wanted.spelling
        by_name = (
            self._date_orders(name)
            if is_date
            else {m: {"is_comma": m == "comma"} for m in ("point", "comma")}
        )
        ways: list[dict[str, object]] = [
            dict(by_name[way]) for way in sorted(by_name, key=lambda way: way != known)
        ]
        either_way, with_comma, contrary, unusual, strays = self._run.fetch_one(
            "sources/files/cell_doubts",
            cells=self.cells,
            column=Name(name),
            missing=self._missing,
            ways=ways,
            is_date=is_date,
        )
        point_is_usual = not is_date and not with_comma and all(grid.point_is_usual for grid in self._grids)
        # Other cells may stop the run, but they never choose how this one is read.
        if either_way and not given and (contrary or not (known or point_is_usual)):
            option, doubt = _DATES if is_date else _NUMBERS
            choices = " or ".join(f"{option} {way}" for way in by_name)
            raise InputError(
                f"{located(self._grids, name, with_comma or either_way)} {doubt}: give {choices}"
            )
        if strays and not is_date:
            self._run.notes.append(f"Cells of {name!r} that are not numbers, taken as missing: {strays:,}.")
        is_double = wanted.reading == "number"
        copy = _Copy(name, "DOUBLE" if is_double else None, True, is_date, ways if unusual else ())
        return self._add(copy), is_double and not strays

    def _date_orders(self, name: str) -> dict[str, dict[str, object]]:
        layouts = self._run.fetch(
            "sources/files/date_spellings", cells=self.cells, column=Name(name), most=_MOST_LAYOUTS
        )
        return {
            order: {
                "formats": [
                    (Text(layout), Text(form))
                    for example, layout in layouts
                    if (form := date_format(example, order))
                ]
            }
            for order in ORDERS
        }

    def _add(self, copy: _Copy) -> str:
        name = next(self._free_names)
        self._copies[name] = copy
        return name

    def beside(self, columns: Sequence[Column]) -> Table:
        """These columns as text, and the copies."""
        if not self._copies:
            return self.cells
        copies = [
            vars(copy)
            | {"name": Name(name), "source": Name(copy.source), "type": copy.type and Sql(copy.type)}
            for name, copy in self._copies.items()
        ]
        described = [(Name(column.name), column.is_list) for column in columns]
        return self._run.view(
            "sources/files/copied_cells",
            cells=self.cells,
            columns=described,
            missing=self._missing,
            copies=copies,
        )
