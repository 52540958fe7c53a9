"""Attaching other DuckDB files to a connection."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlmine.core.errors import EngineError, FileHeldError, InputError
from sqlmine.core.quoting import Name, Text
from sqlmine.engines.duckdb.files import OpenInThisProcessError, opening, require_database
from sqlmine.engines.duckdb.session import DuckDBSession

_SQLITE_HEADER = b"SQLite format 3"


class DuckDBAttaching(DuckDBSession):
    @contextmanager
    def attached(self, path: Path, alias: str) -> Iterator[str]:
        """Another DuckDB file, read-only. Yields the name of its catalog."""
        require_database(path, "--source-db")
        if known := self._catalog_of(path):
            yield known
            return

        def attach() -> None:
            try:
                self._attach(path, alias, read_only=True)
            except OpenInThisProcessError as error:  # waiting would not help
                raise InputError(f"{error}: close that one, or give it as `db`") from None
            except FileHeldError:
                raise
            except EngineError:
                _require_no_sqlite(path)
                raise

        self.clock.when_free(attach)
        try:
            yield alias
        finally:
            with suppress(EngineError), self.clock.overlooked():
                self._detach(alias)

    def _attach(self, path: Path, alias: str = "", *, read_only: bool) -> str:
        """Returns the name of its catalog, which without an alias DuckDB chooses."""
        quote = self.dialect.quote
        named = f" AS {quote(Name(alias))}" if alias else ""
        with opening(path):
            self.execute(f"ATTACH {quote(Text(str(path)))}{named} (TYPE duckdb{', READ_ONLY' * read_only})")
        return alias or self._catalog_of(path)

    def _detach(self, catalog: str) -> None:
        self.execute(f"DETACH {self.dialect.quote(Name(catalog))}")

    def _catalog_of(self, path: Path) -> str:
        with self.clock.overlooked():
            files = self.execute("SELECT database_name, path FROM duckdb_databases()")
        return next(
            (name for name, file in files if file and Path(file).exists() and path.samefile(file)), ""
        )


def _require_no_sqlite(path: Path) -> None:
    """Only for a file that DuckDB could not open: closing a file lifts this process's locks on it."""
    with opening(path), path.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
            raise InputError(f"--source-db: {path} is a SQLite file, so write sqlite:///{path}") from None
