"""A run's own tables on Spark: their names, and clearing those of other runs into the same result."""

import hashlib
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from sqlmine.core.errors import EngineError, InputError
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.spark.catalog import SparkCatalog
from sqlmine.engines.spark.errors import translated_errors
from sqlmine.engines.spark.sizing import ONE_TASK_ROWS, SparkSizing

POINTER = "data_current"


class SparkScratch(SparkCatalog, SparkSizing):
    @contextmanager
    def working_in(self, schema: tuple[str, ...], run_id: str, result: str) -> Iterator[None]:
        """Names carry the result that they serve, so that its next run can clear what a killed one left."""
        self._home, self._run_id = schema, run_id
        self._prefix = prefix_of(result)
        if result:
            self._require_views()
            self._drop_others("step")
        self._tag = self._prefix + run_id
        self._session.addTag(self._tag)
        try:
            yield
        finally:
            self._session.removeTag(self._tag)

    def _require_views(self) -> None:
        """Try now what publishing will do, rather than fail after the mining."""
        probe = Table(f"{self._prefix}step_{self._run_id}_probe", self._home)
        name = self.dialect.quote(probe)
        try:
            self.execute(f"CREATE VIEW {name} WITH SCHEMA EVOLUTION AS SELECT 1 AS n")
            self.execute(f"ALTER VIEW {name} AS SELECT 2 AS n")
        except EngineError as error:
            if not re.search(r"(?i)unsupported|not support|CATALOG_ABILITY", str(error)):
                raise
            raise InputError(
                f"the catalog {self._home[0]} cannot create and alter views, which results need ({error}): "
                "choose another with --into CATALOG.SCHEMA.NAME"
            ) from None
        finally:
            with suppress(EngineError), self.clock.overlooked():
                self.drop(probe, is_view=True)

    def scratch(self, name: str, is_view: bool) -> Table:
        return (
            Table(name)
            if is_view
            else Table(f"{self._prefix}step_{name.removeprefix('sqlmine_')}", self._home)
        )

    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        """Small tables stay in an executor's memory, which saves a file and an entry in the catalog."""
        if self.fit(select):
            return self._in_memory(table, select)
        self.execute(f"CREATE TABLE {self.dialect.quote(table)} USING parquet AS\n{select.text}")
        return self.measured(table)

    def measured(self, table: Table) -> Table:
        """Counting is a job of its own here, so it waits until somebody asks."""
        statement = f"SELECT count(*) FROM {self.dialect.quote(table)}"
        rows = self._sizes[table.name] = cache(lambda: self.execute(statement, writes=True)[0][0])
        return Table(table.name, table.schema, rows)

    def _in_memory(self, table: Table, select: Sql) -> Table:
        """A checkpoint, unlike a cache, forgets its query. Each level's would hold several of the last's."""
        view = Table(table.name)
        with self.traced(f"-- A local checkpoint, named {self.dialect.quote(view)}:\n{select.text}"):
            with translated_errors(), _as_active(self._session):
                checkpoint = self._session.sql(select.text).coalesce(1).localCheckpoint()
                rows = checkpoint.count()
            if rows > ONE_TASK_ROWS:
                return self._spread(table, checkpoint, rows)
            with translated_errors():
                # This cuts nothing. It replaces the planner's estimate, whose digits multiply with each step.
                checkpoint.limit(max(rows, 1)).createTempView(view.name)
        self._checkpoints[table] = checkpoint
        self.dialect = replace(self.dialect, stand_ins={**self.dialect.stand_ins, table: view})
        self._sizes[table.name] = lambda: rows
        return Table(table.name, table.schema, lambda: rows)

    def _spread(self, table: Table, checkpoint: Any, rows: int) -> Table:
        """For a table that turned out to be large."""
        with translated_errors():
            checkpoint.write.format("parquet").saveAsTable(self.dialect.quote(table))
        self._sizes[table.name] = lambda: rows
        return Table(table.name, table.schema, lambda: rows)

    def create_view(self, table: Table, select: Sql) -> None:
        super().create_view(table, select)
        self._sizes[table.name] = cache(lambda: self.rows_read(select))

    def drop_scratch(self, table: Table, *, is_view: bool) -> None:
        if self._checkpoints.pop(table, None) is None:
            super().drop_scratch(table, is_view=is_view)
            return
        with translated_errors():
            self._session.catalog.dropTempView(table.name)

    @cached_property
    def _checkpoints(self) -> dict[Table, Any]:
        """Spark frees one when nothing refers to it any more."""
        return {}

    @property
    def _pointer(self) -> Table:
        return Table(f"{self._prefix}{POINTER}", self._home)

    def _drop_others(self, kind: str) -> None:
        for stored in self.objects(self._home, f"{self._prefix}{kind}_"):
            if self._run_id not in stored.table.name and stored.table != self._pointer:
                self.drop(stored.table, is_view=stored.is_view)


def prefix_of(result: str) -> str:
    return f"sqlmine_{hashlib.sha256(result.encode()).hexdigest()[:10]}_"


@contextmanager
def _as_active(session: Any) -> Iterator[None]:
    """PySpark's Connect client gives a checkpoint to this thread's active session, whichever made it."""
    active = getattr(session, "_active_session", None) or threading.local()
    earlier, active.session = getattr(active, "session", None), session
    try:
        yield
    finally:
        active.session = earlier
