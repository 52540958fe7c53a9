"""What a name means in Spark: its schemas, tables, views and columns."""

import re
from collections.abc import Sequence
from contextlib import suppress

from sqlmine.core.errors import QueryError, not_found
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.engines.base import Column, Kind, Row, StoredObject
from sqlmine.engines.spark.errors import translated_errors
from sqlmine.engines.spark.session import SparkConnection

_LISTING_ATTEMPTS = 5
_KINDS = {
    Kind.TEXT: r"string.*|(var)?char.*",
    Kind.NUMBER: r"(tiny|small|big)?int|decimal.*",
    Kind.FLOAT: r"float|double",
    Kind.BOOLEAN: r"boolean",
}


class SparkCatalog(SparkConnection):
    def schema(self, given: tuple[str, ...]) -> tuple[str, ...]:
        [current] = self.execute("SELECT current_catalog(), current_schema()")
        catalog, wanted = current[: 2 - len(given)] + given
        schemas = [
            row[0].strip("`") for row in self.execute(f"SHOW SCHEMAS IN {self.dialect.identifier(catalog)}")
        ]
        if wanted.lower() not in schemas:
            raise not_found(f"no schema {wanted!r}", wanted, "Schemas", schemas)
        return (catalog, wanted.lower())

    def objects(self, schema: tuple[str, ...], prefix: str = "") -> list[StoredObject]:
        pattern = re.sub(r"\W", ".", prefix.lower()) + "*"
        found = []
        for _, name, is_temporary, about in self._listing(schema, pattern):
            comment = re.search(r"(?m)^Comment: (.*)", about)
            if not is_temporary:
                is_view = bool(re.search(r"(?m)^Type: VIEW", about))
                found.append(StoredObject(Table(name, schema), is_view, comment[1] if comment else ""))
        return found

    def _listing(self, schema: tuple[str, ...], pattern: str) -> list[Row]:
        quote = self.dialect.quote
        home = quote(Table(schema[-1], schema[:-1]))
        statement = f"SHOW TABLE EXTENDED IN {home} LIKE {quote(Text(pattern))}"
        for _ in range(_LISTING_ATTEMPTS - 1):
            with suppress(QueryError):  # another run dropped a table while it was being listed
                return self.execute(statement)
        return self.execute(statement)

    def refresh(self, table: Table) -> None:
        self.execute(f"REFRESH TABLE {self.dialect.quote(table)}")

    def locate(self, table: Table) -> StoredObject | None:
        name = self.dialect.quote(table)
        with translated_errors():
            if not self._session.catalog.tableExists(name):
                return None
            found = self._session.catalog.getTable(name)
        schema = () if found.isTemporary else (found.catalog, *found.namespace)
        # With no snapshots, a table too must be read only once.
        return StoredObject(Table(found.name, schema or table.schema), True, "")

    def columns(self, table: Table) -> list[Column]:
        with translated_errors():
            described = self._session.table(self.dialect.quote(table)).dtypes
        return [_column(name, type_name) for name, type_name in described]

    def definitions(self, views: Sequence[Table]) -> dict[Table, str]:
        """The query of each of these views of one schema, on one line."""
        listing = self._listing(views[0].schema, "|".join(view.name for view in views)) if views else []
        texts = {name: re.search(r"(?ms)^View Text: (.*?)^View ", about) for _, name, _, about in listing}
        return {view: " ".join(text[1].split()) if (text := texts.get(view.name)) else "" for view in views}

    def fields(self, table: Table) -> str:
        """A table's columns and their comments, as the fields of a struct."""
        quote = self.dialect.quote
        with translated_errors():
            columns = self._session.table(quote(table)).schema.fields
        return ", ".join(
            f"{quote(Name(column.name))}: {column.dataType.simpleString()}"
            + (f" COMMENT {quote(Text(column.metadata['comment']))}" if "comment" in column.metadata else "")
            for column in columns
        )


def _column(name: str, type_name: str) -> Column:
    element = re.sub(r"(?s)^array<(.*)>$", r"\1", type_name)
    return Column(name, Kind.of(element, _KINDS), element != type_name, type_name)
