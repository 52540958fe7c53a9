"""The Spark engine, for a classic session or Spark Connect."""

import hashlib
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from pyspark.errors import AnalysisException, ParseException

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, InputError, QueryError, not_found
from sqlmine.core.quoting import Dialect, Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.core.trace import Trace
from sqlmine.engines.addresses import Address
from sqlmine.engines.base import Column, Engine, Kind, Replacement, Row, StoredObject
from sqlmine.engines.duckdb.engine import DuckDB
from sqlmine.engines.spark.connecting import checking_client, connected, require_spark_4
from sqlmine.engines.spark.errors import one_line, translated_errors
from sqlmine.engines.spark.results import switch
from sqlmine.engines.spark.settings import SHARED_TABLE, configured, standard_settings

_POINTER = "data_current"
_LISTING_ATTEMPTS = 5
_UPLOAD_ROWS = 1_000_000
_KINDS = {
    Kind.TEXT: r"string.*|(var)?char.*",
    Kind.NUMBER: r"(tiny|small|big)?int|decimal.*",
    Kind.FLOAT: r"float|double",
    Kind.BOOLEAN: r"boolean",
    Kind.OTHER: r"(?s).*",
}
# What DuckDB must cast to, for Spark to have the type.
_UPLOAD_TYPES = {
    r"BOOLEAN|(TINY|SMALL|BIG)INT|INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)": r"\g<0>",
    r"DATE|BLOB|TIMESTAMP WITH TIME ZONE": r"\g<0>",
    r"U(TINY|SMALL)INT|UINTEGER": "BIGINT",
    r"UBIGINT|U?HUGEINT": "DECIMAL(38, 0)",
    r"TIMESTAMP(_\w+)?": "TIMESTAMP",
    r"(?s).+": "VARCHAR",
}


@dataclass(frozen=True)
class SparkDialect(Dialect):
    identifier_mark = "`"

    def literal(self, text: str) -> str:
        # The brace is escaped because a session may expand ${x} even inside a string.
        escaped = super().literal(text)[1:-1].replace("''", "'")
        return "'" + re.sub(r"[\\']|(?<=\$)\{", r"\\\g<0>", escaped) + "'"

    def require_table_name(self, name: str) -> None:
        if not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(
                f"Spark allows only letters, digits and _ in a table's name, not {name!r}: set --into"
            )

    def folded(self, name: str) -> str:
        return name.lower()


@contextmanager
def opened(db: Any, trace: Trace, clock: Clock, read_only: bool) -> Iterator[Engine]:
    opening = connected(db) if isinstance(db, Address) else nullcontext(db)
    with opening as session:
        require_spark_4(session)
        with standard_settings(session):
            yield Spark(session, trace, clock)


