"""What a name means in DuckDB: its schemas, tables and columns."""

import re

from sqlmine.core.errors import not_found
from sqlmine.core.quoting import Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Kind, StoredObject
from sqlmine.engines.duckdb.session import DuckDBSession

_TEMPORARY = ("temp", "main")
_KINDS = {
    Kind.TEXT: r"VARCHAR",
    Kind.NUMBER: r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\(.*\)",
    Kind.FLOAT: r"FLOAT|DOUBLE",
    Kind.BOOLEAN: r"BOOLEAN",
    Kind.CATEGORY: r"ENUM\(.*\)",
}


class DuckDBCatalog(DuckDBSession):
    def schema(self, given: tuple[str, ...]) -> tuple[str, ...]:
        schemas = self._schemas()
        for candidate in self._meanings(given):
            for schema in schemas:
                if schema != _TEMPORARY and _folded(schema) == _folded(candidate):
                    return schema
        wanted = ".".join(given)
        raise not_found(f"no schema {wanted!r}", wanted, "Schemas", sorted({name for _, name in schemas}))

    def _schemas(self) -> list[tuple[str, ...]]:
        return self.fetch(render(self.dialect, "engines/duckdb/schemas"))

    def _meanings(self, given: tuple[str, ...]) -> list[tuple[str, ...]]:
        """The schemas that a qualifier may stand for, in the order in which DuckDB tries them."""
        if len(given) == 2:
            return [given]
        path = self._search_path()
        if not given:
            return [*path, (path[0][0], "main")]
        # The one name is a schema, in the path or else in the current catalog; or it is a catalog.
        name = given[0].lower()
        return [
            *(entry for entry in (_TEMPORARY, *path) if entry[1].lower() == name),
            (path[0][0], name),
            *(entry for entry in path if entry[0].lower() == name),
            (name, "main"),
        ]

    def _search_path(self) -> list[tuple[str, ...]]:
        [(catalog, path)] = self.execute("SELECT current_database(), current_setting('search_path')")
        entries = [Table.parse(entry) for entry in re.findall(r'(?:"[^"]*"|[^,])+', path or "main")]
        return [(*(entry.schema or [catalog]), entry.name) for entry in entries]

    def objects(self, schema: tuple[str, ...], prefix: str = "") -> list[StoredObject]:
        select = render(
            self.dialect, "engines/duckdb/objects", catalog=Text(schema[0]), schema=Text(schema[1])
        )
        return [
            StoredObject(Table(name, (catalog, inner)), is_view, comment)
            for catalog, inner, name, is_view, comment in self.fetch(select)
        ]

    def locate(self, table: Table) -> StoredObject | None:
        temporary = [] if table.schema else [_TEMPORARY]
        for schema in dict.fromkeys(temporary + self._meanings(table.schema)):
            for stored in self.objects(schema):
                if stored.table.name.lower() == table.name.lower():
                    return stored
        return None

    def columns(self, table: Table) -> list[Column]:
        return [_column(*row[:2]) for row in self.execute(f"DESCRIBE {self.dialect.quote(table)}")]


def _column(name: str, type_name: str) -> Column:
    element, lists = re.subn(r"\[\d*\]$", "", type_name)
    return Column(name, Kind.of(element, _KINDS), bool(lists), type_name)


def _folded(path: tuple[str, ...]) -> list[str]:
    return [name.lower() for name in path]
