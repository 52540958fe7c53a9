"""A table of another database as a source. Only the columns and rows that a run needs leave that database."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date, datetime, timedelta

from sqlmine.core.errors import InputError, QueryError, listed
from sqlmine.core.quoting import Table
from sqlmine.engines.base import Column
from sqlmine.foreign.driver import ForeignColumn
from sqlmine.foreign.reading import Reader
from sqlmine.foreign.table import Days
from sqlmine.foreign.urls import Url
from sqlmine.sources.base import ParsedColumn, Relation
from sqlmine.sources.fetching import empty_table, stored_batches
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.times import holds_times
from sqlmine.sources.typed import TypedSource
from sqlmine.steps import Run, progress


class ForeignSource(TypedSource):
    """Its `_table` has the columns, and no row."""

    has_own_sql = True

    def __init__(self, name: str, database: object, options: SourceOptions) -> None:
        super().__init__(options)
        self._given, self._database = Table.parse(name), database
        self.label, self.default_name = name, self._given.name
        self.files = [database.file] if isinstance(database, Url) and database.file else []
        self._stored: dict[str, ForeignColumn] = {}
        # By its name as a column, each field that --item names: its record's column, and its own name.
        self._fields: dict[str, tuple[str, str]] = {}

    def open(self, run: Run) -> None:
        self._reader = run.resources.enter_context(closing(Reader(self._database, run.engine.clock)))
        with self._reading_there():
            columns = self._reader.open(self._given, self.options.where)
        self._set_table(run, empty_table(run, columns))
        # DuckDB renames the second of two columns that differ only in case.
        self._stored = dict(zip(self.column_names, columns, strict=True))
        self._numbers = [self.column(name, "--as-number").name for name in self.options.as_number]
        self._convert_numbers(run)

    def add_field(self, run: Run, column: Column, field: str, name: str) -> None:
        super().add_field(run, column, field, name)
        self._fields[name] = (column.name, field)

    def newest_time(self, run: Run, column: Column) -> datetime | None:
        if not self._can_compare(column):
            return None
        with self._reading_there():
            return self._reader.newest_time(self._stored[column.name])

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        return self._select(run, [*identifiers, *values], as_written=False)

    def select_all(self, run: Run, parsed: Sequence[ParsedColumn]) -> Relation:
        return self._with_parsed(self._select(run, self.columns, as_written=True), parsed)

    def _select(self, run: Run, columns: Sequence[Column], *, as_written: bool) -> Relation:
        fields = {c.name: self._fields[c.name] for c in columns if c.name in self._fields}
        names = list(dict.fromkeys(fields[c.name][0] if c.name in fields else c.name for c in columns))
        options = SourceOptions(as_number=[name for name in self._numbers if name in names])
        copy = _Copy(self.label, self._fetch(run, names, as_written=as_written), options)
        copy.open(run)
        for name, (record, field) in fields.items():
            copy.add_field(run, copy.column(record, "--item"), field, name)
        return copy.select(run, [copy.column(column.name, "") for column in columns])

    def _fetch(self, run: Run, names: Sequence[str], *, as_written: bool) -> Table:
        progress.debug("Fetching %s", self.label)
        with self._reading_there():
            columns = self._reader.typed([self._stored[name] for name in names], as_written=as_written)
            days = self._days()
            with run.engine.traced(f"-- In --source-db:\n{self._reader.select(columns, days)}"):
                renamed = [replace(column, name=name) for column, name in zip(columns, names, strict=True)]
                return stored_batches(run, renamed, self._reader.batches(columns, days))

    def _days(self) -> Days | None:
        needed = self._needed
        if not needed or not self._can_compare(needed.column) or any(map(self._is_derived, needed.keys)):
            return None
        start, end = needed.start and needed.start.date(), needed.end and needed.end.date()
        return Days(
            self._stored[needed.column.name],
            [self._stored[key.name] for key in needed.keys],
            start,
            end + timedelta(days=1) if end and end < date.max else None,
        )

    def _can_compare(self, column: Column) -> bool:
        return holds_times(column) and not self._is_derived(column)

    def _is_derived(self, column: Column) -> bool:
        return column.name in self._fields or column.name in self._numbers

    @contextmanager
    def _reading_there(self) -> Iterator[None]:
        """A statement that the database rejects is the fault of --where, if there is one."""
        try:
            yield
        except QueryError as error:
            advice = (
                f". Check --where. Columns: {listed(self.column_names)}"
                if self.options.where and self._stored
                else ""
            )
            raise InputError(f"{str(error).rstrip('.')}{advice}") from None


class _Copy(TypedSource):
    """The rows that have been fetched."""

    def __init__(self, label: str, table: Table, options: SourceOptions) -> None:
        super().__init__(options)
        self.label, self._table = label, table

    def open(self, run: Run) -> None:
        self._set_table(run, self._table)
        self._convert_numbers(run)

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        return self._relation(run, self._table, [*identifiers, *values], store=False)
