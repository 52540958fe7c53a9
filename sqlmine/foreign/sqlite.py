"""A SQLite table, any of whose cells may hold a value of any type."""

import re
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from sqlmine.core.errors import QueryError
from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.foreign.driver import ForeignColumn, Wire, rendered
from sqlmine.foreign.table import Days, ForeignTable

# Each holds the values of those before it, and has a value to show that to a driver.
_SAMPLES = {"BIGINT": "0", "DOUBLE": "0.5", "VARCHAR": "''", "BLOB": "x''"}
_SAMPLED_ROWS = 1000
# SQLite's rule for a column that stores numbers as text.
_TEXT_AFFINITY = re.compile(r"(?i)^(?!.*INT).*(CHAR|CLOB|TEXT)")


class SqliteTable(ForeignTable):
    def _describe(self, table: Table) -> list[ForeignColumn]:
        rows = self._driver.execute(rendered("sqlite_columns", table=Text(table.name)))
        if not rows or table.schema not in ((), ("main",)):
            raise QueryError("")
        # The shell's .import stores an empty cell as the empty text, even among numbers.
        declared = [
            ForeignColumn(name, "VARCHAR", Wire.PLAIN if _TEXT_AFFINITY.match(kind) else Wire.NOT_BLANK)
            for name, kind in rows
        ]
        return self._by_values(declared, None, _SAMPLED_ROWS)

    def _table_names(self, schema: tuple[str, ...]) -> Sequence[str]:
        return [name for (name,) in self._driver.execute(rendered("sqlite_tables"))]

    def typed(self, columns: Sequence[ForeignColumn], *, as_written: bool) -> Sequence[ForeignColumn]:
        return self._by_values(columns, self._where, None)

    def _by_values(
        self, columns: Sequence[ForeignColumn], where: Sql | None, limit: int | None
    ) -> list[ForeignColumn]:
        unsure = [column for column in columns if column.wire is Wire.NOT_BLANK]
        if not unsure:
            return list(columns)
        names = list(map(self._quoted, unsure))
        [widest] = self._driver.execute(
            rendered("sqlite_types", table=self._name, columns=names, where=where, limit=limit)
        )
        types = {column: list(_SAMPLES)[position] for column, position in zip(unsure, widest, strict=True)}
        return [replace(column, type_name=types.get(column, column.type_name)) for column in columns]

    def batches(self, columns: Sequence[ForeignColumn], days: Days | None) -> Generator[Any, None, None]:
        """ADBC takes a column's type from the first batch, and fails on a later value of a wider one.

        So a row of samples goes first.
        """
        samples = [Sql(_SAMPLES[column.type_name]) for column in columns]
        select = rendered("sqlite_rows", samples=samples, rows=Sql(self.select(columns, days)))
        with closing(self._driver.batches(select)) as batches:
            yield next(batches).slice(1)
            yield from batches
