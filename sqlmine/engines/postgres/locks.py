"""Locks on PostgreSQL: holding a source still, taking turns with other runs, and not holding up readers."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from sqlmine.core.errors import EngineError, FileHeldError, listed
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.postgres.errors import LockTimeoutError
from sqlmine.engines.postgres.session import PostgresSession

# Readers queue behind a statement that waits for an exclusive lock.
BRIEF_WAIT = {"lock_timeout": "50ms"}


class PostgresLocks(PostgresSession):
    def lock(self, schema: tuple[str, ...], name: str) -> None:
        self.execute(f"SELECT pg_advisory_xact_lock({lock_key(f'{schema[0]}.{name}')})")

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


def lock_key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(f"sqlmine {name}".encode()).digest()[:7])
