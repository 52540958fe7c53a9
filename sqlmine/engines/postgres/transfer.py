"""Moving rows into and out of PostgreSQL, by COPY."""

import math
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

from psycopg.abc import Buffer
from psycopg.types.string import TextLoader

from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.core.temporary import temporary_folder
from sqlmine.engines.base import WIDEST_DECIMAL, Batch, Batches, Column, LocalEngine, OrderedRows
from sqlmine.engines.postgres.scratch import PostgresScratch

BATCH_ROWS = 50_000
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
                with self.traced(statement), self._cursor() as cursor:
                    with cursor.copy(statement.encode()) as copy, path.open("rb") as file:
                        while block := file.read(2**20):
                            self.clock.check()
                            copy.write(block)
                    count = cursor.rowcount
                self.execute(f"ANALYZE {quote(table)}")
        return Table(table.name, table.schema, lambda: count)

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
        """The values travel as text, and each batch names the types that DuckDB is to cast them to."""
        types = self._types_in_duckdb(rows)
        select = rows.select(list(map(self._for_copy, rows.columns)))
        statement = f"COPY (\n{select.text}\n) TO STDOUT (FORMAT csv, ENCODING 'UTF8')"
        with (
            self.snapshot(),
            self.configured(),
            self.traced(statement),
            self._cursor() as cursor,
            cursor.copy(statement.encode(self._connection.info.encoding)) as copy,
        ):
            lines = iter(copy)
            while True:
                batch = list(islice(lines, BATCH_ROWS))
                # DuckDB could not sort them again: it does not know the order of an enum's values, say.
                yield Batch(_as_texts(batch, rows.columns), types, is_ordered=True, has_json_lists=True)
                if len(batch) < BATCH_ROWS:
                    return

    def _for_copy(self, column: Column) -> Name | Sql:
        name = self.dialect.identifier(column.name)
        if column.is_list:
            return Sql(f"array_to_json(CAST(source.{name} AS TEXT[])) AS {name}")
        return Name(column.name) if column.is_numeric else Sql(f"CAST(source.{name} AS TEXT) AS {name}")

    def _types_in_duckdb(self, rows: OrderedRows) -> list[str]:
        """DuckDB's decimals have a fixed scale, so a bare NUMERIC gets the one that its values need."""

        def fitting(column: Column) -> str:
            if column not in digits:
                return column.translated_type(_TYPES_IN_DUCKDB)
            after, before = digits[column] or (math.inf, 0)
            return f"numeric({WIDEST_DECIMAL},{after})" if after + before <= WIDEST_DECIMAL else "FLOAT8"

        unsized = [column for column in rows.columns if column.type_name == "numeric"]
        names = [Name(column.name) for column in unsized]
        select = render(self.dialect, "engines/postgres/scales", table=rows.table, columns=names)
        digits = dict(zip(unsized, self.fetch(select)[0], strict=True)) if unsized else {}
        return list(map(fitting, rows.columns))


def _as_texts(lines: Sequence[Buffer], columns: Sequence[Column]) -> Any:
    """An Arrow table of text, from lines of CSV in which only NULL is empty and unquoted."""
    import pyarrow
    from pyarrow import csv

    schema = pyarrow.schema([(column.name, pyarrow.string()) for column in columns])
    if not (text := b"".join(lines)):
        return schema.empty_table()
    return csv.read_csv(
        pyarrow.BufferReader(text),
        csv.ReadOptions(column_names=schema.names, block_size=min(len(text) + 1, 2**31 - 1)),
        csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
        csv.ConvertOptions(
            column_types=schema, null_values=[""], strings_can_be_null=True, quoted_strings_can_be_null=False
        ),
    )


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
