"""Scratch tables on DuckDB. They are temporary: they never reach the file, and vanish with the process."""

from collections.abc import Sequence

from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.duckdb.session import DuckDBSession


class DuckDBScratch(DuckDBSession):
    def scratch(self, name: str, is_view: bool) -> Table:
        return Table(name)

    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        return self._create("CREATE TEMPORARY TABLE", table, select, parameters)
