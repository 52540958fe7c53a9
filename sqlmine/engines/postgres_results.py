"""Replacing results in PostgreSQL, where dropping a table takes its grants with it and a view forbids it."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sqlmine.engines.base import Replacement, StoredObject
from sqlmine.errors import InputError
from sqlmine.quoting import Table

if TYPE_CHECKING:
    from sqlmine.engines.postgres import Postgres


def replace_in_place(
    engine: "Postgres", earlier: Sequence[StoredObject], parts: Sequence[Replacement]
) -> list[Table]:
    """Refill and return the tables whose columns stay the same. Until the commit, readers see old rows."""
    quote = engine.dialect.quote
    new = {part.stored.table: part for part in parts}
    reshaped = {old.table for old in earlier if old.table in new and not _fits(engine, old, new[old.table])}
    ours = {old.table for old in earlier}
    reshaped |= {view for table in reshaped for view in _dependents(engine, table) if view in ours}
    grants, kept = [], set()
    for old in sorted(earlier, key=lambda old: not old.is_view):
        readers = _dependents(engine, old.table)
        if old.table in reshaped and readers:
            raise InputError(
                f"the columns of {old.table.name} change in this run, and the view {readers[0]} reads it: "
                "drop that view, or choose another --into"
            )
        granted = [statement for (statement,) in engine.catalog("grants", old.table)]
        # A stale part that others use stays, empty.
        if old.table in reshaped or not (old.table in new or readers or granted):
            engine.drop(old.table, is_view=old.is_view)
            grants += granted if old.table in new else []
        else:
            kept.add(old.table)
            if not old.is_view:
                engine.execute(f"DELETE FROM {quote(old.table)}", writes=True)
    for part in parts:
        if part.stored.table not in kept:
            engine.create(part)
        elif not part.stored.is_view:
            engine.insert(part.stored.table, part.select)
    for statement in grants:
        engine.execute(statement)
    return [old.table for old in earlier if old.table in kept and not old.is_view]


def require_unread(engine: "Postgres", parts: Sequence[StoredObject]) -> None:
    ours = {part.table for part in parts}
    for part in parts:
        for reader in _dependents(engine, part.table):
            if reader not in ours:
                raise InputError(f"the view {reader} reads {part.table.name}: drop that view first")


def _fits(engine: "Postgres", old: StoredObject, part: Replacement) -> bool:
    if old.is_view or part.stored.is_view:
        return old.is_view == part.stored.is_view
    probe = engine.scratch(f"sqlmine_probe_{secrets.token_hex(4)}", is_view=True)
    engine.create_view(probe, part.select)
    shapes = [[(column.name, column.type_name) for column in engine.columns(t)] for t in (old.table, probe)]
    engine.drop(probe, is_view=True)
    return shapes[0] == shapes[1]


def _dependents(engine: "Postgres", table: Table) -> list[Table]:
    return [Table(name, (schema,)) for schema, name in engine.catalog("dependents", table)]
