"""Statements and transactions on DuckDB."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb

from sqlmine.core.clock import Clock
from sqlmine.core.quoting import Dialect
from sqlmine.core.trace import Trace
from sqlmine.engines.base import LocalEngine, Row
from sqlmine.engines.duckdb.errors import one_line, translated_errors

# Of two threads that write one table, DuckDB would fail the second rather than make it wait.
_WRITING = threading.RLock()


class DuckDBSession(LocalEngine):
    dialect = Dialect("duckdb")

    def __init__(self, connection: duckdb.DuckDBPyConnection, trace: Trace, clock: Clock) -> None:
        super().__init__(trace, clock)
        self._connection = connection
        self._is_busy = False

    def _execute(self, statement: str, parameters: Sequence[object], writes: bool) -> list[Row]:
        self._is_busy = True
        try:
            with translated_errors():
                return self._connection.execute(statement, parameters or None).fetchall()
        finally:
            self._is_busy = False

    def _syntax_error(self, statement: str) -> str | None:
        try:
            return (
                None
                if len(self._connection.extract_statements(statement)) == 1
                else "it has several statements"
            )
        except duckdb.Error as error:
            return one_line(error)

    def cancel(self) -> None:
        if self._is_busy:
            self._connection.interrupt()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with _WRITING, super().transaction():
            yield
