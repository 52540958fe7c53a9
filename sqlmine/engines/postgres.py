"""The PostgreSQL engine: connecting, settings, scratch tables and the catalog."""

import hashlib
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
from psycopg.pq import DiagnosticField, TransactionStatus
from psycopg.rows import tuple_row
from psycopg.types import TypeInfo
from psycopg.types.array import register_array

from sqlmine.engines.addresses import Address
from sqlmine.engines.base import (
    Column,
    Engine,
    Hint,
    Kind,
    Replacement,
    Row,
    StoredObject,
    checking_memory_limit,
    named_like,
)
from sqlmine.engines.clock import Clock
from sqlmine.engines.duckdb import DuckDB
from sqlmine.engines.postgres_results import replace_in_place, require_unread
from sqlmine.errors import EngineError, InputError, QueryError, not_found
from sqlmine.quoting import Dialect, Name, Sql, Table, Text
from sqlmine.templates import render
from sqlmine.trace import Trace

_LONGEST_NAME = 63
# Without the probes, a run whose network has gone silent would wait for two hours.
_CONNECTION = {
    "connect_timeout": 10,
    "keepalives_idle": 60,
    "keepalives_interval": 10,
    "keepalives_count": 6,
    "fallback_application_name": "sqlmine",
}
_CANCEL_SECONDS = 5
_SCRATCH = re.compile(r"sqlmine_([0-9a-f]{8})_\d+_\w+")
_SETTINGS = {
    "standard_conforming_strings": "on",
    "extra_float_digits": "1",  # thresholds are stored as text, and must come back the same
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
_KINDS = {"S": Kind.TEXT, "N": Kind.NUMBER, "B": Kind.BOOLEAN, "E": Kind.CATEGORY}
_TYPES_FROM_DUCKDB = {
    r"BOOLEAN|SMALLINT|INTEGER|BIGINT|DATE|TIME|UUID|TIMESTAMP WITH TIME ZONE|DECIMAL\(.*\)": r"\g<0>",
    r"U?TINYINT|USMALLINT": "INTEGER",
    r"UINTEGER": "BIGINT",
    r"UBIGINT|U?HUGEINT": "NUMERIC",
    r"FLOAT": "FLOAT4",
    r"DOUBLE": "FLOAT8",
    r"TIMESTAMP(_\w+)?": "TIMESTAMP",
    r"(?s).+": "TEXT",
}


@dataclass(frozen=True)
class PostgresDialect(Dialect):
    def identifier(self, text: str) -> str:
        quoted = super().identifier(text)
        if len(text.encode()) > _LONGEST_NAME:  # it would be cut short without an error
            raise InputError(f"the name {text!r} is past PostgreSQL's limit of {_LONGEST_NAME} bytes")
        return quoted

    def folded(self, name: str) -> str:
        return name.lower()


@contextmanager
def opened(
    db: Address | psycopg.Connection[Any], trace: Trace, clock: Clock, read_only: bool
) -> Iterator[Engine]:
    with ExitStack() as stack:
        connection = stack.enter_context(_connect(db)) if isinstance(db, Address) else db
        if connection.info.transaction_status is TransactionStatus.IDLE and not connection.autocommit:
            connection.autocommit = True
            stack.callback(lambda: None if connection.closed else connection.set_autocommit(False))
        yield Postgres(connection, trace, clock)


def _connect(address: Address) -> psycopg.Connection[Any]:
    try:
        given = psycopg.conninfo.conninfo_to_dict(address.secret)
    except psycopg.Error:  # its message would quote the address
        raise InputError(f"the address of {address} is malformed. In a password, write % as %25") from None
    settings: dict[str, Any] = {**_CONNECTION, **given, "client_encoding": "utf8"}
    try:
        return psycopg.connect(**settings, autocommit=True)
    except psycopg.Error as error:
        cause = " ".join(str(error).splitlines()[0].rpartition("failed: ")[2].removeprefix("FATAL:").split())
        raise EngineError(f"cannot connect to {address}: {cause}") from None


class Postgres(Engine):
    """Scratch tables are unlogged tables beside the results: temporary ones get no parallel plans."""

    dialect = PostgresDialect("postgres")
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ"
    # Whatever the default, a writer must see what was committed while it waited for its lock.
    begin_writing = "BEGIN ISOLATION LEVEL READ COMMITTED"

    def __init__(self, connection: psycopg.Connection[Any], trace: Trace, clock: Clock) -> None:
        super().__init__(trace, clock)
        self._connection = connection
        self._refilled: list[Table] = []

    def _execute(self, statement: str, parameters: Sequence[object], writes: bool) -> list[Row]:
        # On Ctrl-C, psycopg cancels the server's query before it lets the interrupt through.
        with _translated_errors(), self._connection.cursor(row_factory=tuple_row) as cursor:
            cursor.execute(statement.encode(self._connection.info.encoding), prepare=False)
            return [(cursor.rowcount,)] if writes else self._rows(cursor)

    def _rows(self, cursor: psycopg.Cursor[Row]) -> list[Row]:
        """psycopg would give an array of an enum or a domain as one string."""
        if not cursor.description:
            return []
        if unknown := [c.type_code for c in cursor.description if not cursor.adapters.types.get(c.type_code)]:
            arrays = self.fetch(render(self.dialect, "catalog/postgres_arrays", types=unknown))
            for name, element, array in arrays:
                register_array(TypeInfo(name, element, array), cursor)
        return cursor.fetchall()

    def cancel(self) -> None:
        if self._connection.info.transaction_status is TransactionStatus.ACTIVE:
            with _translated_errors():
                self._connection.cancel_safe(timeout=_CANCEL_SECONDS)

    def catalog(self, query: str, table: Table) -> list[Row]:
        return self.fetch(
            render(self.dialect, f"catalog/postgres_{query}", table=Text(self.dialect.quote(table)))
        )

    @contextmanager
    def mining(self, threads: int | None, memory_limit: str | None) -> Iterator[None]:
        if self._connection.info.transaction_status in (TransactionStatus.INTRANS, TransactionStatus.INERROR):
            raise InputError("the connection has an open transaction: commit it or roll it back first")
        with ExitStack() as stack:
            self._users_planner = {name: self.execute(f"SHOW {name}")[0][0] for name in _PLANNER}
            for name, value in (_SETTINGS | _PLANNER).items():
                stack.enter_context(self._setting(name, value))
            # So that the query of a killed run ends too. Not every server has this.
            with suppress(EngineError):
                stack.enter_context(self._setting("client_connection_check_interval", "1s"))
            if threads is not None:
                stack.enter_context(self._setting("max_parallel_workers_per_gather", str(threads - 1)))
            if memory_limit is not None:
                with checking_memory_limit(memory_limit):
                    stack.enter_context(self._setting("work_mem", memory_limit))
            yield

    @contextmanager
    def hinted(self, hints: Hint) -> Iterator[None]:
        with ExitStack() as stack:
            if Hint.SPARSE_KEYS in hints:  # sorting takes half the time of growing a huge hash table
                stack.enter_context(self._setting("enable_hashagg", "off"))
            if Hint.DENSE_JOINS in hints:  # a parallel plan would hash the large side in every worker
                stack.enter_context(self._setting("max_parallel_workers_per_gather", "0"))
            if Hint.USERS_SQL in hints:
                for name, value in self._users_planner.items():
                    stack.enter_context(self._setting(name, value))
            yield

    @contextmanager
    def _setting(self, name: str, value: str) -> Iterator[None]:
        [(before,)] = self.execute(f"SHOW {name}")
        self.execute(f"SET {name} = {self.dialect.literal(value)}")
        try:
            yield
        finally:
            with suppress(EngineError), self.clock.overlooked():  # a lost connection has no settings
                self.execute(f"SET {name} = {self.dialect.literal(before)}")

    @contextmanager
    def working_in(self, schema: tuple[str, ...], run_id: str, result: str) -> Iterator[None]:
        """A run holds a lock on its id, so scratch tables whose lock is free were left by a killed run."""
        self._scratch_schema = schema
        [(self._may_use_temporary,)] = self.execute(
            "SELECT has_database_privilege(current_database(), 'TEMP')"
        )
        self.execute(f"SELECT pg_advisory_lock({_lock_key(run_id)})")
        try:
            for stored in self.objects(schema):
                if match := _SCRATCH.fullmatch(stored.table.name):
                    self._drop_if_abandoned(stored, match[1])
            yield
        finally:
            with suppress(EngineError), self.clock.overlooked():
                self.execute(f"SELECT pg_advisory_unlock({_lock_key(run_id)})")

    def _drop_if_abandoned(self, stored: StoredObject, run_id: str) -> None:
        with suppress(EngineError), self.transaction():  # it may be another role's
            if self.execute(f"SELECT pg_try_advisory_xact_lock({_lock_key(run_id)})") == [(True,)]:
                self.drop(stored.table, is_view=stored.is_view, cascade=True)

    def lock(self, schema: tuple[str, ...], name: str) -> None:
        self.execute(f"SELECT pg_advisory_xact_lock({_lock_key(f'{schema[0]}.{name}')})")

    def scratch(self, name: str, is_view: bool) -> Table:
        # A view that outlived a killed run would stop the source from being altered or dropped.
        return Table(name, () if is_view and self._may_use_temporary else self._scratch_schema)

    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        stored = self._create("CREATE UNLOGGED TABLE", table, select)
        self.execute(f"ANALYZE {self.dialect.quote(table)}")
        return stored

    def drop_scratch(self, table: Table, *, is_view: bool) -> None:
        self.drop(table, is_view=is_view, cascade=True)  # only scratch views can depend on it

    def upload(self, local: DuckDB, rows: Table, table: Table) -> Table:
        quote, columns = self.dialect.quote, local.columns(rows)
        declared = ", ".join(
            f"{quote(Name(column.name))} {column.type_by(_TYPES_FROM_DUCKDB)}" for column in columns
        )
        self.execute(f"CREATE UNLOGGED TABLE {quote(table)} ({declared})")
        described = [(Name(column.name), column.is_list) for column in columns]
        with (
            tempfile.TemporaryDirectory() as folder,
            _translated_errors(),
            self._connection.cursor() as cursor,
        ):
            path = Path(folder) / "rows.csv"
            local.write_csv(
                render(local.dialect, "catalog/postgres_upload", table=rows, columns=described), path
            )
            statement = f"COPY {quote(table)} FROM STDIN (FORMAT csv, ENCODING 'UTF8')"
            with (
                self.traced(statement),
                _translated_errors(),
                cursor.copy(statement.encode()) as copy,
                path.open("rb") as file,
            ):
                while block := file.read(2**20):
                    self.clock.check()
                    copy.write(block)
        self.execute(f"ANALYZE {quote(table)}")
        return table

    def replace(self, earlier: Sequence[StoredObject], parts: Sequence[Replacement]) -> None:
        # Refilled rather than renamed: an analyst's view would follow a renamed table.
        keepers = [part for part in parts if part.origins]
        outdated = named_like(keepers, earlier)
        self._refilled = replace_in_place(self, outdated, keepers)
        self._refilled += replace_in_place(
            self, [old for old in earlier if old not in outdated], [p for p in parts if not p.origins]
        )

    def remove(self, parts: Sequence[StoredObject]) -> None:
        require_unread(self, parts)
        super().remove(parts)

    def reclaim_space(self) -> None:
        if self._refilled:
            self.execute(f"VACUUM (SKIP_LOCKED) {', '.join(map(self.dialect.quote, self._refilled))}")

    def schema(self, given: tuple[str, ...]) -> tuple[str, ...]:
        schemas = [name for (name,) in self.execute("SELECT nspname FROM pg_namespace ORDER BY 1")]
        wanted = given[-1] if given else self.execute("SELECT current_schema()")[0][0]
        if wanted is None:
            raise InputError("this role has no default schema: name one, as in --into SCHEMA.NAME")
        self._require_this_database(given)
        for spelling in (wanted, wanted.lower()):
            if spelling in schemas:
                return (spelling,)
        raise not_found(
            f"no schema {wanted!r}", wanted, "Schemas", [s for s in schemas if not s.startswith("pg_")]
        )

    def _require_this_database(self, schema: tuple[str, ...]) -> None:
        if len(schema) == 2 and schema[0] != self._connection.info.dbname:
            raise InputError(f"{schema[0]!r} is not the database of this connection")

    def objects(self, schema: tuple[str, ...], prefix: str = "") -> list[StoredObject]:
        rows = self.fetch(render(self.dialect, "catalog/postgres_objects", schema=Text(schema[0])))
        return [StoredObject(Table(name, schema), is_view, comment) for name, is_view, comment in rows]

    def locate(self, table: Table) -> StoredObject | None:
        schema = self.schema(table.schema) if table.schema else ()
        for spelling in (table.name, table.name.lower()):
            for home, name, is_view in self.catalog("table", Table(spelling, schema)):
                return StoredObject(Table(name, (home,)), is_view, "")
        return None

    def columns(self, table: Table) -> list[Column]:
        return [
            Column(name, _kind(category, base), is_list, type_name)
            for name, type_name, is_list, category, base in self.catalog("columns", table)
        ]

    def _syntax_error(self, statement: str) -> str | None:
        """Preparing parses one statement, and runs none."""
        with _translated_errors():
            result = self._connection.pgconn.prepare(b"", statement.encode(self._connection.info.encoding))
        if result.error_field(DiagnosticField.SQLSTATE) != b"42601":
            return None
        return (result.error_field(DiagnosticField.MESSAGE_PRIMARY) or b"").decode(errors="replace")

    def arrow(self, select: Sql) -> Any:
        import pyarrow

        with _translated_errors(), self._connection.cursor(row_factory=tuple_row) as cursor:
            rows = self._rows(cursor.execute(select.text.encode(self._connection.info.encoding)))
            names = [column.name for column in cursor.description or []]
        return pyarrow.table(
            [list(column) for column in zip(*rows, strict=True)] or [[] for _ in names], names=names
        )


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        cause = " ".join((error.diag.message_primary or str(error)).split())
        is_rejection = isinstance(
            error, psycopg.ProgrammingError | psycopg.DataError | psycopg.NotSupportedError
        )
        if is_rejection and not isinstance(error, psycopg.errors.InsufficientPrivilege):
            raise QueryError(cause) from None
        raise EngineError(cause) from None


def _lock_key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(f"sqlmine {name}".encode()).digest()[:7])


def _kind(category: str, base: str) -> Kind:
    if base in ("float4", "float8"):
        return Kind.FLOAT
    return Kind.OTHER if base == "money" else _KINDS.get(category, Kind.OTHER)
