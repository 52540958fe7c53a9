"""Publishing results and adding to the history on PostgreSQL."""

from collections.abc import Sequence
from contextlib import nullcontext

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import Hint, Replacement, StoredObject
from sqlmine.engines.postgres.access import find_relation
from sqlmine.engines.postgres.catalog import PostgresCatalog
from sqlmine.engines.postgres.history import HISTORY, share
from sqlmine.engines.postgres.locks import PostgresLocks
from sqlmine.engines.postgres.replacing import Replacing, drop_parts, identify_rows, require_replaceable


class PostgresResults(PostgresCatalog, PostgresLocks):
    def create(self, replacement: Replacement) -> None:
        table = replacement.stored.table
        with self.atomic():
            if replacement.stored.is_view:
                super().create(replacement)
                return
            self.lock_inputs(replacement.select)
            super().create(replacement)
            identify_rows(self, table)
            if table.name == HISTORY:
                share(self, table)

    def insert(self, table: Table, select: Sql) -> int:
        is_history = table.name == HISTORY
        if is_history and table not in self.dialect.stand_ins:
            share(self, table)
        with self.hinted(Hint.USERS_SQL) if is_history else nullcontext():  # it may fire their triggers
            return super().insert(table, select)

    def prepare_to_replace(self, schema: tuple[str, ...], earlier: Sequence[StoredObject]) -> None:
        if schema[0] not in self.writable_schemas():
            raise InputError(
                f"this role may not create tables in the schema {schema[0]!r}: "
                "grant it USAGE and CREATE there, or name another, as in --into SCHEMA.NAME"
            )
        require_replaceable(self, earlier)
        history = find_relation(self, Table(HISTORY, schema))
        if history and history.is_ours and history.lacks_replica_identity:
            identify_rows(self, Table(HISTORY, schema))

    def replace(self, earlier: Sequence[StoredObject], replacements: Sequence[Replacement]) -> None:
        # Refilled rather than renamed: an analyst's view would follow a renamed table.
        self._refilled = Replacing(self, earlier, replacements).run()

    def remove(self, parts: Sequence[StoredObject]) -> None:
        drop_parts(self, parts)

    def reclaim_space(self) -> None:
        if self._refilled:
            self.execute_outside_transaction(f"VACUUM (SKIP_LOCKED) {self.names(self._refilled)}")
