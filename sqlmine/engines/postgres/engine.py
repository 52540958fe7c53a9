"""The PostgreSQL engine: connecting, the catalog, and what publishing asks of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, InputError, not_found
from sqlmine.core.quoting import Dialect, Name, Sql, Table, Text
from sqlmine.core.trace import Trace
from sqlmine.engines.addresses import Address
from sqlmine.engines.base import Column, Engine, Hint, Kind, Replacement, StoredObject
from sqlmine.engines.postgres import history as postgres_history
from sqlmine.engines.postgres import results as postgres_results
from sqlmine.engines.postgres.access import find_relation
from sqlmine.engines.postgres.history import HISTORY
from sqlmine.engines.postgres.scratch import PostgresScratch, lock_key

_LONGEST_NAME = 63
# Without the probes, a run whose network has gone silent would wait for two hours.
_CONNECTION = {
    "connect_timeout": 10,
    "keepalives_idle": 60,
    "keepalives_interval": 10,
    "keepalives_count": 6,
}
_KINDS = {"S": Kind.TEXT, "N": Kind.NUMBER, "B": Kind.BOOLEAN, "E": Kind.CATEGORY}


@dataclass(frozen=True)
class PostgresDialect(Dialect):
    # Tables that this role can reach only through a view.
    stand_ins: Mapping[Table, Table] = field(default_factory=dict, compare=False)

    def quote(self, value: Name | Text | Sql | Table) -> str:
        return super().quote(self.stand_ins.get(value, value) if isinstance(value, Table) else value)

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
        yield Postgres(connection, trace, clock, read_only)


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


class Postgres(PostgresScratch):
    dialect: PostgresDialect = PostgresDialect("postgres")

    def __init__(
        self, connection: psycopg.Connection[Any], trace: Trace, clock: Clock, read_only: bool
    ) -> None:
        super().__init__(connection, trace, clock)
        self._read_only = read_only
        self._refilled: list[Table] = []

    def lock(self, schema: tuple[str, ...], name: str) -> None:
        self.execute(f"SELECT pg_advisory_xact_lock({lock_key(f'{schema[0]}.{name}')})")

    def create(self, part: Replacement) -> None:
        table = part.stored.table
        with self.atomic():
            if part.stored.is_view:
                super().create(part)
                return
            self.lock_inputs(part.select)
            super().create(part)
            postgres_results.identify_rows(self, table)
            if table.name == HISTORY:
                postgres_history.share(self, table)

    def insert(self, table: Table, select: Sql) -> int:
        is_history = table.name == HISTORY
        if is_history and table not in self.dialect.stand_ins:
            postgres_history.share(self, table)
        with self.hinted(Hint.USERS_SQL) if is_history else nullcontext():  # it may fire their triggers
            return super().insert(table, select)

    def prepare_to_replace(self, schema: tuple[str, ...], earlier: Sequence[StoredObject]) -> None:
        if schema[0] not in self.writable_schemas():
            raise InputError(
                f"this role may not create tables in the schema {schema[0]!r}: "
                "grant it USAGE and CREATE there, or name another, as in --into SCHEMA.NAME"
            )
        postgres_results.require_replaceable(self, earlier)
        history = find_relation(self, Table(HISTORY, schema))
        if history and history.is_ours and history.lacks_replica_identity:
            postgres_results.identify_rows(self, Table(HISTORY, schema))

    def replace(self, earlier: Sequence[StoredObject], parts: Sequence[Replacement]) -> None:
        # Refilled rather than renamed: an analyst's view would follow a renamed table.
        self._refilled = postgres_results.Replacing(self, earlier, parts).run()

    def remove(self, parts: Sequence[StoredObject]) -> None:
        postgres_results.remove(self, parts)

    def reclaim_space(self) -> None:
        if self._refilled:
            self.execute_outside_transaction(f"VACUUM (SKIP_LOCKED) {self.names(self._refilled)}")

    def schema(self, given: tuple[str, ...]) -> tuple[str, ...]:
        schemas = [name for (name,) in self.execute("SELECT nspname FROM pg_namespace ORDER BY 1")]
        wanted = given[-1] if given else self.login.default_schema or self._only_writable_schema()
        self._require_this_database(given)
        for spelling in (wanted, wanted.lower()):
            if spelling in schemas:
                return (spelling,)
        raise not_found(
            f"no schema {wanted!r}", wanted, "Schemas", [s for s in schemas if not s.startswith("pg_")]
        )

    def _only_writable_schema(self) -> str:
        writable = self.writable_schemas()
        if len(writable) != 1:
            raise InputError(
                "this role has no default schema: set its search_path, or name one, as in --into SCHEMA.NAME"
            )
        return writable[0]

    def _require_this_database(self, schema: tuple[str, ...]) -> None:
        # Behind a pooler, the name in the address may be an alias.
        if len(schema) == 2 and [(schema[0],)] != self.execute("SELECT current_database()"):
            raise InputError(f"{schema[0]!r} is not the database of this connection")

    def objects(self, schema: tuple[str, ...], prefix: str = "") -> list[StoredObject]:
        rows = self.catalog("objects", schema=Text(schema[0]))
        found = [StoredObject(Table(name, schema), is_view, comment) for name, is_view, comment in rows]
        history, stand_ins = Table(HISTORY, schema), self.dialect.stand_ins
        if prefix == HISTORY and history not in stand_ins and any(each.table == history for each in found):
            view = postgres_history.stand_in(self, history, to_write=not self._read_only)
            self.dialect = PostgresDialect("postgres", {**stand_ins, history: view} if view else stand_ins)
        return found

    def locate(self, table: Table) -> StoredObject | None:
        schemas = list(map(Text, self.schema(table.schema) if table.schema else self.login.search_path))
        for spelling in (table.name, table.name.lower()):
            for home, is_view in self.catalog("table", name=Text(spelling), schemas=schemas):
                # Behind a pooler, a killed run would leave its view of the source, in the way of ALTER TABLE.
                return StoredObject(Table(spelling, (home,)), is_view or self.login.is_pooled, "")
        return None

    def columns(self, table: Table) -> list[Column]:
        with self.using({"search_path": ("pg_catalog", "pg_temp")}):  # so that other types come qualified
            rows = self.catalog("columns", table)
        self._type_schemas.update(row[-1] for row in rows if row[-1])
        return [
            Column(
                name,
                _kind(category, base),
                is_list,
                type_name,
                has_collation=has_collation,
                compared_as=compared_as,
                is_decimal_with_nan=base == "numeric",
            )
            for name, type_name, is_list, category, base, has_collation, compared_as, _ in rows
        ]


def _kind(category: str, base: str) -> Kind:
    if base in ("float4", "float8"):
        return Kind.FLOAT
    return Kind.OTHER if base == "money" else _KINDS.get(category, Kind.OTHER)
