"""Who may read what sqlmine makes in PostgreSQL. Nobody is to gain rows through a copy or a view."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.core.errors import EngineError
from sqlmine.core.quoting import Table, Text
from sqlmine.engines.base import StoredObject
from sqlmine.engines.postgres.session import PostgresSession


@dataclass(frozen=True)
class Relation:
    """A published table or view, as engines/postgres/relation describes it."""

    owner: str
    is_ours: bool
    has_row_security: bool
    hides_rows: bool
    is_security_invoker: bool
    has_triggers: bool
    is_customised: bool
    lacks_replica_identity: bool


@dataclass(frozen=True)
class _Grantee:
    role: str
    has_default_privileges: bool
    may_read_origins: bool


def find_relation(engine: PostgresSession, table: Table) -> Relation | None:
    return next((Relation(*row) for row in engine.catalog("relation", table)), None)


def describe(engine: PostgresSession, table: Table) -> Relation:
    if relation := find_relation(engine, table):
        return relation
    raise EngineError(f"another session dropped {table} while this run wrote it: run it again")


def revoke_all(engine: PostgresSession, table: Table) -> None:
    _revoke(engine, table, _grantees(engine, table, ()))


def follow(engine: PostgresSession, stored: StoredObject, origins: Sequence[Table]) -> None:
    """Keep rows that come from `origins` from those who may not read them there.

    A grant that somebody chose to make stays, unless it would get round a row-level policy.
    """
    grantees, own = _grantees(engine, stored.table, origins), describe(engine, stored.table)
    has_policies = any(describe(engine, origin).has_row_security for origin in origins)
    barred = [each for each in grantees if each.has_default_privileges and not each.may_read_origins]
    if stored.is_view:
        by_default = [each for each in grantees if each.has_default_privileges]
        chosen = [each for each in grantees if not each.has_default_privileges]
        # With the reader's own rights, a view also follows what is revoked before the next run.
        is_wanted = has_policies or (by_default and all(each.may_read_origins for each in chosen))
        if is_wanted and not own.is_security_invoker:
            use_readers_rights(engine, stored.table)
    elif has_policies and not own.has_row_security:
        barred = grantees
    _revoke(engine, stored.table, barred)


def use_readers_rights(engine: PostgresSession, view: Table) -> None:
    engine.execute(f"ALTER VIEW {engine.dialect.quote(view)} SET (security_invoker = true)")


def _grantees(engine: PostgresSession, table: Table, origins: Sequence[Table]) -> list[_Grantee]:
    names = [Text(engine.dialect.quote(origin)) for origin in origins]
    return [_Grantee(*row) for row in engine.catalog("grantees", table, origins=names)]


def _revoke(engine: PostgresSession, table: Table, grantees: Sequence[_Grantee]) -> None:
    if grantees:
        roles = ", ".join(each.role for each in grantees)
        engine.execute(f"REVOKE ALL ON {engine.dialect.quote(table)} FROM {roles} CASCADE")
