"""Replacing results in DuckDB."""

from collections.abc import Sequence

from sqlmine.core.quoting import Name, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Replacement, StoredObject, named_like
from sqlmine.engines.duckdb.session import DuckDBSession


class DuckDBResults(DuckDBSession):
    def replace(self, earlier: Sequence[StoredObject], replacements: Sequence[Replacement]) -> None:
        """A part that keeps earlier rows takes over their table, so that a rerun copies nothing."""
        keepers = [replacement for replacement in replacements if replacement.origins]
        outdated = named_like(keepers, earlier)
        self.remove(outdated)
        indexed = self._indexed(keepers[0].stored.table.schema) if keepers else []
        donors = {
            replacement.stored: next(
                (o for o in replacement.origins if not (o.is_view or o.table.name in indexed)), None
            )
            for replacement in keepers
        }
        for replacement in keepers:
            if not donors[replacement.stored]:
                self.create(replacement)
        self.remove([old for old in earlier if old not in outdated and old not in donors.values()])
        quote = self.dialect.quote
        for keeper, donor in donors.items():
            if donor:
                self.execute(f"ALTER TABLE {quote(donor.table)} RENAME TO {quote(Name(keeper.table.name))}")
                self.comment(keeper, {})
        super().replace([], [replacement for replacement in replacements if not replacement.origins])

    def _indexed(self, schema: tuple[str, ...]) -> list[str]:
        select = render(
            self.dialect, "engines/duckdb/indexed", catalog=Text(schema[0]), schema=Text(schema[1])
        )
        return [name for (name,) in self.fetch(select)]
