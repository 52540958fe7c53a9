"""Statements, transactions and settings on PostgreSQL.

Every statement runs in a transaction, and every setting is local to it. So nothing stays behind on a
caller's connection, nor on one that a pooler lends to its next client.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property
from typing import Any

import psycopg
from psycopg.pq import DiagnosticField, TransactionStatus
from psycopg.rows import tuple_row
from psycopg.types import TypeInfo
from psycopg.types.array import register_array

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError
from sqlmine.core.quoting import Table, Text
from sqlmine.core.templates import render
from sqlmine.core.trace import Trace
from sqlmine.engines.base import Engine, Row
from sqlmine.engines.postgres.dialect import PostgresDialect
from sqlmine.engines.postgres.errors import translated_errors
from sqlmine.engines.postgres.login import SETTING_NAMES, Login, Settings

_CANCEL_SECONDS = 5


class PostgresSession(Engine):
    dialect: PostgresDialect = PostgresDialect("postgres")
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ"
    # Whatever the default, a writer must see what was committed while it waited for its lock.
    begin_writing = "BEGIN ISOLATION LEVEL READ COMMITTED"

    def __init__(
        self, connection: psycopg.Connection[Any], trace: Trace, clock: Clock, read_only: bool
    ) -> None:
        super().__init__(trace, clock)
        self._connection = connection
        self._read_only = read_only
        self._is_in_callers_transaction = self._status is not TransactionStatus.IDLE
        self._begun: str | None = None
        self._is_mining = False
        self._sources: list[Table] = []
        self._refilled: list[Table] = []
        # Where the operators of extensions' types are. No other function can stand in for a built-in one.
        self._type_schemas: set[str] = set()
        self._overrides: list[Settings] = []
        self._applied: Settings = {}
        self._traced: Settings = {}

    @property
    def _status(self) -> TransactionStatus:
        return self._connection.info.transaction_status

    @cached_property
    def login(self) -> Login:
        select = render(self.dialect, "engines/postgres/login", settings=list(map(Text, SETTING_NAMES)))
        with self.traced(select.text):
            [(pid, may_use_temporary, path, schema, *values)] = self._execute(select.text, (), False)
        # A pooler makes up the process id that it gives its clients, since the real one may change.
        is_pooled = pid != self._connection.info.backend_pid
        settings = dict(zip(SETTING_NAMES, values, strict=True))
        return Login(is_pooled, may_use_temporary and not is_pooled, path, schema, settings)

    def execute(
        self, statement: str, parameters: Sequence[object] = (), *, writes: bool = False
    ) -> list[Row]:
        with self.configured():
            return super().execute(statement, parameters, writes=writes)

    def execute_outside_transaction(self, statement: str) -> None:
        super().execute(statement)

    def catalog(self, query: str, table: Table | None = None, **values: object) -> list[Row]:
        name = table and Text(self.dialect.quote(table))
        return self.fetch(render(self.dialect, f"engines/postgres/{query}", table=name, **values))

    def _execute(self, statement: str, parameters: Sequence[object], writes: bool) -> list[Row]:
        # On Ctrl-C, psycopg cancels the server's query before it lets the interrupt through.
        with self._cursor() as cursor:
            cursor.execute(statement.encode(self._connection.info.encoding), prepare=False)
            return [(cursor.rowcount,)] if writes else self._rows(cursor)

    @contextmanager
    def _cursor(self) -> Iterator[psycopg.Cursor[Row]]:
        with translated_errors(), self._connection.cursor(row_factory=tuple_row) as cursor:
            yield cursor

    def _rows(self, cursor: psycopg.Cursor[Row]) -> list[Row]:
        """psycopg would give an array of an enum or a domain as one string."""
        if not cursor.description:
            return []
        if unknown := [c.type_code for c in cursor.description if not cursor.adapters.types.get(c.type_code)]:
            for name, element, array in self.catalog("arrays", types=unknown):
                register_array(TypeInfo(name, element, array), cursor)
        return cursor.fetchall()

    def _syntax_error(self, statement: str) -> str | None:
        """Preparing parses one statement, and runs none."""
        with self._transaction(self.begin_writing, keep=False), self.configured(), translated_errors():
            result = self._connection.pgconn.prepare(b"", statement.encode())
        if result.error_field(DiagnosticField.SQLSTATE) != b"42601":
            return None
        return (result.error_field(DiagnosticField.MESSAGE_PRIMARY) or b"").decode(errors="replace")

    def cancel(self) -> None:
        if self._status is TransactionStatus.ACTIVE:
            with translated_errors():
                self._connection.cancel_safe(timeout=_CANCEL_SECONDS)

    @contextmanager
    def configured(self) -> Iterator[None]:
        """In a transaction, with the settings that are wanted now."""
        wanted = self.login.standard_settings(self._type_schemas)
        for override in self._overrides:
            wanted |= override
        with self.atomic():
            if news := self._setting(wanted, self._traced):  # --show-sql has only the changes
                self.trace.starting(news)
            if statement := self._setting(wanted, self._applied):
                self._execute(statement, (), False)
            self._applied = self._traced = wanted
            yield

    def _setting(self, wanted: Settings, present: Settings) -> str:
        return "; ".join(
            f"SET LOCAL {name} = "
            + ", ".join(map(self.dialect.literal, [value] if isinstance(value, str) else value))
            for name, value in wanted.items()
            if present.get(name) != value
        )

    @contextmanager
    def using(self, settings: Settings) -> Iterator[None]:
        self._overrides.append(settings)
        try:
            yield
        finally:
            self._overrides.pop()

    def atomic(self) -> AbstractContextManager[None]:
        """The transaction that is under way, or else one of its own, which --show-sql leaves out."""
        return nullcontext() if self._begun else self._transaction(self.begin_writing, is_traced=False)

    @contextmanager
    def _transaction(self, begin: str, *, keep: bool = True, is_traced: bool = True) -> Iterator[None]:
        """Inside another transaction, it is a savepoint."""
        outer, end, undo = self._begun, "COMMIT", "ROLLBACK"
        _ = self.login  # read first, since its query would take a snapshot too early
        self._begun = outer or begin
        if outer or self._is_in_callers_transaction:
            begin, end = "SAVEPOINT sqlmine", "RELEASE sqlmine"
            undo = f"ROLLBACK TO sqlmine; {end}"
        # Only reading is done in a caller's transaction, and undoing it takes the settings back.
        keep = keep and (bool(outer) or not self._is_in_callers_transaction)

        def send(statement: str) -> None:
            with self.traced(statement) if is_traced else self.clock.limiting(self.cancel):
                self._execute(statement, (), False)

        is_kept = False
        try:
            send(begin)
            yield
            if keep:
                send(end)
                is_kept = True
        finally:
            self._begun = outer
            if not (outer and is_kept):
                self._applied = {}
            # A failed COMMIT has rolled back already; the first error is the one to report.
            if not is_kept and self._status is not TransactionStatus.IDLE:
                with suppress(EngineError), self.clock.overlooked():
                    send(undo)

    def names(self, tables: Sequence[Table]) -> str:
        return ", ".join(map(self.dialect.quote, tables))
