"""The DuckDB engine, put together from a class for each job."""

from sqlmine.engines.base import Capability
from sqlmine.engines.duckdb.attaching import DuckDBAttaching
from sqlmine.engines.duckdb.catalog import DuckDBCatalog
from sqlmine.engines.duckdb.results import DuckDBResults
from sqlmine.engines.duckdb.scratch import DuckDBScratch
from sqlmine.engines.duckdb.settings import DuckDBSettings
from sqlmine.engines.duckdb.transfer import DuckDBTransfer


class DuckDB(DuckDBSettings, DuckDBCatalog, DuckDBScratch, DuckDBResults, DuckDBTransfer, DuckDBAttaching):
    """It runs in this process, and also reads files and writes exports for the other engines."""

    capabilities = ~Capability.NONE
    word_bits = 126
