"""Copying a result's tables into a database through SQLAlchemy.

An earlier copy is emptied and refilled, and never dropped, so the views, grants and indexes on it stay.
In most databases DDL commits at once. So the rows wait in a local file while tables and columns are added,
and are then all replaced in one transaction.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow
import sqlalchemy
from sqlalchemy.schema import CreateColumn

from sqlmine.core.errors import InputError, listed, not_found
from sqlmine.core.quoting import Name, Table
from sqlmine.core.templates import render
from sqlmine.core.temporary import temporary_folder
from sqlmine.engines.base import Kind, LocalEngine, StoredObject
from sqlmine.foreign.alchemy import MYSQL, create_engine
from sqlmine.foreign.column_types import can_hold, declared_type, form_of
from sqlmine.foreign.copy import Copy, in_the_way
from sqlmine.foreign.errors import translated_errors
from sqlmine.foreign.packages import importing_for
from sqlmine.foreign.urls import Url

BATCH_ROWS = 10_000
# Other storage engines have no transactions, and other character sets lack letters.
_MYSQL_OPTIONS: dict[str, Any] = {f"{name}_engine": "InnoDB" for name in MYSQL}
_MYSQL_OPTIONS |= {f"{name}_charset": "utf8mb4" for name in MYSQL}


class AlchemyWriter:
    def __init__(
        self,
        connection: sqlalchemy.Connection,
        url: Url,
        schema: str | None,
        prefix: str,
        owns: Callable[[StoredObject], bool],
        folder: Path,
    ) -> None:
        self._connection, self._url, self._schema, self._folder = connection, url, schema, folder
        self._prefix, self._owns = prefix.lower(), owns
        self._is_sqlite = connection.dialect.name == "sqlite"
        self._metadata = sqlalchemy.MetaData(schema=schema)
        self._staged: dict[sqlalchemy.Table, Path] = {}
        self._notes: list[str] = []

    def reserve(self, copies: Sequence[Copy]) -> None:
        wanted = {copy.name.lower() for copy in copies}
        with self._writing():
            inspector = sqlalchemy.inspect(self._connection)
            schemas = inspector.get_schema_names() if self._schema else []
            if self._schema and self._schema.rpartition(".")[2].lower() not in map(str.lower, schemas):
                raise not_found(f"no schema {self._schema!r}", self._schema, "Schemas", schemas)
            tables = [
                name
                for name in inspector.get_table_names(self._schema)
                if name.lower().startswith(self._prefix)
            ]
            # By their names in lower case, the earlier copies' own spellings.
            self._earlier = {
                name.lower(): name
                for name in tables
                if self._owns(StoredObject(Table(name), False, self._mark(inspector, name)))
            }
            for name in (*tables, *inspector.get_view_names(self._schema)):
                if name.lower() in wanted and self._earlier.get(name.lower()) != name:
                    raise in_the_way(name)

    def _mark(self, inspector: sqlalchemy.Inspector, name: str) -> str:
        """SQLite has no comments, but it keeps the name of a constraint."""
        if self._is_sqlite:
            names = (str(check["name"]) for check in inspector.get_check_constraints(name, self._schema))
            return next((each for each in names if each.startswith("[sqlmine ")), "")
        with suppress(NotImplementedError):
            return inspector.get_table_comment(name, self._schema)["text"] or ""
        return ""

    def stage(self, copy: Copy, local: LocalEngine, rows: Table) -> int:
        columns = local.columns(rows)
        table = sqlalchemy.Table(
            self._earlier.get(copy.name.lower(), copy.name),
            self._metadata,
            *(
                sqlalchemy.Column(c.name, declared_type(c), comment=copy.column_comments.get(c.name))
                for c in columns
            ),
            *([sqlalchemy.CheckConstraint("1", name=copy.mark)] if self._is_sqlite else []),
            comment=copy.comment,
            **_MYSQL_OPTIONS,
        )
        forms = [(Name(column.name), form_of(column, has_infinity=self._is_sqlite)) for column in columns]
        select = render(local.dialect, "output/export/portable", table=rows, columns=forms)
        path = self._staged[table] = self._folder / f"{len(self._staged)}.arrow"
        count = 0
        with (
            local.batches(select, BATCH_ROWS) as reader,
            pyarrow.ipc.new_stream(str(path), reader.schema) as file,
        ):
            for batch in reader:
                file.write_batch(batch)
                count += batch.num_rows
        floats = [column.name for column in columns if column.kind is Kind.FLOAT and not column.is_list]
        if floats and not self._is_sqlite:
            [found] = local.fetch(
                render(local.dialect, "output/export/infinite", table=rows, columns=list(map(Name, floats)))
            )
            if names := [name for name, is_infinite in zip(floats, found, strict=True) if is_infinite]:
                self._notes.append(f"In {table.name}, an infinite {listed(names)} became NULL.")
        return count

    def publish(self, *, is_whole: bool) -> list[str]:
        names = {table.name for table in self._staged}
        stale = [name for name in self._earlier.values() if is_whole and name not in names]
        created: list[sqlalchemy.Table] = []
        with self._writing():
            additions = {
                table: self._new_columns(table)
                for table in self._staged
                if table.name.lower() in self._earlier
            }
            try:
                if self._is_sqlite:  # Python's driver would begin only before the first change of rows
                    self._connection.exec_driver_sql("BEGIN IMMEDIATE")
                for table in self._staged:
                    if table in additions:
                        self._add(table, additions[table])
                    else:
                        table.create(self._connection)
                        created.append(table)
                for each in (*(sqlalchemy.table(name, schema=self._schema) for name in stale), *self._staged):
                    # BigQuery takes no DELETE without a WHERE.
                    self._connection.execute(each.delete().where(sqlalchemy.text("1 = 1")))
                for table, path in self._staged.items():
                    self._fill(table, path)
                self._connection.commit()
            except BaseException:
                self._undo(created)
                raise
        return self._notes + [f"Emptied, since the result no longer has them: {listed(stale)}."] * bool(stale)

    def _new_columns(self, table: sqlalchemy.Table) -> list[sqlalchemy.Column[Any]]:
        found = sqlalchemy.inspect(self._connection).get_columns(table.name, self._schema)
        existing = {column["name"].lower(): column["type"] for column in found}
        for column in table.columns:
            if column.name.lower() in existing and not can_hold(existing[column.name.lower()], column.type):
                raise InputError(
                    f"the column {column.name} of {table.name} has another type than in the earlier copy: "
                    "drop that table, or choose another --schema"
                )
        if unused := sorted(existing.keys() - {column.name.lower() for column in table.columns}):
            self._notes.append(
                f"In {table.name}, columns that the result no longer has are NULL: {listed(unused)}."
            )
        return [column for column in table.columns if column.name.lower() not in existing]

    def _add(self, table: sqlalchemy.Table, columns: Sequence[sqlalchemy.Column[Any]]) -> None:
        dialect = self._connection.dialect
        name = dialect.identifier_preparer.format_table(table)
        verb = "ADD" if dialect.name in ("mssql", "oracle") else "ADD COLUMN"
        for column in columns:
            self._connection.exec_driver_sql(
                f"ALTER TABLE {name} {verb} {CreateColumn(column).compile(dialect=dialect)}"
            )

    def _fill(self, table: sqlalchemy.Table, path: Path) -> None:
        with pyarrow.ipc.open_stream(str(path)) as reader:
            for batch in reader:
                if batch.num_rows:  # no parameters would mean one row of NULLs
                    self._connection.execute(table.insert(), batch.to_pylist())

    def _undo(self, created: Sequence[sqlalchemy.Table]) -> None:
        """On a new connection if need be. The error that led here matters more than any of this."""
        with suppress(sqlalchemy.exc.SQLAlchemyError):
            self._connection.rollback()
        with suppress(sqlalchemy.exc.SQLAlchemyError):
            for table in created:
                table.drop(self._connection, checkfirst=True)
            self._connection.commit()

    def _writing(self) -> AbstractContextManager[None]:
        return translated_errors(f"cannot write to {self._url}", self._url)


@contextmanager
def alchemy_writer(
    url: Url, schema: str | None, prefix: str, owns: Callable[[StoredObject], bool]
) -> Iterator[AlchemyWriter]:
    """`owns` tells the earlier copies among the tables whose names begin with `prefix`."""
    with importing_for(url), translated_errors(f"cannot connect to {url}", url):
        connection = create_engine(url).connect()
    try:
        with temporary_folder() as folder:
            yield AlchemyWriter(connection, url, schema, prefix, owns, folder)
    finally:
        with suppress(sqlalchemy.exc.SQLAlchemyError):
            connection.close()
