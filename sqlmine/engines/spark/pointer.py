"""Switching a result on Spark, which has no transactions.

A run's rows are in tables of its own. One view, the pointer, names them all, and the result's views read it.
"""

import re
from collections.abc import Mapping, Sequence

from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Replacement, StoredObject, named_like
from sqlmine.engines.spark.catalog import SparkCatalog


def switch(
    engine: SparkCatalog,
    pointer: Table,
    earlier: Sequence[StoredObject],
    replacements: Sequence[Replacement],
    tables: Mapping[Table, Table],
) -> None:
    """`tables` holds the new rows of each part that has its own. At every step, all views show one run."""
    quote = engine.dialect.quote
    rewritten = {old.table for old in named_like(replacements, earlier)}
    reshaped = [
        replacement
        for replacement in replacements
        if replacement.stored.is_view
        and not (replacement.stored.table in rewritten and _keeps_its_columns(engine, replacement))
    ]
    definitions = engine.definitions([old.table for old in earlier])
    followers = {view for view, text in definitions.items() if pointer.name in text}
    if direct := _read_directly(pointer, definitions):
        # Views of format 1 each name their table. They move to the pointer while it has their own rows.
        if not followers:  # or a killed run had begun this
            _point(engine, pointer, direct)
        for view in direct:
            _follow(engine, pointer, view)
        followers |= set(direct)
    for old in earlier:
        if old.table not in rewritten:
            engine.drop(old.table, is_view=True)
    _point(engine, pointer, tables)
    for replacement in replacements:
        view, comment = replacement.stored.table, quote(Text(replacement.stored.comment))
        if view in tables and view not in rewritten:
            select = _part(engine, pointer, view).text
            engine.execute(f"CREATE VIEW {quote(view)} COMMENT {comment} WITH SCHEMA EVOLUTION AS\n{select}")
        elif view in tables:
            # Also where it follows already: this stores its new columns, so that no reader has to.
            _follow(engine, pointer, view, evolves=view in followers)
        elif replacement in reshaped:
            columns = ", ".join(
                f"{quote(Name(name))} COMMENT {quote(Text(text))}"
                for name, text in replacement.columns.items()
            )
            engine.execute(
                f"CREATE OR REPLACE VIEW {quote(view)} ({columns}) COMMENT {comment} "
                f"WITH SCHEMA TYPE EVOLUTION AS\n{replacement.select.text}"
            )


def _keeps_its_columns(engine: SparkCatalog, replacement: Replacement) -> bool:
    return [column.name for column in engine.columns(replacement.stored.table)] == list(replacement.columns)


def _read_directly(pointer: Table, definitions: Mapping[Table, str]) -> dict[Table, Table]:
    pattern = r"SELECT \* FROM .*`(sqlmine_[0-9a-f]{10}_data_\w+)`"
    matches = {view: re.fullmatch(pattern, text) for view, text in definitions.items()}
    return {view: Table(match[1], pointer.schema) for view, match in matches.items() if match}


def _point(engine: SparkCatalog, pointer: Table, tables: Mapping[Table, Table]) -> None:
    parts = [
        (Text(view.name), _column(view), Sql(f"STRUCT<{engine.fields(table)}>"), table)
        for view, table in tables.items()
    ]
    verb = "ALTER" if engine.locate(pointer) else "CREATE"
    select = render(engine.dialect, "engines/spark/pointer", parts=parts)
    engine.execute(f"{verb} VIEW {engine.dialect.quote(pointer)} AS\n{select.text}")


def _follow(engine: SparkCatalog, pointer: Table, view: Table, *, evolves: bool = False) -> None:
    name = engine.dialect.quote(view)
    if not evolves:
        engine.execute(f"ALTER VIEW {name} WITH SCHEMA EVOLUTION")
    engine.execute(f"ALTER VIEW {name} AS\n{_part(engine, pointer, view).text}")


def _part(engine: SparkCatalog, pointer: Table, view: Table) -> Sql:
    values = {"pointer": pointer, "text": Text(view.name), "column": _column(view)}
    return render(engine.dialect, "engines/spark/pointed_part", **values)


def _column(view: Table) -> Name:
    return Name(f"{view.name}_row")
