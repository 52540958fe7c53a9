"""Replacing results in PostgreSQL, where dropping a table takes all that others have hung on it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from secrets import token_hex

from sqlmine.core.errors import InputError, QueryError
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Hint, Replacement, Row, StoredObject, views_first
from sqlmine.engines.postgres.access import describe, find_relation, follow, revoke_all, use_readers_rights
from sqlmine.engines.postgres.errors import LockTimeoutError
from sqlmine.engines.postgres.locks import BRIEF_WAIT, PostgresLocks


@dataclass(frozen=True)
class _Dependent:
    """A view, index, policy, trigger, constraint or the like, and the column that it needs, if any."""

    description: str
    column: str | None
    view: Table | None


def require_replaceable(engine: PostgresLocks, earlier: Sequence[StoredObject]) -> None:
    for old in earlier:
        name, relation = old.table.name, find_relation(engine, old.table)
        if relation is None:  # before the mining nothing is locked, so another run may have just dropped it
            continue
        if not relation.is_ours:
            raise InputError(
                f"{name} belongs to the role {relation.owner}: "
                "run as a member of that role, or choose another --into"
            )
        if relation.hides_rows:
            raise InputError(
                f"row-level security may hide rows of {name} from this role, which must replace them all: "
                "set NO FORCE ROW LEVEL SECURITY on it, or choose another --into"
            )
        for tie, other in engine.catalog("tied", old.table):
            raise InputError(
                f"replacing the rows of {name} would harm {other}, because of its {tie}: "
                "drop that, or choose another --into"
            )
        if relation.lacks_replica_identity:
            identify_rows(engine, old.table)


def identify_rows(engine: PostgresLocks, table: Table) -> None:
    """A publication forbids deleting from a table that has no key, unless the whole row is its identity."""
    statement = f"ALTER TABLE IF EXISTS {engine.dialect.quote(table)} REPLICA IDENTITY FULL"
    engine.when_unread([table], lambda: engine.execute(statement))


def drop_parts(engine: PostgresLocks, parts: Sequence[StoredObject]) -> None:
    ours = [part.table for part in parts]
    for table in ours:
        for dependent in _dependents(engine, table):
            if dependent.view and dependent.view not in ours:
                raise InputError(f"the view {dependent.view} reads {table.name}: drop that view first")

    def drop_all() -> None:
        for part in views_first(parts):
            engine.drop(part.table, is_view=part.is_view)

    engine.when_unread(ours, drop_all)


class Replacing:
    """One result's rows are deleted and inserted, so that readers see the old ones until the commit.

    What needs an exclusive lock comes last, when its rows are ready.
    """

    def __init__(
        self, engine: PostgresLocks, earlier: Sequence[StoredObject], replacements: Sequence[Replacement]
    ) -> None:
        self._engine = engine
        self._old = {old.table: old for old in earlier}
        self._new = {replacement.stored.table: replacement for replacement in replacements}
        self._relations = {table: describe(engine, table) for table in self._old}
        self._dependents = {table: _dependents(engine, table) for table in self._old}
        # The tables whose columns change, and where their new rows wait.
        self._staged: dict[Table, Table] = {}
        self._emptied: list[Table] = []

    def run(self) -> list[Table]:
        """Returns the tables that hold deleted rows."""
        engine = self._engine
        for table, replacement in self._new.items():
            if table in self._old and not replacement.stored.is_view:
                # Nobody else ever sees it, since it is dropped before the commit.
                self._refill(replacement, engine.scratch(f"{token_hex(4)}_staged", is_view=False))
            elif not replacement.stored.is_view:
                self._create(replacement)
        stale = [old for table, old in self._old.items() if table not in self._new]
        for old in stale:
            if not old.is_view:
                self._empty(old.table)
        views = [
            old
            for old in self._old.values()
            if any(old.table == each.view for table in self._staged for each in self._dependents[table])
        ]
        for view in views:
            self._require_unneeded(view.table, None)
        locked = list(self._staged) or [
            table for table, replacement in self._new.items() if replacement.stored.is_view
        ]
        engine.when_unread(locked, lambda: self._finish(views))
        for old in views_first([old for old in stale if old not in views]):
            self._drop_unless_used(old)
        return self._emptied

    def _refill(self, replacement: Replacement, staged: Table) -> None:
        engine, table = self._engine, replacement.stored.table
        name = engine.dialect.quote(staged)
        engine.execute(f"CREATE UNLOGGED TABLE {name} AS\n{replacement.select.text}\nWITH NO DATA")
        columns = engine.columns(staged)
        old, new = _types(engine.columns(table)), _types(columns)
        is_kept = self._is_customised(table)
        if old != new or (list(old) != list(new) and not is_kept):
            self._staged[table] = staged
            engine.insert(staged, replacement.select)
            if is_kept:
                self._empty(table)
            return
        self._empty(table)
        if self._relations[table].has_triggers:
            engine.insert(staged, replacement.select)
            self._copy(staged, table)
        else:
            self._insert(table, columns, replacement.select)
        engine.drop(staged, is_view=False)

    def _finish(self, views: Sequence[StoredObject]) -> None:
        """It may be undone and tried again, so it changes nothing in Python."""
        engine = self._engine
        grants = {
            table: engine.catalog("grants", table) for table in (*self._staged, *(v.table for v in views))
        }
        for view in views:
            engine.drop(view.table, is_view=True)
        if self._staged:
            engine.execute(f"LOCK TABLE {engine.names(list(self._staged))} IN ACCESS EXCLUSIVE MODE")
        for table, replacement in self._new.items():
            staged = self._staged.get(table)
            if staged and self._is_customised(table):
                self._alter(replacement, staged)
            elif staged:
                engine.drop(table, is_view=False)
                self._create(replace(replacement, select=self._rows_of(staged)), grants[table])
            elif replacement.stored.is_view and (table in grants or table not in self._old):
                self._create(replacement, grants.get(table))
            if staged:
                engine.drop(staged, is_view=False)
        self._follow_origins()

    def _create(self, replacement: Replacement, grants: Sequence[Row] | None = None) -> None:
        """With `grants`, it takes the place of a dropped part, and has exactly that part's rights."""
        engine, table = self._engine, replacement.stored.table
        engine.create(replacement)
        # Else a rerun by an administrator would leave parts that the usual role cannot replace.
        earlier = self._relations.get(table) or next(iter(self._relations.values()), None)
        if earlier and earlier.owner != describe(engine, table).owner:
            engine.execute(f"ALTER TABLE {engine.dialect.quote(table)} OWNER TO {earlier.owner}")
        if grants is not None:
            revoke_all(engine, table)
            for (statement,) in grants:
                engine.execute(statement)
            if self._relations[table].is_security_invoker:
                use_readers_rights(engine, table)

    def _alter(self, replacement: Replacement, staged: Table) -> None:
        """The table stays, and so do its policies, indexes and triggers. New columns come last."""
        engine, table = self._engine, replacement.stored.table
        old, new = _types(engine.columns(table)), _types(engine.columns(staged))
        changes = []
        for name in old | new:
            column = engine.dialect.quote(Name(name))
            if name not in old:
                changes.append(f"ADD COLUMN {column} {new[name]}")
            elif name not in new:
                self._require_unneeded(table, name)
                changes.append(f"DROP COLUMN {column}")
            elif old[name] != new[name]:
                self._require_unneeded(table, name, only_by_views=True)
                changes.append(f"ALTER COLUMN {column} TYPE {new[name]} USING NULL")
        try:
            engine.execute(f"ALTER TABLE {engine.dialect.quote(table)} {', '.join(changes)}")
        except QueryError as error:
            raise InputError(
                f"the columns of {table.name} change in this run, and PostgreSQL refuses ({error}): "
                "drop what needs the old ones, or choose another --into"
            ) from None
        engine.comment(replacement.stored, replacement.columns)
        self._copy(staged, table)

    def _follow_origins(self) -> None:
        lasting = [t for t, p in self._new.items() if t in self._old and not (p.origins or p.stored.is_view)]
        tables = [table for table, replacement in self._new.items() if not replacement.stored.is_view]
        readers = {table: [each.view for each in _dependents(self._engine, table)] for table in tables}
        for table, replacement in self._new.items():
            if replacement.stored.is_view:
                origins = [origin for origin in tables if table in readers[origin]]
            elif replacement.origins:
                origins = [replacement.origins[0].table]
            else:  # a part that is new to this result holds much the same rows as the others
                origins = [] if table in self._old else lasting
            if origins:
                follow(self._engine, replacement.stored, origins)

    def _drop_unless_used(self, old: StoredObject) -> None:
        """A stale part stays, empty, if others have a use for it or are reading it now."""
        engine, table = self._engine, old.table
        if (
            self._relations[table].is_customised
            or _dependents(engine, table)
            or engine.catalog("grants", table)
        ):
            return
        with suppress(LockTimeoutError), engine.transaction(), engine.using(BRIEF_WAIT):
            engine.drop(table, is_view=old.is_view)
            self._emptied = [emptied for emptied in self._emptied if emptied != table]

    def _others(self, table: Table) -> list[_Dependent]:
        return [each for each in self._dependents[table] if each.view not in self._old]

    def _is_customised(self, table: Table) -> bool:
        return self._relations[table].is_customised or bool(self._others(table))

    def _require_unneeded(self, table: Table, column: str | None, *, only_by_views: bool = False) -> None:
        """Refuse if somebody needs this column, or with None, any of this view."""
        needs = [
            f"the view {each.view} reads it" if each.view else f"{each.description} needs {column or 'it'}"
            for each in self._others(table)
            if column in (None, each.column) and (each.view or not only_by_views)
        ]
        if column is None and self._relations[table].is_customised:
            needs.append("a grant on one of them would be lost")
        if needs:
            raise InputError(
                f"the columns of {table.name} change in this run, and {needs[0]}: "
                "drop that, or choose another --into"
            )

    def _empty(self, table: Table) -> None:
        with self._engine.hinted(Hint.USERS_SQL):  # it may fire their triggers
            self._engine.execute(f"DELETE FROM {self._engine.dialect.quote(table)}", writes=True)
        self._emptied.append(table)

    def _copy(self, staged: Table, table: Table) -> None:
        columns = self._engine.columns(staged)
        with self._engine.hinted(Hint.USERS_SQL):
            self._insert(table, columns, self._rows_of(staged))

    def _insert(self, table: Table, columns: Sequence[Column], select: Sql) -> None:
        quote = self._engine.dialect.quote
        names = ", ".join(quote(Name(column.name)) for column in columns)
        self._engine.execute(f"INSERT INTO {quote(table)} ({names})\n{select.text}", writes=True)

    def _rows_of(self, table: Table) -> Sql:
        return render(self._engine.dialect, "core/union_all", tables=[table])


def _types(columns: Sequence[Column]) -> dict[str, str]:
    return {column.name: column.type_name for column in columns}


def _dependents(engine: PostgresLocks, table: Table) -> list[_Dependent]:
    return [
        _Dependent(description, column, Table(view, (schema,)) if view else None)
        for description, column, schema, view in engine.catalog("dependents", table)
    ]
