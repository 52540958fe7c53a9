"""A PostgreSQL table. ADBC gives many of its types as raw bytes, so the server turns those into text."""

import re
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

from sqlmine.core.errors import QueryError
from sqlmine.core.quoting import Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.postgres.dialect import PostgresDialect
from sqlmine.foreign.driver import UNSIZED_DECIMAL, ForeignColumn, Wire, rendered
from sqlmine.foreign.table import Days, ForeignTable

_DIALECT = PostgresDialect("postgres")
_PLAIN = {
    "bool": "BOOLEAN",
    "int2": "SMALLINT",
    "int4": "INTEGER",
    "int8": "BIGINT",
    "float4": "FLOAT",
    "float8": "DOUBLE",
    "text": "VARCHAR",
    "varchar": "VARCHAR",
    "uuid": "UUID",
    "bytea": "BLOB",
    "time": "TIME",
}
_TIMES = {"date": "DATE", "timestamp": "TIMESTAMP", "timestamptz": "TIMESTAMPTZ"}
_SIZED = re.compile(r"numeric\(([12]?\d|3[0-8]),(\d+)\)")


class PostgresTable(ForeignTable):
    def _describe(self, table: Table) -> list[ForeignColumn]:
        select = render(_DIALECT, "engines/postgres/columns", table=Text(_DIALECT.quote(table)))
        rows = self._driver.execute(select.text)
        if not rows:
            raise QueryError("")
        return [
            _column(name, declared, is_list, category, base, has_spellings=bool(compared_as))
            for name, declared, is_list, category, base, _, compared_as, _ in rows
        ]

    def _table_names(self, schema: tuple[str, ...]) -> Sequence[str]:
        select = rendered("postgres_tables", schema=Text(schema[-1]) if schema else None)
        return [name for (name,) in self._driver.execute(select)]

    def batches(self, columns: Sequence[ForeignColumn], days: Days | None) -> Generator[Any, None, None]:
        """COPY takes its snapshot before its locks, and would find a table that was just reloaded empty."""
        self._driver.execute(rendered("postgres_lock", table=self._name))
        yield from super().batches(columns, days)

    def typed(self, columns: Sequence[ForeignColumn], *, as_written: bool) -> Sequence[ForeignColumn]:
        """Arrow has no infinite times, but text does."""
        if not as_written:
            return columns
        return [
            replace(
                column,
                has_spellings=False,
                wire=Wire.ISO_TIME if column.wire is Wire.FINITE_TIME else column.wire,
            )
            for column in columns
        ]


def _column(
    name: str, declared: str, is_list: bool, category: str, base: str, *, has_spellings: bool
) -> ForeignColumn:
    brackets, as_text = "[]" * is_list, Wire.TEXT_LIST if is_list else Wire.TEXT
    if has_spellings:
        return ForeignColumn(name, f"VARCHAR{brackets}", as_text, has_spellings=not is_list)
    if base in _PLAIN:
        return ForeignColumn(name, _PLAIN[base] + brackets)
    if base in _TIMES:
        return ForeignColumn(name, _TIMES[base] + brackets, Wire.PLAIN if is_list else Wire.FINITE_TIME)
    if base == "numeric":
        sized = _SIZED.match(declared)
        if sized and int(sized[2]) <= int(sized[1]):
            return ForeignColumn(name, f"DECIMAL({sized[1]},{sized[2]}){brackets}", as_text)
        return ForeignColumn(name, UNSIZED_DECIMAL + brackets, as_text, is_unsized=True)
    if base == "money" and not is_list:
        return ForeignColumn(name, UNSIZED_DECIMAL, Wire.MONEY, is_unsized=True)
    if category == "C":  # a record, whose fields --item can then name
        return ForeignColumn(name, "VARCHAR", Wire.JSON)
    return ForeignColumn(name, f"VARCHAR{brackets}", as_text)
