"""Tables in text files and workbooks: read once as text, then typed."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Parsed, Relation, folded
from sqlmine.sources.files.base import JSON_FORMATS, WORKBOOK_FORMATS, FileSource, format_of
from sqlmine.sources.files.cell_copies import Copier
from sqlmine.sources.files.cell_types import Typist, Use
from sqlmine.sources.files.delimited import DelimitedGrid
from sqlmine.sources.files.grid import Grid
from sqlmine.sources.files.json_lines import JsonGrid
from sqlmine.sources.files.workbooks import sheets_of
from sqlmine.steps import Run


class Pile:
    """The rows of several SELECTs in one scratch table, in the order in which they are added."""

    def __init__(self, run: Run, template: str) -> None:
        self._run = run
        self._template = template
        self._is_started = False
        self.table = run.scratch(template)

    def add(self, rows: Sql, **values: object) -> None:
        select = self._run.select(self._template, rows=rows, **values)
        if self._is_started:
            self._run.engine.insert(self.table, select)
        else:
            self._run.engine.create_scratch(self.table, select)
            self._is_started = True


class CellSource(FileSource):
    """Columns are matched by name across its files and sheets."""

    def open(self, run: Run) -> None:
        self._grids = [grid for file in self.files for grid in self._grids_of(run, file)]
        first = self._grids[0]
        self.columns = [Column(name, Kind.TEXT, place in first.list_places) for name, place in first.places]
        known = {folded(name) for name in self.column_names}
        for grid in self._grids[1:]:
            added = [(name, place) for name, place in grid.places if folded(name) not in known]
            self.columns += [Column(name, Kind.TEXT, place in grid.list_places) for name, place in added]
            known |= {folded(name) for name, _ in added}

    def _grids_of(self, run: Run, file: Path) -> Sequence[Grid]:
        if format_of(file) in WORKBOOK_FORMATS:
            return [sheet.as_table(run, self.options) for sheet in sheets_of(run, file, self.options)]
        return [(JsonGrid if format_of(file) in JSON_FORMATS else DelimitedGrid)(run, file, self.options)]

    def likely_shape(self) -> str | None:
        return self._grids[0].likely_shape()

    def require_header(self) -> None:
        for grid in self._grids if self.options.header_row is None else ():
            if grid.header and grid.header_looks_like_data():
                raise InputError(
                    f"line {grid.header.line} of {grid.label} looks like data, not like names of columns: "
                    "give --header-row 0 if there is no header, --shape baskets if each line is a basket, "
                    f"or --header-row {grid.header.line} if it is the header"
                )

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        uses = dict.fromkeys(values, Use.VALUE) | dict.fromkeys(identifiers, Use.IDENTIFIER)
        has_keys = set(uses.values()) == {Use.IDENTIFIER}
        # --where sees these typed, and the run a copy as written: 1.1 and 1.10 are two segments.
        labels = [c for c in self.columns_in_where() if c in identifiers and c in self.labels]
        uses = self._with_conditions({c: use for c, use in uses.items() if c not in labels})
        cells = self._cells(run, list(uses), self.missing, has_keys=has_keys)
        copier = Copier(run, cells, self._grids, self.options, self.column_names)
        copies = dict(zip(labels, copier.as_written(labels, self._kept_as_text()), strict=True))
        chosen = [copies.get(column, column.name) for column in [*identifiers, *values]]
        if codes := copier.merged_as_numbers(labels):
            # Such a column is compared as text if --where can be: '1.10' is not '1.1'.
            with suppress(InputError):
                as_text = uses | dict.fromkeys(codes, Use.IDENTIFIER)
                return self._select(run, copier, as_text, chosen, [*identifiers, *values])
        return self._select(run, copier, uses, chosen, [*identifiers, *values])

    def select_all(self, run: Run, parsed: Sequence[Parsed]) -> Relation:
        cells = self._cells(run, self.columns, (), has_keys=False)
        copier = Copier(run, cells, self._grids, self.options, self.column_names, self.missing)
        kept_as_text = self._kept_as_text()
        written = dict(zip(self.columns, copier.as_written(self.columns, kept_as_text), strict=True))
        read = []
        for each in parsed:
            name, is_all_numbers = copier.parsed(each)
            read.append(name)
            if is_all_numbers and each.column not in kept_as_text and copier.is_text(written[each.column]):
                written[each.column] = name
        columns = [*self.columns, *(each.column for each in parsed)]
        return self._select(run, copier, self._with_conditions({}), [*written.values(), *read], columns)

    def _kept_as_text(self) -> set[Column]:
        named = {self.column(name, "--as-text") for name in self.options.as_text}
        return named | {column for column in self.columns if column.is_list}

    def _with_conditions(self, uses: dict[Column, Use]) -> dict[Column, Use]:
        uses = uses | {column: Use.CONDITION for column in self.columns_in_where() if column not in uses}
        kept_as_text = self._kept_as_text()
        return {column: Use.IDENTIFIER if column in kept_as_text else use for column, use in uses.items()}

    def _select(
        self,
        run: Run,
        copier: Copier,
        uses: dict[Column, Use],
        chosen: Sequence[str],
        originals: Sequence[Column],
    ) -> Relation:
        """`chosen` names columns of `uses` or copies. Each field is called after one of `originals`."""
        cells = copier.beside(list(uses))
        typist = Typist(run, cells, self._grids, self.options)
        typed = typist.typed({column.name: use for column, use in uses.items()}, copier.names)
        kinds = {column.name: column for column in run.engine.columns(typed)}
        try:
            relation = self._filtered(run, typed, [kinds[name] for name in chosen], store=False)
        except InputError as error:
            if all(grid.header and not grid.sample for grid in self._grids):
                raise InputError(f"nothing to mine in {self.label}: it has no rows") from None
            as_keys = [
                f"{column.name!r} is read as text, as keys and items are: quote the value, or CAST the column"
                for column in self.columns_in_where()
                if uses[column] is Use.IDENTIFIER and "VARCHAR" in str(error)
            ]
            raise InputError("; ".join([*[*typist.why_text, *as_keys][:1], str(error)])) from None
        if self.options.where is not None:
            run.release(typed, cells, copier.cells)
        fields = [
            replace(field, column=replace(field.column, name=original.name))
            for field, original in zip(relation.fields, originals, strict=True)
        ]
        return Relation(relation.table, fields, typist.spellings)

    def _cells(self, run: Run, columns: Sequence[Column], missing: Sequence[str], *, has_keys: bool) -> Table:
        pile = Pile(run, "sources/files/cells")
        for grid in self._grids:
            places = _places(grid, columns)
            # A row with neither key nor item adds nothing, so the other columns need not be read.
            telling = places if has_keys else range(1, grid.width + 1)
            # A lone name may well be a value too.
            header = grid.header if len(telling) > 1 else None
            add = partial(
                pile.add,
                columns=[
                    {"place": place, "name": Name(column.name), "is_list": column.is_list}
                    for column, place in zip(columns, places, strict=True)
                ],
                missing=[Text(text.strip()) for text in missing],
                telling=None if isinstance(grid, JsonGrid) else list(telling),
                header=header and [Text(header.cell(place)) for place in telling],
            )
            grid.read(run, add)
        return pile.table


def _places(grid: Grid, columns: Sequence[Column]) -> list[int]:
    places = {folded(name): place for name, place in grid.places}
    occurrences = Counter(folded(name) for name, _ in grid.places)
    for column in columns:
        if occurrences[folded(column.name)] > 1:
            raise InputError(f"{grid.label} has more than one column {column.name!r}: rename one")
        if folded(column.name) not in places:
            raise InputError(
                f"{grid.label} has no column {column.name!r}, which the rest of the source has. "
                f"Columns: {listed([name for name, _ in grid.places])}"
            )
        if column.is_list != (places[folded(column.name)] in grid.list_places):
            raise InputError(f"{column.name!r} holds lists in only a part of the source: see {grid.label}")
    return [places[folded(column.name)] for column in columns]
