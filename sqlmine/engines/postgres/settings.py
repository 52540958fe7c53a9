"""The PostgreSQL settings that a run, a hint or a user's condition asks for."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from sqlmine.core.errors import InputError, QueryError
from sqlmine.core.quoting import Sql
from sqlmine.engines.base import Hint, checking_memory_limit, open_transaction_error
from sqlmine.engines.postgres.login import PLANNER
from sqlmine.engines.postgres.session import PostgresSession

_OLDEST_VERSION = 15  # the first with security_invoker views
_MINING = {
    "work_mem": "256MB",
    "jit": "off",  # compiling costs more than most steps
    "default_statistics_target": "10",
}


class PostgresSettings(PostgresSession):
    _threads: int | None = None

    @contextmanager
    def mining(self, threads: int | None, memory_limit: str | None) -> Iterator[None]:
        if self._is_in_callers_transaction:
            raise open_transaction_error()
        if (version := self._connection.info.server_version // 10_000) < _OLDEST_VERSION:
            raise InputError(
                f"this server is PostgreSQL {version}, and sqlmine needs {_OLDEST_VERSION} or later: "
                "upgrade it, or mine an export of the table"
            )
        settings = _MINING | PLANNER
        # So that the query of a killed run ends too. Not every operating system has this.
        with suppress(QueryError):
            settings |= self._accepted({"client_connection_check_interval": "1s"})
        self._threads = threads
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
        settings = dict(self.login.users_settings) if Hint.USERS_SQL in hints else {}
        if Hint.SPARSE_KEYS in hints:  # sorting takes half the time of growing a huge hash table
            settings["enable_hashagg"] = "off"
        if Hint.DENSE_JOINS in hints:  # a parallel plan would hash the large side in every worker
            settings["max_parallel_workers_per_gather"] = "0"
        return self.using(settings)

    def condition(self, text: str) -> Sql:
        checked = super().condition(text)
        if not self._is_mining:  # a run says which of its steps holds it; a reader's every query may
            self._overrides.append(self.login.users_settings)
        return checked
