"""Mining in memory, so that the result file stays free for others until there is something to publish."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from sqlmine.engines.clock import Clock
from sqlmine.engines.duckdb import DuckDB
from sqlmine.engines.duckdb_files import (
    OpenInThisProcessError,
    connect,
    create_if_missing,
    require_database,
)
from sqlmine.errors import EngineError, FileHeldError
from sqlmine.quoting import Name
from sqlmine.trace import Trace

_CATALOG = "sqlmine_workspace"


@contextmanager
def opened_beside(path: Path, trace: Trace, clock: Clock) -> Iterator[DuckDB]:
    create_if_missing(path)
    require_database(path, "--db")
    # It spills where the file itself would, rather than in the working folder.
    with duckdb.connect(config={"temp_directory": f"{path}.tmp"}) as memory:
        # The file must get the name that DuckDB always gives it, and that may be `memory`.
        memory.execute(f"ATTACH ':memory:' AS {_CATALOG}; USE {_CATALOG}; DETACH memory")
        workspace = Workspace(memory, trace, clock, path)
        shared = clock.when_free(workspace.connection_of_this_process)
        if shared is None:
            yield workspace
        else:
            with shared:
                yield DuckDB(shared, trace, clock)


class Workspace(DuckDB):
    def __init__(self, memory: duckdb.DuckDBPyConnection, trace: Trace, clock: Clock, path: Path) -> None:
        super().__init__(memory, trace, clock)
        self._path = path
        self._is_holding = False

    def connection_of_this_process(self) -> duckdb.DuckDBPyConnection | None:
        """If the caller has the file open, it cannot be attached, and is held anyway."""
        try:
            with self.holding(only_to_look=True):
                return None
        except OpenInThisProcessError:
            return connect(self._path, read_only=False)
        except FileHeldError:
            return None

    @contextmanager
    def holding(self, *, only_to_look: bool = False) -> Iterator[None]:
        if self._is_holding:
            yield
            return
        # The statements name no file, so that what --show-sql writes can be replayed in the file itself.
        with self.untraced():
            if only_to_look:
                catalog = self._attach(self._path, read_only=True)
            else:
                catalog = self.clock.when_free(lambda: self._attach(self._path, read_only=False))
        self._is_holding = True
        try:
            with self.untraced():
                self.execute(f"USE {self.dialect.quote(Name(catalog))}")
            yield
        finally:
            self._is_holding = False
            # What is committed is in the write-ahead log, even if a full disk stops the checkpoint.
            with suppress(EngineError), self.untraced(), self.clock.overlooked():
                self.execute(f"USE {_CATALOG}")
                self._detach(catalog)
