"""Bringing a server's rows into a DuckDB file, a batch at a time, so that memory does not grow with them."""

import math
import re
import secrets
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines import open_engine
from sqlmine.engines.base import Capability, Column, Engine
from sqlmine.engines.duckdb.engine import DuckDB
from sqlmine.output.query import Query

# Arrow tables, each with the DuckDB types of its columns unless its own will do.
_Batches = Generator[tuple[Any, list[str] | None], None, None]

POSTGRES_BATCH = 50_000
# Each batch is a pass over the table.
SPARK_BATCH = 500_000
_WIDEST_DECIMAL = 38
_TYPES_FROM_POSTGRES = {
    r"boolean|smallint|integer|bigint|real|double precision|date": r"\g<0>",
    r"timestamp(\(\d\))? (with(out)? time zone)": r"timestamp \2",
    r"numeric\(([12]?\d|3[0-8]),\d+\)": r"\g<0>",
    r"(?s).+": "VARCHAR",
}


@contextmanager
def on_this_machine(
    engine: Engine, query: Query, limit: int | None, folder: Path
) -> Iterator[tuple[Engine, Query]]:
    """DuckDB, and a query that gives the same rows there."""
    if engine.can(Capability.READS_FILES):
        yield engine, query
        return
    batches = (_from_postgres if engine.dialect.name == "postgres" else _from_spark)(engine, query, limit)
    copy, batch = Table("copy"), Table("batch")
    with closing(batches), open_engine(folder / "transfer.duckdb") as local:
        for number, (rows, types) in enumerate(batches):
            with cast(DuckDB, local).registered(rows, batch):
                types = types or [column.type_name for column in local.columns(batch)]
                columns = list(zip(map(Name, query.names), map(Sql, types), strict=True))
                select = render(local.dialect, "core/cast_columns", table=batch, columns=columns)
                (local.insert if number else local.create_table)(copy, select)
        # PostgreSQL has sorted them, by its own order of an enum's values, say.
        order = () if engine.dialect.name == "postgres" else query.order
        yield local, replace(query, rows=copy, columns=local.columns(copy), order=order)


def _from_postgres(engine: Engine, query: Query, limit: int | None) -> _Batches:
    """The values alone would not tell the type of a column of NULLs."""
    types = _local_types(engine, query)
    columns = [
        (Name(column.name), column.is_list, not re.match(r"bool|\w*int|real|double|date|timestamp", local))
        for column, local in zip(query.columns, types, strict=True)
    ]
    select = render(
        engine.dialect, "output/export/fetched", **query.values() | {"columns": columns}, limit=limit
    )
    cursor = f"sqlmine_{secrets.token_hex(4)}"
    with engine.snapshot():  # the cursor ends with it, and so never stays behind in a pooler's session
        engine.execute(f"DECLARE {cursor} NO SCROLL CURSOR FOR\n{select.text}")
        while True:
            rows = engine.arrow(Sql(f"FETCH {POSTGRES_BATCH} FROM {cursor}"))
            yield rows, types
            if len(rows) < POSTGRES_BATCH:
                return


def _local_types(engine: Engine, query: Query) -> list[str]:
    def fitting(column: Column) -> str:
        if column not in digits:
            return column.type_by(_TYPES_FROM_POSTGRES)
        after, before = digits[column] or (math.inf, 0)
        return f"numeric({_WIDEST_DECIMAL},{after})" if after + before <= _WIDEST_DECIMAL else "FLOAT8"

    unsized = [column for column in query.columns if column.type_name == "numeric"]
    select = render(
        engine.dialect, "output/export/scales", table=query.rows, columns=[Name(c.name) for c in unsized]
    )
    digits = dict(zip(unsized, engine.fetch(select)[0], strict=True)) if unsized else {}
    return list(map(fitting, query.columns))


def _from_spark(engine: Engine, query: Query, limit: int | None) -> _Batches:
    """Spark has no cursors, and would gather all of a sorted result on its driver."""
    if limit is not None and limit <= SPARK_BATCH:
        yield engine.arrow(query.select(engine, limit)), None
        return
    shares = max(math.ceil(query.count(engine) / SPARK_BATCH), 1)
    for share in range(shares):
        yield (
            engine.arrow(
                render(engine.dialect, "output/export/share", **query.values(), share=share, shares=shares)
            ),
            None,
        )
