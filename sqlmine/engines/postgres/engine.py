"""The PostgreSQL engine, put together from a class for each job."""

from sqlmine.engines.postgres.parallel import PostgresParallel
from sqlmine.engines.postgres.results import PostgresResults
from sqlmine.engines.postgres.transfer import PostgresTransfer


class Postgres(PostgresParallel, PostgresResults, PostgresTransfer):
    """A result is an ordinary table, which a rerun empties and refills."""

    faster_route = (
        "If the rows may leave the server, a run is several times faster in DuckDB: give this server as "
        "--source-db and a file as --db, and copy the result back with `sqlmine export`."
    )
