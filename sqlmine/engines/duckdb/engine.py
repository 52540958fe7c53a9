"""The DuckDB engine, put together from a class for each job."""

from collections.abc import Sequence

from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import Capability
from sqlmine.engines.duckdb.attaching import DuckDBAttaching
from sqlmine.engines.duckdb.catalog import DuckDBCatalog
from sqlmine.engines.duckdb.results import DuckDBResults
from sqlmine.engines.duckdb.settings import DuckDBSettings
from sqlmine.engines.duckdb.transfer import DuckDBTransfer


class DuckDB(DuckDBSettings, DuckDBCatalog, DuckDBResults, DuckDBTransfer, DuckDBAttaching):
    """Scratch tables are temporary: they never reach the file, and vanish if the process dies."""

    capabilities = ~Capability.NONE

    def scratch(self, name: str, is_view: bool) -> Table:
        return Table(name)

    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        return self._create("CREATE TEMPORARY TABLE", table, select, parameters)
