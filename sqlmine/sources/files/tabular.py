"""Tables in text files, workbooks and JSON as a source: read once as text, then typed."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Name, Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import ParsedColumn, Relation, name_key
from sqlmine.sources.files.appender import Appender
from sqlmine.sources.files.base import JSON, WORKBOOK, FileSource, kind_of
from sqlmine.sources.files.cells import Cells
from sqlmine.sources.files.copies import ColumnCopies
from sqlmine.sources.files.delimited import DelimitedTable
from sqlmine.sources.files.json_lines import JsonTable
from sqlmine.sources.files.table import FileTable
from sqlmine.sources.files.type_inference import TypeInference, Use
from sqlmine.sources.files.workbooks import sheets_of
from sqlmine.steps import Run


class TabularSource(FileSource):
    """Columns are matched by name across its files and sheets."""

    def open(self, run: Run) -> None:
        self._tables = [table for file in self.files for table in self._tables_of(run, file)]
        self.columns = []
        for table in self._tables:
            known = set(map(name_key, self.column_names))
            self.columns += [
                Column(name, Kind.TEXT, position in table.list_positions)
                for name, position in table.positions
                if name_key(name) not in known
            ]

    def _tables_of(self, run: Run, file: Path) -> Sequence[FileTable]:
        if kind_of(file) == WORKBOOK:
            return [sheet.as_table(run, self.options) for sheet in sheets_of(run, file, self.options)]
        return [(JsonTable if kind_of(file) == JSON else DelimitedTable)(run, file, self.options)]

    def likely_shape(self) -> str | None:
        return self._tables[0].likely_shape()

    def require_header(self) -> None:
        for table in self._tables if self.options.header_row is None else ():
            if table.header and table.header_looks_like_data():
                raise InputError(
                    f"line {table.header.line} of {table.label} looks like data, not like names of columns: "
                    "give --header-row 0 if there is no header, --shape baskets if each line is a basket, "
                    f"or --header-row {table.header.line} if it is the header"
                )

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        uses = dict.fromkeys(values, Use.VALUE) | dict.fromkeys(identifiers, Use.IDENTIFIER)
        has_keys = set(uses.values()) == {Use.IDENTIFIER}
        # --where sees these typed, and the run a copy as written: 1.1 and 1.10 are two segments.
        labels = [c for c in self.columns_in_where() if c in identifiers and c in self.labels]
        uses = self._with_conditions({c: use for c, use in uses.items() if c not in labels})
        cells = self._load(run, list(uses), self.missing, has_keys=has_keys)
        copies = ColumnCopies(cells, self.column_names)
        written = dict(zip(labels, copies.add_as_written(labels, self._kept_as_text()), strict=True))
        chosen = [(written.get(column, column.name), column) for column in [*identifiers, *values]]
        if codes := [c for c in labels if cells.fetch("sources/files/merged_numbers", c.name)[0][0]]:
            # Such a column is compared as text if --where can be: '1.10' is not '1.1'.
            with suppress(InputError):
                as_text = uses | dict.fromkeys(codes, Use.IDENTIFIER)
                return self._select(run, copies, as_text, chosen)
        return self._select(run, copies, uses, chosen)

    def select_all(self, run: Run, parsed: Sequence[ParsedColumn]) -> Relation:
        cells = self._load(run, self.columns, (), has_keys=False)
        copies = ColumnCopies(cells, self.column_names, self.missing)
        kept_as_text = self._kept_as_text()
        written = dict(zip(self.columns, copies.add_as_written(self.columns, kept_as_text), strict=True))
        read = []
        for each in parsed:
            name, is_all_numbers = copies.add_parsed(each)
            read.append((name, each.column))
            is_text = copies.by_name[written[each.column]].type is None
            if is_all_numbers and is_text and each.column not in kept_as_text:
                written[each.column] = name
        chosen = [(name, column) for column, name in written.items()]
        return self._select(run, copies, self._with_conditions({}), chosen + read)

    def _kept_as_text(self) -> set[Column]:
        named = {self.column(name, "--as-text") for name in self.options.as_text}
        return named | {column for column in self.columns if column.is_list}

    def _with_conditions(self, uses: dict[Column, Use]) -> dict[Column, Use]:
        uses = uses | {column: Use.CONDITION for column in self.columns_in_where() if column not in uses}
        kept_as_text = self._kept_as_text()
        return {column: Use.IDENTIFIER if column in kept_as_text else use for column, use in uses.items()}

    def _select(
        self, run: Run, copies: ColumnCopies, uses: dict[Column, Use], chosen: Sequence[tuple[str, Column]]
    ) -> Relation:
        """Each of `chosen` names a column of `uses` or a copy, and the source's column that it stands for."""
        cells = copies.beside(list(uses))
        inference = TypeInference(cells)
        typed = inference.typed({column.name: use for column, use in uses.items()}, list(copies.by_name))
        kinds = {column.name: column for column in run.engine.columns(typed)}
        try:
            relation = self._relation(run, typed, [kinds[name] for name, _ in chosen], store=False)
        except InputError as error:
            if all(table.header and not table.sample for table in self._tables):
                raise InputError(f"nothing to mine in {self.label}: it has no rows") from None
            as_keys = [
                f"{column.name!r} is read as text, as keys and items are: quote the value, or CAST the column"
                for column in self.columns_in_where()
                if uses[column] is Use.IDENTIFIER and "VARCHAR" in str(error)
            ]
            raise InputError("; ".join([*[*inference.why_text, *as_keys][:1], str(error)])) from None
        if self.options.where is not None:
            run.release(typed, cells.table, copies.cells.table)
        fields = [
            replace(field, column=replace(field.column, name=original.name))
            for field, (_, original) in zip(relation.fields, chosen, strict=True)
        ]
        return Relation(relation.table, fields, inference.formats)

    def _load(self, run: Run, columns: Sequence[Column], missing: Sequence[str], *, has_keys: bool) -> Cells:
        appender = Appender(run, "sources/files/cells")
        for table in self._tables:
            positions = _positions(table, columns)
            # A row with neither key nor item adds nothing, so the other columns need not be read.
            checked = positions if has_keys else range(1, table.width + 1)
            # A lone name may well be a value too.
            header = table.header if len(checked) > 1 else None
            add = partial(
                appender.add,
                columns=[
                    {"position": position, "name": Name(column.name), "is_list": column.is_list}
                    for column, position in zip(columns, positions, strict=True)
                ],
                missing=[Text(text.strip()) for text in missing],
                checked=None if isinstance(table, JsonTable) else list(checked),
                header=header and [Text(header.cell(position)) for position in checked],
            )
            table.read(run, add)
        return Cells(run, appender.table, self._tables, self.options)


def _positions(table: FileTable, columns: Sequence[Column]) -> list[int]:
    positions = {name_key(name): position for name, position in table.positions}
    occurrences = Counter(name_key(name) for name, _ in table.positions)
    for column in columns:
        if occurrences[name_key(column.name)] > 1:
            raise InputError(f"{table.label} has more than one column {column.name!r}: rename one")
        if name_key(column.name) not in positions:
            raise InputError(
                f"{table.label} has no column {column.name!r}, which the rest of the source has. "
                f"Columns: {listed([name for name, _ in table.positions])}"
            )
        if column.is_list != (positions[name_key(column.name)] in table.list_positions):
            raise InputError(f"{column.name!r} holds lists in some files only: see {table.label}")
    return [positions[name_key(column.name)] for column in columns]
