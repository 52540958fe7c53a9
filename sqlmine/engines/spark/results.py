"""Publishing results and adding to the history on Spark, which has no transactions or locks."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from sqlmine.core.errors import EngineError
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.engines.base import Replacement, StoredObject
from sqlmine.engines.spark.errors import translated_errors
from sqlmine.engines.spark.pointer import switch
from sqlmine.engines.spark.scratch import POINTER, SparkScratch, prefix_of
from sqlmine.engines.spark.settings import SHARED_TABLE, configured


class SparkResults(SparkScratch):
    def create(self, replacement: Replacement) -> None:
        self._declare(replacement)
        self.insert(replacement.stored.table, replacement.select)

    def append_shared(self, replacement: Replacement, *, exists: bool) -> None:
        """Add rows to a table that other runs may be creating, or adding to, at the same moment."""
        table = replacement.stored.table
        if not exists:
            try:
                self._declare_shared(replacement)
            except EngineError:
                if not self.locate(table):
                    raise
        with configured(self._session, SHARED_TABLE):
            self.insert(table, replacement.select)

    def _declare_shared(self, replacement: Replacement) -> None:
        try:
            self._declare(replacement)
        except EngineError as error:
            if "LOCATION_ALREADY_EXISTS" not in str(error):
                raise
            # An in-memory catalog forgets its tables when its process ends, but their folders stay.
            folder = Text(f"{replacement.stored.table.name}_{secrets.token_hex(4)}")
            self._declare(replacement, f" LOCATION {self.dialect.quote(folder)}")

    def _declare(self, replacement: Replacement, location: str = "") -> None:
        """Declared and then filled, since a table made from a SELECT cannot be given comments."""
        quote = self.dialect.quote
        with translated_errors():
            columns = self._session.sql(replacement.select.text).schema.fields
        declared = ", ".join(
            f"{quote(Name(column.name))} {column.dataType.simpleString()}"
            + (
                f" COMMENT {quote(Text(replacement.columns[column.name]))}"
                if column.name in replacement.columns
                else ""
            )
            for column in columns
        )
        comment = quote(Text(replacement.stored.comment))
        self.execute(
            f"CREATE TABLE {quote(replacement.stored.table)} ({declared}) "
            f"USING parquet COMMENT {comment}{location}"
        )

    def insert(self, table: Table, select: Sql) -> int:
        self.fit(select)
        self.execute(f"INSERT INTO {self.dialect.quote(table)}\n{select.text}")
        return 0

    def replace(self, earlier: Sequence[StoredObject], replacements: Sequence[Replacement]) -> None:
        """Write every table first, and only then point the views at them."""
        tables = {
            replacement.stored.table: Table(f"{self._prefix}data_{self._run_id}_{number}", self._home)
            for number, replacement in enumerate(replacements, 1)
            if not replacement.stored.is_view
        }
        with ExitStack() as undo:
            for replacement in replacements:
                if table := tables.get(replacement.stored.table):
                    undo.callback(self._discard, table)
                    comment = f"The rows behind {replacement.stored.table.name}."
                    self.create(
                        Replacement(
                            StoredObject(table, False, comment), replacement.select, replacement.columns
                        )
                    )
            self.clock.point_of_no_return()
            undo.pop_all()
        switch(self, self._pointer, earlier, replacements, tables)
        self._drop_others("data")

    def _discard(self, table: Table) -> None:
        self.cancel()  # or the job that fills it would go on
        with self.clock.overlooked():
            self.drop(table, is_view=False)

    def remove(self, parts: Sequence[StoredObject]) -> None:
        self.clock.point_of_no_return()
        super().remove(parts)
        self.drop(self._pointer, is_view=True)
        self._drop_others("data")

    def superseded(self, schema: tuple[str, ...], runs: Mapping[str, str]) -> set[str]:
        """Of these run ids, each with its result, those whose pointer names the tables of another run."""
        pointers = {name: about for _, name, _, about in self._listing(schema, f"sqlmine_*_{POINTER}")}
        return {
            run_id
            for run_id, result in runs.items()
            if (about := pointers.get(prefix_of(result) + POINTER)) and f"_data_{run_id}_" not in about
        }
