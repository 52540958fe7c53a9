"""Reading a PySpark DataFrame that is to be mined elsewhere than on its Spark."""

from collections.abc import Generator
from typing import Any

from sqlmine.core.quoting import Table
from sqlmine.engines.base import Row
from sqlmine.engines.spark.dialect import SparkDialect
from sqlmine.foreign.driver import Driver, ForeignColumn, columns_of, rendered


class SparkDriver(Driver):
    backend = "spark"

    def __init__(self, session: Any) -> None:
        self._session = session

    def identifier(self, name: str) -> str:
        return SparkDialect("spark").identifier(name)

    def execute(self, statement: str) -> list[Row]:
        return [tuple(row.values()) for row in self._session.sql(statement).toArrow().to_pylist()]

    def batches(self, select: str) -> Generator[Any, None, None]:
        """All at once: Spark has no cursors, and a second pass over a frame may give other rows."""
        yield self._session.sql(select).toArrow()

    def columns(self, table: Table) -> list[ForeignColumn]:
        return columns_of(self._session.sql(rendered("no_rows", table=self.quote(table))).toArrow())
