"""Files, frames and other DuckDB files are read by DuckDB, and loaded into a server if the run is on one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, cast

from sqlmine.engines import IN_MEMORY, choose_database, open_engine
from sqlmine.engines.base import Column
from sqlmine.sources.base import Matrix, ParsedColumn, Relation, Source
from sqlmine.sources.times import TimeRange
from sqlmine.steps import Run, progress, start_run

if TYPE_CHECKING:
    from sqlmine.engines.duckdb.engine import DuckDB


def local_engine(run: Run) -> "DuckDB":
    return cast("DuckDB", run.engine)


class UploadedSource(Source):
    """A source on this machine, of which only the chosen rows and columns go to the server."""

    def __init__(self, local: Source) -> None:
        super().__init__(local.options)
        self._source = local

    def __getattr__(self, name: str) -> Any:
        return getattr(self._source, name)

    def open(self, run: Run) -> None:
        engine = run.resources.enter_context(open_engine(choose_database(IN_MEMORY), clock=run.engine.clock))
        self._local = run.resources.enter_context(start_run(engine, run.threads, run.memory_limit))
        self._local.notes, self._local.misreadings = run.notes, run.misreadings
        self._source.open(self._local)
        self.implied_shape = self._source.implied_shape

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        self._source.missing, self._source.labels = self.missing, self.labels
        return self._upload(run, self._source.select(self._local, identifiers, values))

    def select_all(self, run: Run, parsed: Sequence[ParsedColumn]) -> Relation:
        self._source.missing = self.missing
        return self._upload(run, self._source.select_all(self._local, parsed))

    def select_cells(
        self, run: Run, matrix: Matrix, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()
    ) -> Relation | None:
        self._source.labels = self.labels
        cells = self._source.select_cells(self._local, matrix, identifiers, values)
        return cells and self._upload(run, cells)

    def restrict(self, needed: TimeRange) -> None:
        self._source.restrict(needed)

    def newest_time(self, run: Run, column: Column) -> datetime | None:
        return self._source.newest_time(self._local, column)

    def item_labels(self, run: Run) -> Relation | None:
        labels = self._source.item_labels(self._local)
        return labels and self._upload(run, labels)

    def record_fields(self, run: Run, column: Column) -> list[str]:
        return self._source.record_fields(self._local, column)

    def add_field(self, run: Run, column: Column, field: str, name: str) -> None:
        self._source.add_field(self._local, column, field, name)

    def column(self, wanted: str, option: str) -> Column:
        return self._source.column(wanted, option)

    def without_index(self, run: Run, columns: Sequence[Column]) -> list[Column]:
        return self._source.without_index(run, columns)

    def likely_shape(self) -> str | None:
        return self._source.likely_shape()

    def require_header(self) -> None:
        self._source.require_header()

    def _upload(self, run: Run, relation: Relation) -> Relation:
        progress.debug("Loading %s", self.label)
        with self.error_context():
            table = run.engine.upload(local_engine(self._local), relation.table, run.scratch("upload"))
        self._local.release_all()
        loaded = {column.name: column for column in run.engine.columns(table)}
        fields = [
            replace(field, column=replace(loaded[field.alias.text], name=field.column.name))
            for field in relation.fields
        ]
        return replace(relation, table=table, fields=fields)
