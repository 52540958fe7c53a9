"""Mining in memory, so that the result file stays free for others until there is something to publish."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, FileHeldError
from sqlmine.core.trace import Trace
from sqlmine.engines.duckdb.engine import DuckDB
from sqlmine.engines.duckdb.files import OpenInThisProcessError, clear_spill_files, connect

CATALOG = "sqlmine_workspace"


class Workspace(DuckDB):
    def __init__(self, memory: duckdb.DuckDBPyConnection, trace: Trace, clock: Clock, path: Path) -> None:
        super().__init__(memory, trace, clock)
        self._path = path
        self._held: str | None = None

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
        if self._held:
            yield
            return
        # The statements name no file, so that what --show-sql writes can be replayed in the file itself.
        with self.untraced():
            if only_to_look:
                catalog = self._attach(self._path, read_only=True)
            else:
                catalog = self.clock.when_free(lambda: self._attach(self._path, read_only=False))
                clear_spill_files(self._path)
        self._held = catalog
        try:
            yield
        finally:
            self._held = None
            # What is committed is in the write-ahead log, even if a full disk stops the checkpoint.
            with suppress(EngineError), self.untraced(), self.clock.overlooked():
                self._detach(catalog)

    def _search_path(self) -> list[tuple[str, ...]]:
        """Names are looked for in the file. It is not on DuckDB's own path, where its macros would be too."""
        return [(self._held or CATALOG, "main")]
