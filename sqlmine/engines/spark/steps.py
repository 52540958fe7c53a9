"""Where the rows of a step are kept on Spark: in an executor's memory, or in a Parquet table."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.spark.errors import translated_errors
from sqlmine.engines.spark.sizing import ONE_TASK_ROWS, SparkSizing


class SparkSteps(SparkSizing):
    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        """Small tables stay in an executor's memory, which saves a file and an entry in the catalog."""
        if self.fit(select):
            return self._in_memory(table, select)
        self.execute(f"CREATE TABLE {self.dialect.quote(table)} USING parquet AS\n{select.text}")
        return self.measured(table)

    def measured(self, table: Table) -> Table:
        """Counting is a job of its own here, so it waits until somebody asks."""
        statement = f"SELECT count(*) FROM {self.dialect.quote(table)}"
        return self._with_size(table, cache(lambda: self.execute(statement, writes=True)[0][0]))

    def _with_size(self, table: Table, rows: Callable[[], int]) -> Table:
        self._sizes[table.name] = rows
        return Table(table.name, table.schema, rows)

    def _in_memory(self, table: Table, select: Sql) -> Table:
        """A checkpoint, unlike a cache, forgets its query. Each level's would hold several of the last's."""
        view = Table(table.name)
        heading = f"-- A local checkpoint, named {self.dialect.quote(view)}:"
        with self.traced(f"{heading}\n{select.text}"), translated_errors():
            with _as_active(self._session):
                checkpoint = self._session.sql(select.text).coalesce(1).localCheckpoint()
                rows = checkpoint.count()
            if rows > ONE_TASK_ROWS:  # it turned out to be large
                checkpoint.write.format("parquet").saveAsTable(self.dialect.quote(table))
            else:
                # This cuts nothing. It replaces the planner's estimate, whose digits multiply with each step.
                checkpoint.limit(max(rows, 1)).createTempView(view.name)
                self._checkpoints[table] = checkpoint
                self.dialect = replace(self.dialect, stand_ins={**self.dialect.stand_ins, table: view})
        return self._with_size(table, lambda: rows)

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


@contextmanager
def _as_active(session: Any) -> Iterator[None]:
    """PySpark's Connect client gives a checkpoint to this thread's active session, whichever made it."""
    active = getattr(session, "_active_session", None) or threading.local()
    earlier, active.session = getattr(active, "session", None), session
    try:
        yield
    finally:
        active.session = earlier
