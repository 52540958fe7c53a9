"""Heavy steps on several of the server's cores.

Left to share a scan among its workers, the planner gathers the rows below the first unnest, and does the rest
on one core. So a heavy step is a UNION ALL of partitions, of which each worker takes one (Parallel Append).
"""

from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.postgres.login import WORKER_LIMITS
from sqlmine.engines.postgres.scratch import PostgresScratch
from sqlmine.engines.postgres.settings import PostgresSettings

_WHOLE_PARTITIONS = {
    "min_parallel_table_scan_size": "1TB",
    "parallel_setup_cost": "0",
    # While the leader worked on a partition, nobody would store the rows of the others.
    "parallel_leader_participation": "off",
}


class PostgresParallel(PostgresSettings, PostgresScratch):
    @property
    def parallel_partitions(self) -> int:
        if not self._scratch_schema:  # workers cannot read temporary tables
            return 1
        settings = self.login.settings
        wanted = self._threads or int(settings["max_parallel_workers_per_gather"])
        # Every partition scans the whole input, so more of them than workers would only cost.
        return max(min(wanted, *(int(settings[name]) for name in WORKER_LIMITS)), 1)

    def create_in_parallel(self, table: Table, partitions: Sql) -> Table:
        """The planner asks for log2(partitions) + 1 workers, unless a table in the union wants more."""
        workers, empty = self.parallel_partitions, Table(f"{table.name}_0", table.schema)
        name = self.dialect.quote(empty)
        with self.using(_WHOLE_PARTITIONS | {"max_parallel_workers_per_gather": str(workers)}), self.atomic():
            self.execute(
                f"CREATE UNLOGGED TABLE {name} WITH (parallel_workers = {workers}) AS\n"
                f"{partitions.text}\nWITH NO DATA"
            )
            filled = self.create_scratch(table, Sql(f"SELECT * FROM {name} UNION ALL\n{partitions.text}"))
            self.drop(empty, is_view=False)
        return filled
