"""Tables and views as sources."""

from collections.abc import Sequence
from pathlib import Path

from sqlmine.engines import Database
from sqlmine.engines.base import Column
from sqlmine.errors import InputError, not_found
from sqlmine.quoting import Table
from sqlmine.sources.base import Selection, Source, SourceOptions
from sqlmine.sources.local import local_engine
from sqlmine.steps import Run


class TableSource(Source):
    def __init__(self, name: str, options: SourceOptions) -> None:
        super().__init__(options)
        self._given = Table.parse(name)
        self.label = name
        self.default_name = self._given.name
        self.files = [Path(options.source_db).expanduser()] if options.source_db else []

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
        self.stored_table = self._table = stored.table
        self._is_view = stored.is_view
        with self.blamed():
            self.columns = run.engine.columns(stored.table)

    def select(
        self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()
    ) -> Selection:
        # A view is read once: it may be slow, or give other rows the second time.
        return self._selection(run, self._table, [*identifiers, *values], store=self._is_view)
