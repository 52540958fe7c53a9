"""Bringing a server's rows into a DuckDB file, a batch at a time, so that memory does not grow with them."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines import open_engine
from sqlmine.engines.base import Capability, Engine, LocalEngine, OrderedRows
from sqlmine.output.query import Query


@contextmanager
def on_this_machine(
    engine: Engine, query: Query, limit: int | None, folder: Path
) -> Iterator[tuple[Engine, Query]]:
    """DuckDB, and a query that gives the same rows there."""
    if engine.can(Capability.READS_FILES):
        yield engine, query
        return

    def select(columns: Sequence[Name | Sql]) -> Sql:
        return render(engine.dialect, "output/ordered", **query.values() | {"columns": columns}, limit=limit)

    wanted = OrderedRows(query.rows, query.columns, limit, lambda: query.count(engine), select)
    copy, view = Table("copy"), Table("batch")
    with (
        closing(engine.fetch_in_batches(wanted)) as batches,
        open_engine(folder / "transfer.duckdb") as local,
    ):
        assert isinstance(local, LocalEngine)
        for number, batch in enumerate(batches):
            with local.registered(batch.rows, view):
                types = batch.types or [column.type_name for column in local.columns(view)]
                is_json = [batch.has_json_lists and column.is_list for column in query.columns]
                columns = list(zip(wanted.names, map(Sql, types), is_json, strict=True))
                typed = render(local.dialect, "output/export/typed_batch", table=view, columns=columns)
                (local.insert if number else local.create_table)(copy, typed)
        order = () if batch.is_ordered else query.order
        yield local, replace(query, rows=copy, columns=local.columns(copy), order=order)
