"""Opening a table of another database, and fetching from it while the caller stores the last batch."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from datetime import datetime
from typing import Any, TypeVar

from sqlmine.core.clock import Clock
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table
from sqlmine.foreign.driver import Driver, ForeignColumn
from sqlmine.foreign.errors import translated_errors
from sqlmine.foreign.packages import importing_for
from sqlmine.foreign.postgres import PostgresTable
from sqlmine.foreign.spark import SparkDriver
from sqlmine.foreign.sqlite import SqliteTable
from sqlmine.foreign.table import Days, ForeignTable
from sqlmine.foreign.urls import Url, library_of
from sqlmine.foreign.worker import Worker

Returned = TypeVar("Returned")

# Their ADBC drivers are Python packages.
_WITH_ADBC = ("postgresql", "sqlite", "snowflake", "bigquery")
_TABLES: dict[str, type[ForeignTable]] = {"postgresql": PostgresTable, "sqlite": SqliteTable}


class Reader:
    """`database` is a Url, or a caller's connection, which stays open."""

    def __init__(self, database: Any, clock: Clock) -> None:
        self._database = database
        self._url = database if isinstance(database, Url) else None
        self._label = str(self._url or "--source-db")
        self._resources = ExitStack()
        self._driver: Driver | None = None
        self._transaction, self._is_begun = ExitStack(), False
        # Python's sqlite3 ties a connection to its thread, and PySpark its tags and its active session.
        is_inline = getattr(database, "name", "") == "sqlite" or library_of(database) == "pyspark"
        self._worker = Worker(clock, is_inline=is_inline)

    def open(self, table: Table, where: str | None) -> list[ForeignColumn]:
        with translated_errors(f"cannot connect to {self._label}", self._url):
            driver = self._driver = self._worker.call(self._connect)
        self._table = _TABLES.get(driver.backend, ForeignTable)(driver, where)
        self._resources.callback(self._transaction.close)
        return self._call(lambda: self._table.open(table))

    def _connect(self) -> Driver:
        """Each library is imported only if it is needed."""
        url, database, enter = self._url, self._database, self._resources.enter_context
        if url and url.file and not url.file.is_file():
            raise InputError(f"--source-db: no file {url.file}")
        if library_of(database) == "pyspark":
            return SparkDriver(database)
        with importing_for(url):
            if url.backend in _WITH_ADBC if url else library_of(database) == "adbc_driver_manager":
                from sqlmine.foreign import adbc

                return enter(adbc.connected(url)) if url else adbc.Adbc(database.adbc_connection)
            from sqlmine.foreign.alchemy import Alchemy, create_engine

            return Alchemy(enter((create_engine(url) if url else database).connect()))

    def typed(self, columns: Sequence[ForeignColumn], *, as_written: bool) -> Sequence[ForeignColumn]:
        return self._call(lambda: self._table.typed(columns, as_written=as_written))

    def newest_time(self, column: ForeignColumn) -> datetime | None:
        return self._call(lambda: self._table.newest_time(column))

    def select(self, columns: Sequence[ForeignColumn], days: Days | None) -> str:
        return self._table.select(columns, days)

    def batches(self, columns: Sequence[ForeignColumn], days: Days | None) -> Iterator[Any]:
        """Afterwards the table is free for others to reload, while the mining goes on."""
        batches = self._table.batches(columns, days)
        self._call(lambda: self._transaction.enter_context(closing(batches)))
        with self._reading():
            coming = self._worker.start(lambda: next(batches, None))
            while (batch := self._worker.result(coming)) is not None:
                coming = self._worker.start(lambda: next(batches, None))
                yield batch
            self._worker.call(self._transaction.close)
        self._is_begun = False

    def _call(self, call: Callable[[], Returned]) -> Returned:
        assert self._driver
        with self._reading():
            if not self._is_begun:
                self._is_begun = True
                self._transaction.callback(self._driver.end)
                self._worker.call(self._driver.begin)
            return self._worker.call(call)

    def _reading(self) -> AbstractContextManager[None]:
        return translated_errors(f"cannot read from {self._label}", self._url)

    def close(self) -> None:
        """A broken connection cannot be closed in good order, and the error that broke it matters more."""
        if self._driver and self._worker.is_busy:
            with suppress(Exception):
                self._driver.cancel()
        with suppress(Exception):
            self._worker.finish(self._resources.close)
