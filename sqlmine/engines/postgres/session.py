"""Statements, transactions and settings on PostgreSQL.

Every statement runs in a transaction, and every setting is local to it. So nothing stays behind on a
caller's connection, nor on one that a pooler lends to its next client.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import psycopg
from psycopg.pq import DiagnosticField, TransactionStatus
from psycopg.rows import tuple_row
from psycopg.types import TypeInfo
from psycopg.types.array import register_array
from psycopg.types.string import TextLoader

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, FileHeldError, InputError, QueryError, listed
from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.core.trace import Trace
from sqlmine.engines.base import Engine, Hint, Row, checking_memory_limit

Settings = Mapping[str, str | tuple[str, ...]]

_OLDEST_VERSION = 15  # the first with security_invoker views
_CANCEL_SECONDS = 5
# How values are read and written, whatever the server, role or session prefers.
_FORMATS = {
    "client_encoding": "UTF8",
    "standard_conforming_strings": "on",
    "quote_all_identifiers": "off",
    "array_nulls": "on",
    "extra_float_digits": "1",  # thresholds are stored as text, and must come back the same
    "bytea_output": "hex",
    "DateStyle": "ISO, YMD",
    "IntervalStyle": "postgres",
    "TimeZone": "UTC",
}
_MINING = {
    "work_mem": "256MB",
    "jit": "off",  # compiling costs more than most steps
    "default_statistics_target": "10",
}
# The planner takes every list for ten elements, and so misjudges joins and sees no work worth sharing.
_PLANNER = {
    "enable_nestloop": "off",
    "enable_mergejoin": "off",
    "join_collapse_limit": "1",
    "min_parallel_table_scan_size": "1MB",
    "parallel_tuple_cost": "0",
}
# Those that only some statements change, and that the next must find as the session has them.
_OCCASIONAL = ("enable_hashagg", "max_parallel_workers_per_gather", "lock_timeout")
# Readers queue behind a statement that waits for an exclusive lock.
BRIEF_WAIT = {"lock_timeout": "50ms"}
_ARROW_TYPES = {"bool", "int2", "int4", "int8", "oid", "float4", "float8", "numeric", "bytea"}
_ARROW_TYPES |= {"date", "time", "timestamp", "timestamptz", "interval"}


class LockTimeoutError(EngineError):
    """Another session holds a table."""


@dataclass(frozen=True)
class Login:
    """The session as sqlmine found it."""

    is_pooled: bool
    may_use_temporary: bool
    search_path: Sequence[str]  # with the schemas that are searched implicitly
    default_schema: str | None
    settings: Mapping[str, str]


class PostgresSession(Engine):
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ"
    # Whatever the default, a writer must see what was committed while it waited for its lock.
    begin_writing = "BEGIN ISOLATION LEVEL READ COMMITTED"

    def __init__(self, connection: psycopg.Connection[Any], trace: Trace, clock: Clock) -> None:
        super().__init__(trace, clock)
        self._connection = connection
        self._is_in_callers_transaction = self._status is not TransactionStatus.IDLE
        self._begun: str | None = None
        self._is_mining = False
        self._sources: list[Table] = []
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
        names = [*_PLANNER, *_OCCASIONAL, "DateStyle", "TimeZone", "application_name"]
        select = render(self.dialect, "engines/postgres/login", settings=list(map(Text, names)))
        with self.traced(select.text):
            [(pid, may_use_temporary, path, schema, *values)] = self._execute(select.text, (), False)
        # A pooler makes up the process id that it gives its clients, since the real one may change.
        is_pooled = pid != self._connection.info.backend_pid
        settings = dict(zip(names, values, strict=True))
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
        with _translated_errors(), self._connection.cursor(row_factory=tuple_row) as cursor:
            yield cursor

    def _rows(self, cursor: psycopg.Cursor[Row]) -> list[Row]:
        """psycopg would give an array of an enum or a domain as one string."""
        if not cursor.description:
            return []
        if unknown := [c.type_code for c in cursor.description if not cursor.adapters.types.get(c.type_code)]:
            for name, element, array in self.catalog("arrays", types=unknown):
                register_array(TypeInfo(name, element, array), cursor)
        return cursor.fetchall()

    def arrow(self, select: Sql) -> Any:
        import pyarrow

        with self.configured(), self._cursor() as cursor:
            for known in cursor.adapters.types:
                if known.name not in _ARROW_TYPES:  # uuid, inet, json and the like
                    cursor.adapters.register_loader(known.oid, TextLoader)
            rows = self._rows(cursor.execute(select.text.encode(), prepare=False))
            names = [column.name for column in cursor.description or []]
        columns = [_arrow_array(list(column)) for column in zip(*rows, strict=True)]
        return pyarrow.table(columns or [[] for _ in names], names=names)

    def _syntax_error(self, statement: str) -> str | None:
        """Preparing parses one statement, and runs none."""
        with self._transaction(self.begin_writing, keep=False), self.configured(), _translated_errors():
            result = self._connection.pgconn.prepare(b"", statement.encode())
        if result.error_field(DiagnosticField.SQLSTATE) != b"42601":
            return None
        return (result.error_field(DiagnosticField.MESSAGE_PRIMARY) or b"").decode(errors="replace")

    def condition(self, text: str) -> Sql:
        checked = super().condition(text)
        if not self._is_mining:  # a run says which of its steps holds it; a reader's every query may
            self._overrides.append(self._users_settings)
        return checked

    def cancel(self) -> None:
        if self._status is TransactionStatus.ACTIVE:
            with _translated_errors():
                self._connection.cancel_safe(timeout=_CANCEL_SECONDS)

    @contextmanager
    def configured(self) -> Iterator[None]:
        """In a transaction, with the settings that are wanted now."""
        wanted: dict[str, str | tuple[str, ...]] = {name: self.login.settings[name] for name in _OCCASIONAL}
        wanted |= {**_FORMATS, "search_path": ("pg_catalog", *sorted(self._type_schemas), "pg_temp")}
        # Given at the login, this name would stay with a pooler's session.
        wanted["application_name"] = self.login.settings["application_name"] or "sqlmine"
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

    @property
    def _users_settings(self) -> Settings:
        """A user's condition, view or trigger means what it would in that user's own query."""
        settings = self.login.settings
        return {
            **{name: settings[name] for name in (*_PLANNER, "TimeZone")},
            "search_path": tuple(self.login.search_path),
            "DateStyle": f"ISO,{settings['DateStyle'].partition(',')[2]}",  # keeps the order of day and month
        }

    @contextmanager
    def mining(self, threads: int | None, memory_limit: str | None) -> Iterator[None]:
        if self._is_in_callers_transaction:
            raise InputError("the connection has an open transaction: commit it or roll it back first")
        if (version := self._connection.info.server_version // 10_000) < _OLDEST_VERSION:
            raise InputError(
                f"this server is PostgreSQL {version}, and sqlmine needs {_OLDEST_VERSION} or later: "
                "upgrade it, or mine an export of the table"
            )
        settings = _MINING | _PLANNER
        # So that the query of a killed run ends too. Not every operating system has this.
        with suppress(QueryError):
            settings |= self._accepted({"client_connection_check_interval": "1s"})
        if threads is not None:
            settings["max_parallel_workers_per_gather"] = str(threads - 1)
        if memory_limit is not None:
            with checking_memory_limit(memory_limit):
                settings |= self._accepted({"work_mem": memory_limit})
        self._is_mining = True
        with self.using(settings):
            yield

    def _accepted(self, settings: dict[str, str]) -> dict[str, str]:
        with self.using(settings), self.configured():
            return settings

    def hinted(self, hints: Hint) -> AbstractContextManager[None]:
        settings = dict(self._users_settings) if Hint.USERS_SQL in hints else {}
        if Hint.SPARSE_KEYS in hints:  # sorting takes half the time of growing a huge hash table
            settings["enable_hashagg"] = "off"
        if Hint.DENSE_JOINS in hints:  # a parallel plan would hash the large side in every worker
            settings["max_parallel_workers_per_gather"] = "0"
        return self.using(settings)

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

    def lock_in_snapshots(self, table: Table) -> None:
        self._sources.append(table)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """TRUNCATE and its like ignore snapshots: a table that they rewrote since looks empty.

        The first query takes the snapshot, so the sources are locked before it.
        """
        with super().snapshot():
            if self._sources:
                self.execute(f"LOCK TABLE {self.names(self._sources)} IN ACCESS SHARE MODE")
            yield
            if self._is_mining and (changed := [name for (name,) in self.catalog("rewritten")]):
                raise EngineError(
                    f"another session replaced or attached {listed(changed)} while this run read it: "
                    "run it again"
                )

    def lock_inputs(self, select: Sql) -> None:
        """CREATE TABLE AS takes its snapshot before it locks partitions. Planning locks all that it reads."""
        if self._begun != self.begin_snapshot:
            with self.untraced():
                self.execute(f"EXPLAIN (COSTS off)\n{select.text}")

    def when_unread(self, tables: Sequence[Table], change: Callable[[], object]) -> None:
        """Make a change that needs exclusive locks, letting readers past between the attempts."""

        def attempt() -> None:
            try:
                with self.transaction(), self.using(BRIEF_WAIT):
                    change()
            except LockTimeoutError:
                names = listed([table.name for table in tables])
                raise FileHeldError(f"another session's open transaction holds one of {names}") from None

        self.clock.when_free(attempt)

    def names(self, tables: Sequence[Table]) -> str:
        return ", ".join(map(self.dialect.quote, tables))


def _arrow_array(values: list[Any]) -> Any:
    """Arrow's decimals have no NaN or infinity, and at most 76 digits."""
    import pyarrow

    def as_float(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(as_float, value))
        return float(value) if isinstance(value, Decimal) else value

    try:
        return pyarrow.array(values)
    except (ValueError, TypeError):
        return pyarrow.array(as_float(values))


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        cause = " ".join((error.diag.message_primary or str(error)).split())
        if isinstance(error, psycopg.errors.LockNotAvailable):
            raise LockTimeoutError(cause) from None
        is_rejection = isinstance(
            error, psycopg.ProgrammingError | psycopg.DataError | psycopg.NotSupportedError
        )
        if is_rejection and not isinstance(error, psycopg.errors.InsufficientPrivilege):
            raise QueryError(cause) from None
        raise EngineError(cause) from None
