"""Scratch tables on PostgreSQL: where they go, who may read them, and clearing those of killed runs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlmine.core.errors import EngineError, InputError
from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.engines.base import StoredObject
from sqlmine.engines.postgres.access import revoke_all
from sqlmine.engines.postgres.catalog import PostgresCatalog
from sqlmine.engines.postgres.errors import LockTimeoutError
from sqlmine.engines.postgres.locks import BRIEF_WAIT, PostgresLocks, lock_key

# Backups leave out the tables whose names begin so.
_PREFIX = "sqlmine_scratch_"
_SCRATCH = re.compile(r"sqlmine_(?:scratch_)?([0-9a-f]{8})_\d+_\w+")
_LEASE = Text("Scratch rows of a run of sqlmine, which may need them until (UTC) ")


class PostgresScratch(PostgresCatalog, PostgresLocks):
    """Scratch tables are unlogged tables beside the results: temporary ones get no parallel plans.

    A run shows that it is alive by an advisory lock on its id. Behind a pooler, where that lock would stay
    with somebody else's session, it writes on each table until when it may need it.
    """

    _scratch_schema: tuple[str, ...] = ()
    _run_id = ""
    _is_locked = False

    @contextmanager
    def working_in(self, schema: tuple[str, ...], run_id: str, result: str) -> Iterator[None]:
        self._scratch_schema, self._run_id = schema if result else self._any_room(schema), run_id
        try:
            if self._scratch_schema:
                self._clear_abandoned()
            yield
        finally:
            if self._is_locked:
                with suppress(EngineError), self.clock.overlooked():
                    self.execute(f"SELECT pg_advisory_unlock({lock_key(run_id)})")

    def _any_room(self, preferred: tuple[str, ...]) -> tuple[str, ...]:
        """For a command that stores nothing. No schema means temporary tables."""
        writable = self.writable_schemas()
        if preferred and preferred[0] in writable:
            return preferred
        if self.login.may_use_temporary:
            return ()
        if not writable:
            raise InputError("this role has no place for scratch tables: grant it CREATE on a schema")
        return (writable[0],)

    def _clear_abandoned(self) -> None:
        found = self.catalog("scratch", schema=Text(self._scratch_schema[0]), lease=_LEASE)
        tables = [
            (match, is_view, is_leased)
            for name, is_view, is_leased in found
            if (match := _SCRATCH.fullmatch(name))
        ]
        leased = {match[1] for match, _, is_leased in tables if is_leased}
        for match, is_view, _ in tables:
            if match[1] not in leased:
                with self.atomic():
                    if self.execute(f"SELECT pg_try_advisory_xact_lock({lock_key(match[1])})") == [(True,)]:
                        self.drop_scratch(Table(match[0], self._scratch_schema), is_view=is_view)

    def scratch(self, name: str, is_view: bool) -> Table:
        if not self._is_locked and not self.login.is_pooled:
            self._is_locked = True
            self.execute(f"SELECT pg_advisory_lock({lock_key(self._run_id)})")
        # A view that outlived a killed run would stop the source from being altered or dropped.
        schema = () if is_view and self.login.may_use_temporary else self._scratch_schema
        return Table(_PREFIX + name.removeprefix("sqlmine_"), schema)

    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        with self.atomic():
            self.lock_inputs(select)
            [(rows,)] = self.execute(f"{self._creating(table)} AS\n{select.text}", writes=True)
            self._claim(table, is_view=False)
            self.execute(f"ANALYZE {self.dialect.quote(table)}")
        return Table(table.name, table.schema, lambda: rows)

    def create_view(self, table: Table, select: Sql) -> None:
        with self.atomic():
            super().create_view(table, select)
            if table.name.startswith(_PREFIX):
                self._claim(table, is_view=True)

    def _creating(self, table: Table, columns: str = "") -> str:
        # Autovacuum's lock would be in the way of dropping it.
        kind = "UNLOGGED" if table.schema else "TEMPORARY"
        return f"CREATE {kind} TABLE {self.dialect.quote(table)} {columns}WITH (autovacuum_enabled = off)"

    def _claim(self, table: Table, *, is_view: bool) -> None:
        """Before the commit: default privileges would open the source's rows to those who may not read it."""
        if table.schema:
            with self.untraced():
                revoke_all(self, table)
                if self.login.is_pooled:
                    [(comment,)] = self.catalog("lease", lease=_LEASE)
                    self.comment(StoredObject(table, is_view, comment), {})

    def drop_scratch(self, table: Table, *, is_view: bool) -> None:
        """One that a backup holds is left to the next run. Only scratch views can depend on it."""
        with (
            suppress(LockTimeoutError),
            self._transaction(self.begin_writing, is_traced=False),
            self.using(BRIEF_WAIT),
        ):
            self.drop(table, is_view=is_view, cascade=True)
