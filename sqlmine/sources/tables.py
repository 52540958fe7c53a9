"""Tables and views as sources."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sqlmine.core.errors import InputError, not_found
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines import Database
from sqlmine.engines.base import Column
from sqlmine.sources.base import ParsedColumn, Relation
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.typed import TypedSource
from sqlmine.sources.upload import local_engine
from sqlmine.steps import Run


class TableSource(TypedSource):
    def __init__(self, name: str, options: SourceOptions) -> None:
        super().__init__(options)
        self._given = Table.parse(name)
        self.label = name
        self.default_name = self._given.name
        self.files = [options.source_db] if options.source_db else []

    def check_database(self, db: Database) -> None:
        if isinstance(db, Path) and not db.exists() and not self.files:
            raise InputError(f"no file or table {self.label!r}: to read a table, name its database with --db")

    def open(self, run: Run) -> None:
        table, home = self._given, self._given.schema
        if self.files:
            attached = local_engine(run).attached(self.files[0], f"sqlmine_{run.id}_source")
            home = (run.resources.enter_context(attached), *(table.schema[-1:] or ["main"]))
            table = Table(table.name, home)
        stored = run.engine.locate(table)
        if stored is None:
            known = sorted(other.table.name for other in run.engine.objects(run.engine.schema(home)))
            raise not_found(f"no file or table {self.label!r}", table.name, "Tables", known)
        self.stored_table = stored.table
        self._is_view = stored.is_view
        if not stored.is_view:
            run.engine.lock_in_snapshots(stored.table)
        with self.error_context():
            self._set_table(run, stored.table)
            self._convert_numbers(run)

    @property
    def _rereadable(self) -> Table | None:
        return None if self._is_view else self._table

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        return self._select(run, [*identifiers, *values], keep_nan=False)

    def select_all(self, run: Run, parsed: Sequence[ParsedColumn]) -> Relation:
        return self._with_parsed(self._select(run, self.columns, keep_nan=True), parsed)

    def _select(self, run: Run, columns: Sequence[Column], *, keep_nan: bool) -> Relation:
        # A view is read once: it may be slow, or give other rows the second time.
        relation = self._relation(run, self._table, columns, store=self._is_view)
        described = [
            {
                "name": field.alias,
                "has_collation": column.has_collation,
                "has_nan": column.is_decimal_with_nan and not keep_nan,
                "list_type": Sql(column.type_name) if column.is_list else None,
            }
            for column, field in zip(columns, relation.fields, strict=True)
        ]
        if not any(column["has_collation"] or column["has_nan"] for column in described):
            return relation
        return replace(
            relation,
            table=run.view("engines/postgres/plain_values", source=relation.table, columns=described),
        )
