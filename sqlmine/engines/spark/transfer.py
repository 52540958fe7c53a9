"""Moving rows into and out of Spark, in Arrow batches."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlmine.core.errors import EngineError, InputError
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Batch, Batches, Kind, LocalEngine, OrderedRows
from sqlmine.engines.spark.errors import translated_errors
from sqlmine.engines.spark.scratch import SparkScratch

# Each batch that is fetched costs a pass over the table.
BATCH_ROWS = 500_000
_UPLOAD_ROWS = 1_000_000
# What DuckDB must cast to, for Spark to have the type.
_UPLOAD_TYPES = {
    r"BOOLEAN|(TINY|SMALL|BIG)INT|INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)": r"\g<0>",
    r"DATE|BLOB|TIMESTAMP WITH TIME ZONE": r"\g<0>",
    r"U(TINY|SMALL)INT|UINTEGER": "BIGINT",
    r"UBIGINT|U?HUGEINT": "DECIMAL(38, 0)",
    r"TIMESTAMP(_\w+)?": "TIMESTAMP",
    r"(?s).+": "VARCHAR",
}


class SparkTransfer(SparkScratch):
    def upload(self, local: LocalEngine, rows: Table, table: Table) -> Table:
        """In batches through the session, since the executors may not see this machine's disk."""
        import pyarrow
        from pyspark.sql.pandas.types import from_arrow_schema

        columns = [(Name(c.name), Sql(c.translated_type(_UPLOAD_TYPES))) for c in local.columns(rows)]
        reader = local.batches(
            render(local.dialect, "core/cast_columns", table=rows, columns=columns), _UPLOAD_ROWS
        )

        schema = from_arrow_schema(reader.schema, prefer_timestamp_ntz=True)

        def append(batch: Any) -> None:
            writer = self._session.createDataFrame(batch, schema).write
            writer.format("parquet").mode("append").saveAsTable(self.dialect.quote(table))

        heading = f"-- Load {self.dialect.quote(table)} in batches"
        with self.traced(heading), _checking_client(self._session), translated_errors(), reader:
            append(reader.schema.empty_table())
            for batch in reader:
                self.clock.check()
                append(pyarrow.Table.from_batches([batch]))
        return self.measured(table)

    def arrow(self, select: Sql) -> Any:
        self.fit(select)
        with translated_errors():
            return self._session.sql(select.text).toArrow()

    def fetch_in_batches(self, rows: OrderedRows) -> Batches:
        """Spark has no cursors, and would gather all of a sorted result on its driver."""
        if rows.limit is not None and rows.limit <= BATCH_ROWS:
            yield from super().fetch_in_batches(rows)
            return
        shares = max(math.ceil(rows.count() / BATCH_ROWS), 1)
        columns = [(Name(column.name), column.kind is not Kind.OTHER) for column in rows.columns]
        for share in range(shares):
            values = {"table": rows.table, "columns": columns, "share": share, "shares": shares}
            yield Batch(self.arrow(render(self.dialect, "engines/spark/share", **values)))


@contextmanager
def _checking_client(session: Any) -> Iterator[None]:
    """Around an upload, for which a newer PySpark asks for settings that an older server lacks."""
    try:
        yield
    except EngineError as error:
        if "SQL_CONF_NOT_FOUND" not in str(error):
            raise
        raise InputError(
            f"this PySpark is too new to send rows to Spark {session.version}: "
            f"pip install 'pyspark[connect]=={session.version}', or mine a table that is on the server"
        ) from None
