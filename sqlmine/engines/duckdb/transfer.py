"""Moving rows into and out of DuckDB: frames, Arrow batches and CSV."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import FrameKind
from sqlmine.engines.duckdb.errors import translated_errors
from sqlmine.engines.duckdb.session import DuckDBSession

_CONVERTERS = {"pandas": "df", "polars": "pl", "arrow": "to_arrow_table"}


class DuckDBTransfer(DuckDBSession):
    def arrow(self, select: Sql) -> Any:
        return self.frame(select, "arrow")

    def frame(self, select: Sql, kind: FrameKind) -> Any:
        with translated_errors():
            result = self._connection.sql(select.text)
            return getattr(result, _CONVERTERS[kind])()

    def batches(self, select: Sql, rows: int) -> Any:
        with translated_errors():
            return self._connection.sql(select.text).to_arrow_reader(rows)

    def write_csv(self, select: Sql, path: Path) -> None:
        self.execute(
            f"COPY ({select.text}) TO {self.dialect.literal(str(path))} (HEADER false, FORCE_QUOTE *)"
        )

    @contextmanager
    def registered(self, frame: object, table: Table) -> Iterator[None]:
        with translated_errors():
            self._connection.register(table.name, frame)
        try:
            yield
        finally:
            self._connection.unregister(table.name)

    @contextmanager
    def reading_through(self, file_system: Any) -> Iterator[None]:
        """One of fsspec's, for the paths that begin with its protocol."""
        with translated_errors():
            self._connection.register_filesystem(file_system)
        try:
            yield
        finally:
            self._connection.unregister_filesystem(file_system.protocol)
