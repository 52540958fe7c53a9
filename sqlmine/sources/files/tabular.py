"""Tables in text files, workbooks, JSON and ARFF as a source: read once as text, then typed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from itertools import chain
from pathlib import Path

from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Matrix, ParsedColumn, Relation, cell_fields, name_key
from sqlmine.sources.files.base import ARFF, JSON, WORKBOOK, FileSource, kind_of
from sqlmine.sources.files.blanks import suggest_fill_down
from sqlmine.sources.files.cells import Cells
from sqlmine.sources.files.copies import ColumnCopies
from sqlmine.sources.files.declarations import Declarations, declarations_of
from sqlmine.sources.files.delimited import DelimitedTable
from sqlmine.sources.files.json_lines import JsonTable
from sqlmine.sources.files.loading import MATRIX_CELLS, Loader, positions_in
from sqlmine.sources.files.table import FileTable
from sqlmine.sources.files.type_inference import TypeInference, Use
from sqlmine.sources.files.workbooks import sheets_of
from sqlmine.sources.typed import field_among
from sqlmine.steps import Run


class TabularSource(FileSource):
    """Columns are matched by name across its files and sheets."""

    def open(self, run: Run) -> None:
        self._tables = [table for file in self.files for table in self._tables_of(run, file)]
        self._gather_columns()
        if not self.options.has_item_column:
            self.implied_shape = self._tables[0].implied_shape or self.implied_shape

    def _tables_of(self, run: Run, file: Path) -> Sequence[FileTable]:
        if kind_of(file) == WORKBOOK:
            return [sheet.as_table(run, self.options) for sheet in sheets_of(run, file, self.options)]
        if kind_of(file) == ARFF:
            # Here, so that other runs need not load its parser.
            from sqlmine.sources.files.arff import ArffTable

            return [ArffTable(run, file, self.options)]
        return [(JsonTable if kind_of(file) == JSON else DelimitedTable)(run, file, self.options)]

    def _gather_columns(self) -> None:
        self.columns = []
        for table in self._tables:
            known = set(map(name_key, self.column_names))
            self.columns += [
                Column(name, Kind.TEXT, position in table.list_positions)
                for name, position in table.positions
                if name_key(name) not in known
            ]

    def likely_shape(self) -> str | None:
        return self._tables[0].likely_shape()

    def column(self, wanted: str, option: str) -> Column:
        try:
            return super().column(wanted, option)
        except InputError:
            table = self._tables[0]
            is_absent = not get_close_matches(name_key(wanted), map(name_key, self.column_names), cutoff=0.8)
            if not (is_absent and table.header and self.options.header_row is None and _lacks_header(table)):
                raise
        raise InputError(
            f"{option}: {self.label} has no column {wanted!r}, and its line {table.header.line} looks like "
            f"data: {listed(table.header.cells)}. If there is no header, give --header-row 0, and call the "
            "columns column1, column2 and so on"
        )

    def require_header(self) -> None:
        for table in self._tables if self.options.header_row is None else ():
            if table.header and _lacks_header(table, one_in=2):
                raise InputError(
                    f"line {table.header.line} of {table.label} looks like data, not like names of columns: "
                    "give --header-row 0 if there is no header, --shape baskets if each line is a basket, "
                    f"or --header-row {table.header.line} if it is the header"
                )

    def _is_index(self, column: Column) -> bool:
        return column.name in self._tables[0].index_names or super()._is_index(column)

    def record_fields(self, run: Run, column: Column) -> list[str]:
        fields = (t.record_fields(run, positions_in(t, [column])[0]) for t in self._tables)
        return list(dict.fromkeys(chain.from_iterable(fields)))

    def add_field(self, run: Run, column: Column, field: str, name: str) -> None:
        if not (known := self.record_fields(run, column)):
            super().add_field(run, column, field, name)
        for table in self._tables:
            table.add_field(positions_in(table, [column])[0], field_among(known, field, column), name)
        self._gather_columns()

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        return self._select_with(run, identifiers, values, None)

    def select_cells(
        self, run: Run, matrix: Matrix, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()
    ) -> Relation | None:
        if any(column.is_list or column in self._declared.filled for column in matrix.columns):
            return None
        rows = self._select_with(run, identifiers, values, matrix)
        *fields, lists = rows.fields
        view = run.view(
            "sources/files/matrix_cells",
            rows=run.step("core/union_all", tables=[rows.table]),  # a view has no row ids
            columns=[field.alias for field in fields],
            cells=lists.alias,
            names=[Text(column.name) for column in matrix.columns],
            as_written=matrix.as_written,
        )
        return Relation(view, [*fields, *cell_fields(Kind.TEXT)])

    def _select_with(
        self, run: Run, identifiers: Sequence[Column], values: Sequence[Column], matrix: Matrix | None
    ) -> Relation:
        """With a `matrix`, the last field is MATRIX_CELLS."""
        uses = dict.fromkeys(values, Use.VALUE) | dict.fromkeys(identifiers, Use.IDENTIFIER)
        has_keys = set(uses.values()) == {Use.IDENTIFIER} and not matrix
        # --where sees these typed, and the run a copy as written: 1.1 and 1.10 are two segments.
        labels = [c for c in self.columns_in_where() if c in identifiers and c in self.labels]
        labels = [column for column in labels if column not in self._declared.numbers]
        uses = self._with_conditions({c: use for c, use in uses.items() if c not in labels})
        cells = self._load(run, list(uses), self.missing, matrix, has_keys=has_keys)
        self._suggest_fill_down(cells, identifiers)
        copies = ColumnCopies(cells, self.column_names)
        written = dict(zip(labels, copies.add_as_written(labels, self._declared.texts), strict=True))
        chosen = [(written.get(column, column.name), column) for column in [*identifiers, *values]]
        if matrix:
            uses[MATRIX_CELLS] = Use.IDENTIFIER
            chosen.append((MATRIX_CELLS.name, MATRIX_CELLS))
        if codes := [c for c in labels if cells.fetch("sources/files/merged_numbers", c.name)[0][0]]:
            # Such a column is compared as text if --where can be: '1.10' is not '1.1'.
            with suppress(InputError):
                as_text = uses | dict.fromkeys(codes, Use.IDENTIFIER)
                return self._select(run, copies, as_text, chosen)
        return self._select(run, copies, uses, chosen)

    def _suggest_fill_down(self, cells: Cells, identifiers: Sequence[Column]) -> None:
        keys = [self.column(name, "--basket") for name in self.options.key_columns]
        if keys and all(key in identifiers and key not in self.labels for key in keys):
            described = [column for column in identifiers if column in self.labels] + self.columns_in_where()
            suggest_fill_down(
                cells, keys, [column for column in dict.fromkeys(described) if column not in keys]
            )

    def select_all(self, run: Run, parsed: Sequence[ParsedColumn]) -> Relation:
        cells = self._load(run, self.columns, (), has_keys=False)
        copies = ColumnCopies(cells, self.column_names, self.missing)
        kept_as_text = self._declared.texts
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

    @cached_property
    def _declared(self) -> Declarations:
        return declarations_of(self, self._tables)

    def _with_conditions(self, uses: dict[Column, Use]) -> dict[Column, Use]:
        uses = uses | {column: Use.CONDITION for column in self.columns_in_where() if column not in uses}
        settled = dict.fromkeys(self._declared.texts, Use.IDENTIFIER)
        settled |= dict.fromkeys(self._declared.numbers, Use.NUMBER)
        return {column: settled.get(column, use) for column, use in uses.items()}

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
        return Relation(relation.table, fields, inference.formats, inference.padded_numbers)

    def _load(
        self,
        run: Run,
        columns: Sequence[Column],
        missing: Sequence[str],
        matrix: Matrix | None = None,
        *,
        has_keys: bool,
    ) -> Cells:
        table = Loader(self._tables, self._declared).load(run, columns, missing, matrix, has_keys=has_keys)
        return Cells(run, table, self._tables, self.options)


def _lacks_header(table: FileTable, one_in: int = 4) -> bool:
    return len(table.names_like_data()) * one_in >= len(table.positions)