class Spark(Engine):
    """Each step is a Parquet table. A result is a view of one, so that a rerun can switch it over."""

    dialect = SparkDialect("spark")

    def __init__(self, session: Any, trace: Trace, clock: Clock) -> None:
        super().__init__(trace, clock)
        self._session = session
        self._tag: str | None = None

    def _execute(self, statement: str, parameters: Sequence[object], writes: bool) -> list[Row]:
        with translated_errors():
            return [tuple(row) for row in self._session.sql(statement).collect()]

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        yield  # Spark has none

    @contextmanager
    def mining(self, threads: int | None, memory_limit: str | None) -> Iterator[None]:
        if memory_limit is not None:
            raise InputError("--memory-limit does not apply to Spark: its memory is set when it starts")
        with configured(self._session, {"spark.sql.shuffle.partitions": str(threads)} if threads else {}):
            yield

    @contextmanager
    def working_in(self, schema: tuple[str, ...], run_id: str, result: str) -> Iterator[None]:
        """Names carry the result that they serve, so that its next run can clear what a killed one left."""
        self._home, self._run_id = schema, run_id
        self._prefix = _prefix(result)
        if result:
            self._require_views()
            self._drop_others("step")
        self._tag = self._prefix + run_id
        self._session.addTag(self._tag)
        try:
            yield
        finally:
            self._session.removeTag(self._tag)

    def _require_views(self) -> None:
        """Try now what publishing will do, rather than fail after the mining."""
        probe = Table(f"{self._prefix}step_{self._run_id}_probe", self._home)
        name = self.dialect.quote(probe)
        try:
            self.execute(f"CREATE VIEW {name} WITH SCHEMA EVOLUTION AS SELECT 1 AS n")
            self.execute(f"ALTER VIEW {name} AS SELECT 2 AS n")
        except EngineError as error:
            if not re.search(r"(?i)unsupported|not support|CATALOG_ABILITY", str(error)):
                raise
            raise InputError(
                f"the catalog {self._home[0]} cannot create and alter views, which results need ({error}): "
                "choose another with --into CATALOG.SCHEMA.NAME"
            ) from None
        finally:
            with suppress(EngineError), self.clock.overlooked():
                self.drop(probe, is_view=True)

    def cancel(self) -> None:
        if self._tag:
            with translated_errors():
                self._session.interruptTag(self._tag)

    def _drop_others(self, kind: str) -> None:
        for stored in self.objects(self._home, f"{self._prefix}{kind}_"):
            if self._run_id not in stored.table.name and stored.table != self._pointer:
                self.drop(stored.table, is_view=stored.is_view)

    def scratch(self, name: str, is_view: bool) -> Table:
        return (
            Table(name)
            if is_view
            else Table(f"{self._prefix}step_{name.removeprefix('sqlmine_')}", self._home)
        )

    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        name = self.dialect.quote(table)
        self.execute(f"CREATE TABLE {name} USING parquet AS\n{select.text}")
        # Counting is a job of its own here, so it waits until somebody asks.
        return Table(
            table.name,
            table.schema,
            cache(lambda: self.execute(f"SELECT count(*) FROM {name}", writes=True)[0][0]),
        )

    def create(self, part: Replacement) -> None:
        self._declare(part)
        self.insert(part.stored.table, part.select)

    def append_shared(self, part: Replacement, *, exists: bool) -> None:
        """Add rows to a table that other runs may be creating, or adding to, at the same moment."""
        table = part.stored.table
        if not exists:
            try:
                self._declare_shared(part)
            except EngineError:
                if not self.locate(table):
                    raise
        with configured(self._session, SHARED_TABLE):
            self.insert(table, part.select)

    def _declare_shared(self, part: Replacement) -> None:
        try:
            self._declare(part)
        except EngineError as error:
            if "LOCATION_ALREADY_EXISTS" not in str(error):
                raise
            # An in-memory catalog forgets its tables when its process ends, but their folders stay.
            folder = Text(f"{part.stored.table.name}_{secrets.token_hex(4)}")
            self._declare(part, f" LOCATION {self.dialect.quote(folder)}")

    def _declare(self, part: Replacement, location: str = "") -> None:
        """Declared and then filled, since a table made from a SELECT cannot be given comments."""
        quote = self.dialect.quote
        with translated_errors():
            columns = self._session.sql(part.select.text).schema.fields
        declared = ", ".join(
            f"{quote(Name(column.name))} {column.dataType.simpleString()}"
            + (f" COMMENT {quote(Text(part.columns[column.name]))}" if column.name in part.columns else "")
            for column in columns
        )
        comment = quote(Text(part.stored.comment))
        self.execute(
            f"CREATE TABLE {quote(part.stored.table)} ({declared}) USING parquet COMMENT {comment}{location}"
        )

    def insert(self, table: Table, select: Sql) -> int:
        self.execute(f"INSERT INTO {self.dialect.quote(table)}\n{select.text}")
        return 0

    def upload(self, local: DuckDB, rows: Table, table: Table) -> Table:
        """In batches through the session, since the executors may not see this machine's disk."""
        import pyarrow
        from pyspark.sql.pandas.types import from_arrow_schema

        columns = [(Name(c.name), Sql(c.type_by(_UPLOAD_TYPES))) for c in local.columns(rows)]
        reader = local.batches(
            render(local.dialect, "core/cast_columns", table=rows, columns=columns), _UPLOAD_ROWS
        )

        schema = from_arrow_schema(reader.schema, prefer_timestamp_ntz=True)

        def append(batch: Any) -> None:
            writer = self._session.createDataFrame(batch, schema).write
            writer.format("parquet").mode("append").saveAsTable(self.dialect.quote(table))

        heading = f"-- Load {self.dialect.quote(table)} in batches"
        with self.traced(heading), checking_client(self._session), translated_errors(), reader:
            append(reader.schema.empty_table())
            for batch in reader:
                self.clock.check()
                append(pyarrow.Table.from_batches([batch]))
        return table

    def replace(self, earlier: Sequence[StoredObject], parts: Sequence[Replacement]) -> None:
        """Write every table first, and only then point the views at them."""
        tables = {
            part.stored.table: Table(f"{self._prefix}data_{self._run_id}_{number}", self._home)
            for number, part in enumerate(parts, 1)
            if not part.stored.is_view
        }
        with ExitStack() as undo:
            for part in parts:
                if table := tables.get(part.stored.table):
                    undo.callback(self._discard, table)
                    comment = f"The rows behind {part.stored.table.name}."
                    self.create(Replacement(StoredObject(table, False, comment), part.select, part.columns))
            self.clock.point_of_no_return()
            undo.pop_all()
        switch(self, self._pointer, earlier, parts, tables)
        self._drop_others("data")

    def remove(self, parts: Sequence[StoredObject]) -> None:
        self.clock.point_of_no_return()
        super().remove(parts)
        self.drop(self._pointer, is_view=True)
        self._drop_others("data")

    @property
    def _pointer(self) -> Table:
        return Table(f"{self._prefix}{_POINTER}", self._home)

    def superseded(self, schema: tuple[str, ...], runs: Mapping[str, str]) -> set[str]:
        """Of these run ids, each with its result, those whose pointer names the tables of another run."""
        pointers = {name: about for _, name, _, about in self._listing(schema, f"sqlmine_*_{_POINTER}")}
        return {
            run_id
            for run_id, result in runs.items()
            if (about := pointers.get(_prefix(result) + _POINTER)) and f"_data_{run_id}_" not in about
        }

    def _listing(self, schema: tuple[str, ...], pattern: str) -> list[Row]:
        quote = self.dialect.quote
        home = quote(Table(schema[-1], schema[:-1]))
        statement = f"SHOW TABLE EXTENDED IN {home} LIKE {quote(Text(pattern))}"
        for _ in range(_LISTING_ATTEMPTS - 1):
            with suppress(QueryError):  # another run dropped a table while it was being listed
                return self.execute(statement)
        return self.execute(statement)

    def definition(self, view: Table) -> str:
        """A view's query, on one line."""
        [(*_, about)] = self._listing(view.schema, view.name)
        text = re.search(r"(?ms)^View Text: (.*?)^View ", about)
        return " ".join(text[1].split()) if text else ""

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

    def _discard(self, table: Table) -> None:
        self.cancel()  # or the job that fills it would go on
        with self.clock.overlooked():
            self.drop(table, is_view=False)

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

    def _syntax_error(self, statement: str) -> str | None:
        try:
            self._session.sql(statement)
        except ParseException as error:
            return one_line(error)
        except AnalysisException:  # it has no table yet, so its columns are unknown
            return None
        return None

    def arrow(self, select: Sql) -> Any:
        with translated_errors():
            return self._session.sql(select.text).toArrow()


def _prefix(result: str) -> str:
    return f"sqlmine_{hashlib.sha256(result.encode()).hexdigest()[:10]}_"


def _column(name: str, type_name: str) -> Column:
    element = re.sub(r"(?s)^array<(.*)>$", r"\1", type_name)
    kind = next(kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, element))
    return Column(name, kind, element != type_name, type_name)
