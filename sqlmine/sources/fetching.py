"""Storing the Arrow batches of another database for DuckDB to read.

Each becomes a temporary Parquet file. In a scratch table, they would take more memory than the mining does.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.temporary import temporary_folder
from sqlmine.engines.base import WIDEST_DECIMAL
from sqlmine.foreign.driver import UNSIZED_DECIMAL, ForeignColumn
from sqlmine.foreign.errors import translated_errors
from sqlmine.sources.files.base import escaped_path
from sqlmine.steps import Run, progress

_WIDEST_BIGINT = 18
# One of DuckDB's threads reads each.
_ROW_GROUP = 250_000


def empty_table(run: Run, columns: Sequence[ForeignColumn]) -> Table:
    return run.step("sources/foreign/rows", file_groups=[], columns=[_typed(c, c.type_name) for c in columns])


def stored_batches(run: Run, columns: Sequence[ForeignColumn], batches: Iterable[Any]) -> Table:
    """A view of their rows."""
    from pyarrow import parquet, table, types

    folder, rows = run.resources.enter_context(temporary_folder()), 0
    # DuckDB reads files together only if their types are the same.
    groups: list[list[Text]] = []
    schema = None
    for number, batch in enumerate(batches):
        _require_declared_lists(columns, batch)
        path, texts = folder / f"{number}.parquet", [f.name for f in batch.schema if types.is_string(f.type)]
        with translated_errors(f"cannot store the fetched rows in {folder.parent}", None):
            parquet.write_table(
                table(batch),
                path,
                compression="none",
                use_dictionary=texts,
                write_statistics=False,
                row_group_size=_ROW_GROUP,
            )
        if batch.schema != schema:
            groups.append([])
        groups[-1].append(escaped_path(path))
        schema, rows = batch.schema, rows + batch.num_rows
        progress.debug("Fetched %s rows", f"{rows:,}")
    # A number of no declared size is text until all of its digits are known.
    as_text = [_typed(c, c.type_name.replace(UNSIZED_DECIMAL, "VARCHAR")) for c in columns]
    unsized = run.subquery("sources/foreign/rows", file_groups=groups, columns=as_text)
    typed = [_typed(c, _fitting(run, unsized, c) if c.is_unsized else c.type_name) for c in columns]
    return run.view("sources/foreign/rows", file_groups=groups, columns=typed)


def _typed(column: ForeignColumn, type_name: str) -> tuple[Name, Sql, bool]:
    return Name(column.name), Sql(type_name), column.type_name.startswith(("DATE", "TIMESTAMP", "DECIMAL"))


def _fitting(run: Run, table: Sql, column: ForeignColumn) -> str:
    is_list = column.type_name.endswith("]")
    before, after = run.fetch_one(
        "sources/foreign/digits", table=table, column=Name(column.name), is_list=is_list
    )
    if before is None or before + after > WIDEST_DECIMAL:
        fitting = "DOUBLE"
    elif not after and before <= _WIDEST_BIGINT:
        fitting = "BIGINT"
    else:
        fitting = f"DECIMAL({before + after}, {after})"
    return fitting + "[]" * is_list


def _require_declared_lists(columns: Sequence[ForeignColumn], batch: Any) -> None:
    """Some dialects declare an array as text. Cast to that, a whole basket would be one item."""
    for column, field in zip(columns, batch.schema, strict=True):
        if column.type_name == "VARCHAR" and field.type.num_fields:
            raise InputError(
                f"column {column.name!r} holds lists or records, and its driver does not declare them: "
                "read a view that has a row for each element"
            )
