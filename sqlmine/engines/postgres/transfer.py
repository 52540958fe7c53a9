"""Moving rows into PostgreSQL by COPY, and out of it through a cursor."""

import math
import re
import secrets
from decimal import Decimal
from typing import Any

from psycopg.types.string import TextLoader

from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.core.temporary import temporary_folder
from sqlmine.engines.base import Batch, Batches, Column, LocalEngine, OrderedRows
from sqlmine.engines.postgres.scratch import PostgresScratch

BATCH_ROWS = 50_000
_WIDEST_DECIMAL = 38
_ARROW_TYPES = {"bool", "int2", "int4", "int8", "oid", "float4", "float8", "numeric", "bytea"}
_ARROW_TYPES |= {"date", "time", "timestamp", "timestamptz", "interval"}
_TYPES_FROM_DUCKDB = {
    r"BOOLEAN|SMALLINT|INTEGER|BIGINT|DATE|TIME|UUID|TIMESTAMP WITH TIME ZONE|DECIMAL\(.*\)": r"\g<0>",
    r"U?TINYINT|USMALLINT": "INTEGER",
    r"UINTEGER": "BIGINT",
    r"UBIGINT|U?HUGEINT": "NUMERIC",
    r"FLOAT": "FLOAT4",
    r"DOUBLE": "FLOAT8",
    r"TIMESTAMP(_\w+)?": "TIMESTAMP",
    r"(?s).+": "TEXT",
}
_TYPES_IN_DUCKDB = {
    r"boolean|smallint|integer|bigint|real|double precision|date": r"\g<0>",
    r"timestamp(\(\d\))? (with(out)? time zone)": r"timestamp \2",
    r"numeric\(([12]?\d|3[0-8]),\d+\)": r"\g<0>",
    r"(?s).+": "VARCHAR",
}
# Values of the other types travel as text, which DuckDB casts.
_TRAVELS_AS_IS = re.compile(r"bool|\w*int|real|double|date|timestamp")


class PostgresTransfer(PostgresScratch):
    def upload(self, local: LocalEngine, rows: Table, table: Table) -> Table:
        quote, columns = self.dialect.quote, local.columns(rows)
        declared = ", ".join(
            f"{quote(Name(column.name))} {column.translated_type(_TYPES_FROM_DUCKDB)}" for column in columns
        )
        described = [(Name(column.name), column.is_list) for column in columns]
        statement = f"COPY {quote(table)} FROM STDIN (FORMAT csv, ENCODING 'UTF8')"
        with temporary_folder() as folder:
            path = folder / "rows.csv"
            local.write_csv(
                render(local.dialect, "engines/postgres/upload", table=rows, columns=described), path
            )
            with self.configured():
                self.execute(self._creating(table, f"({declared}) "))
                self._claim(table, is_view=False)
                with (
                    self.traced(statement),
                    self._cursor() as cursor,
                    cursor.copy(statement.encode()) as copy,
                    path.open("rb") as file,
                ):
                    while block := file.read(2**20):
                        self.clock.check()
                        copy.write(block)
                self.execute(f"ANALYZE {quote(table)}")
        return table

    def arrow(self, select: Sql) -> Any:
        import pyarrow

        with self.configured(), self._cursor() as cursor:
            for known in cursor.adapters.types:
                if known.name not in _ARROW_TYPES:  # uuid, inet, json and the like
                    cursor.adapters.register_loader(known.oid, TextLoader)
            rows = self._rows(cursor.execute(select.text.encode(), prepare=False))
            names = [column.name for column in cursor.description or []]
        columns = [_arrow_array(list(column)) for column in zip(*rows, strict=True)]
        return pyarrow.table(columns or [[] for _ in names], names=names)

    def fetch_in_batches(self, rows: OrderedRows) -> Batches:
        """Each batch names its types, since the values would not tell that of a column of NULLs."""
        types = self._types_in_duckdb(rows)
        select = rows.select(
            [
                Name(column.name) if _TRAVELS_AS_IS.match(type_name) else self._as_text(column)
                for column, type_name in zip(rows.columns, types, strict=True)
            ]
        )
        cursor = f"sqlmine_{secrets.token_hex(4)}"
        with self.snapshot():  # the cursor ends with it, and so never stays behind in a pooler's session
            self.execute(f"DECLARE {cursor} NO SCROLL CURSOR FOR\n{select.text}")
            while True:
                fetched = self.arrow(Sql(f"FETCH {BATCH_ROWS} FROM {cursor}"))
                # DuckDB could not sort them again: it does not know the order of an enum's values, say.
                yield Batch(fetched, types, is_ordered=True)
                if len(fetched) < BATCH_ROWS:
                    return

    def _as_text(self, column: Column) -> Sql:
        name = self.dialect.identifier(column.name)
        return Sql(f"CAST(source.{name} AS TEXT{'[]' * column.is_list}) AS {name}")

    def _types_in_duckdb(self, rows: OrderedRows) -> list[str]:
        """DuckDB's decimals have a fixed scale, so a bare NUMERIC gets the one that its values need."""

        def fitting(column: Column) -> str:
            if column not in digits:
                return column.translated_type(_TYPES_IN_DUCKDB)
            after, before = digits[column] or (math.inf, 0)
            return f"numeric({_WIDEST_DECIMAL},{after})" if after + before <= _WIDEST_DECIMAL else "FLOAT8"

        unsized = [column for column in rows.columns if column.type_name == "numeric"]
        names = [Name(column.name) for column in unsized]
        select = render(self.dialect, "engines/postgres/scales", table=rows.table, columns=names)
        digits = dict(zip(unsized, self.fetch(select)[0], strict=True)) if unsized else {}
        return list(map(fitting, rows.columns))


def _arrow_array(values: list[Any]) -> Any:
    """Arrow's decimals have no NaN or infinity, and at most 76 digits."""
    import pyarrow

    def as_float(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(as_float, value))
        return float(value) if isinstance(value, Decimal) else value

    try:
        return pyarrow.array(values)
    except (ValueError, TypeError):
        return pyarrow.array(as_float(values))
