"""What a name means in PostgreSQL: its schemas, tables and columns."""

from dataclasses import replace

from sqlmine.core.errors import InputError, not_found
from sqlmine.core.quoting import Table, Text
from sqlmine.engines.base import Column, Kind, StoredObject
from sqlmine.engines.postgres.history import HISTORY, stand_in
from sqlmine.engines.postgres.session import PostgresSession

_KINDS = {"S": Kind.TEXT, "N": Kind.NUMBER, "B": Kind.BOOLEAN, "E": Kind.CATEGORY}


class PostgresCatalog(PostgresSession):
    def schema(self, given: tuple[str, ...]) -> tuple[str, ...]:
        schemas = [name for (name,) in self.execute("SELECT nspname FROM pg_namespace ORDER BY 1")]
        wanted = given[-1] if given else self.login.default_schema or self._only_writable_schema()
        self._require_this_database(given)
        for spelling in (wanted, wanted.lower()):
            if spelling in schemas:
                return (spelling,)
        raise not_found(
            f"no schema {wanted!r}", wanted, "Schemas", [s for s in schemas if not s.startswith("pg_")]
        )

    def writable_schemas(self) -> list[str]:
        return [name for (name,) in self.catalog("writable_schemas")]

    def _only_writable_schema(self) -> str:
        writable = self.writable_schemas()
        if len(writable) != 1:
            raise InputError(
                "this role has no default schema: set its search_path, or name one, as in --into SCHEMA.NAME"
            )
        return writable[0]

    def _require_this_database(self, schema: tuple[str, ...]) -> None:
        # Behind a pooler, the name in the address may be an alias.
        if len(schema) == 2 and [(schema[0],)] != self.execute("SELECT current_database()"):
            raise InputError(f"{schema[0]!r} is not the database of this connection")

    def objects(self, schema: tuple[str, ...], prefix: str = "") -> list[StoredObject]:
        rows = self.catalog("objects", schema=Text(schema[0]))
        found = [StoredObject(Table(name, schema), is_view, comment) for name, is_view, comment in rows]
        history, stand_ins = Table(HISTORY, schema), self.dialect.stand_ins
        if prefix == HISTORY and history not in stand_ins and any(each.table == history for each in found):
            view = stand_in(self, history, to_write=not self._read_only)
            self.dialect = replace(
                self.dialect, stand_ins={**stand_ins, history: view} if view else stand_ins
            )
        return found

    def locate(self, table: Table) -> StoredObject | None:
        schemas = list(map(Text, self.schema(table.schema) if table.schema else self.login.search_path))
        for spelling in (table.name, table.name.lower()):
            for home, is_view in self.catalog("table", name=Text(spelling), schemas=schemas):
                # Behind a pooler, a killed run would leave its view of the source, in the way of ALTER TABLE.
                return StoredObject(Table(spelling, (home,)), is_view or self.login.is_pooled, "")
        return None

    def columns(self, table: Table) -> list[Column]:
        with self.using({"search_path": ("pg_catalog", "pg_temp")}):  # so that other types come qualified
            rows = self.catalog("columns", table)
        self._type_schemas.update(row[-1] for row in rows if row[-1])
        return [
            Column(
                name,
                _kind(category, base),
                is_list,
                type_name,
                has_collation=has_collation,
                compared_as=compared_as,
                is_decimal_with_nan=base == "numeric",
            )
            for name, type_name, is_list, category, base, has_collation, compared_as, _ in rows
        ]


def _kind(category: str, base: str) -> Kind:
    if base in ("float4", "float8"):
        return Kind.FLOAT
    return Kind.OTHER if base == "money" else _KINDS.get(category, Kind.OTHER)
