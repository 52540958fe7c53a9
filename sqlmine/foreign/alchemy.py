"""Reading through SQLAlchemy, whose drivers give rows."""

from collections.abc import Generator, Sequence
from datetime import date
from typing import Any

import pyarrow
import sqlalchemy
from sqlalchemy import types

from sqlmine.core.errors import InputError, QueryError
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import WIDEST_DECIMAL, Row
from sqlmine.foreign.driver import BEGIN_READ_ONLY, UNSIZED_DECIMAL, Driver, ForeignColumn, Wire
from sqlmine.foreign.packages import missing_package
from sqlmine.foreign.urls import Url

BATCH_ROWS = 50_000
MYSQL = ("mysql", "mariadb")
_BEGIN = BEGIN_READ_ONLY | dict.fromkeys(MYSQL, "START TRANSACTION READ ONLY")
_TYPES: dict[type, str] = {
    types.Boolean: "BOOLEAN",
    types.Integer: "BIGINT",
    types.Float: "DOUBLE",
    types.Date: "DATE",
    types.Time: "TIME",
    types.LargeBinary: "BLOB",
    types.BINARY: "BLOB",
    types.VARBINARY: "BLOB",
    types.Uuid: "UUID",
}


class Alchemy(Driver):
    def __init__(self, connection: sqlalchemy.Connection) -> None:
        # A % or a :name in a user's condition is no parameter.
        self._connection = connection.execution_options(no_parameters=True)
        self._dialect = connection.dialect
        self.backend = self._dialect.name

    def begin(self) -> None:
        if statement := _BEGIN.get(self.backend):
            self.execute(statement)

    def end(self) -> None:
        if self.backend in _BEGIN and not self._connection.invalidated:
            self.execute("ROLLBACK")  # an engine that commits by itself would not send it
        self._connection.rollback()

    def identifier(self, name: str) -> str:
        """As the dialect has it, in which a name in lower case may stand for one in upper case."""
        quoted = self._dialect.identifier_preparer.quote(name)
        # It doubles each % for a driver that is given parameters.
        return quoted.replace("%%", "%") if quoted.count("%") > name.count("%") else quoted

    def execute(self, statement: str) -> list[Row]:
        result = self._connection.exec_driver_sql(statement)
        return list(map(tuple, result)) if result.returns_rows else []

    def batches(self, select: str) -> Generator[Any, None, None]:
        streaming = {"stream_results": True, "max_row_buffer": BATCH_ROWS}
        result = self._connection.exec_driver_sql(select, execution_options=streaming)
        cursor = result.cursor
        try:
            for rows in result.partitions(BATCH_ROWS):
                yield pyarrow.table(list(map(_array, zip(*rows, strict=True))), names=list(result.keys()))
        except BaseException:
            if self.backend in MYSQL:
                self._abandon(cursor)
            raise

    def _abandon(self, cursor: object) -> None:
        """MySQL's drivers would read all the rest. PyMySQL tries that even later, and prints a traceback."""
        if unread := getattr(cursor, "_result", None):
            unread.unbuffered_active = False
        self._connection.invalidate()

    def columns(self, table: Table) -> list[ForeignColumn]:
        try:
            found = sqlalchemy.inspect(self._connection).get_columns(
                table.name, ".".join(table.schema) or None
            )
        except sqlalchemy.exc.NoSuchTableError:
            found = []
        if not found:
            raise QueryError("")
        return [self._column(column["name"], column["type"]) for column in found]

    def _column(self, name: str, declared: Any) -> ForeignColumn:
        declared = underlying(declared)
        if isinstance(declared, types.ARRAY):
            return ForeignColumn(name, self._column(name, declared.item_type).type_name + "[]")
        if isinstance(declared, types.DateTime):
            # MySQL stores a TIMESTAMP in UTC, and shows it in the session's zone.
            is_shifted = self.backend in MYSQL and isinstance(declared, types.TIMESTAMP)
            return ForeignColumn(
                name,
                "TIMESTAMPTZ" if declared.timezone else "TIMESTAMP",
                Wire.UTC_TIME if is_shifted else Wire.PLAIN,
            )
        if isinstance(declared, types.Numeric) and not isinstance(declared, types.Float):
            if declared.precision and declared.precision <= WIDEST_DECIMAL:
                return ForeignColumn(name, f"DECIMAL({declared.precision},{declared.scale or 0})")
            return ForeignColumn(name, UNSIZED_DECIMAL, is_unsized=True)
        if isinstance(declared, types.BigInteger) and getattr(declared, "unsigned", False):
            return ForeignColumn(name, "UBIGINT")
        if self.backend in MYSQL and isinstance(declared, types.Time):  # it may be -800 hours
            return ForeignColumn(name, "VARCHAR", Wire.CHARACTERS)
        if self.backend in MYSQL and type(declared).__name__ == "BIT":
            return ForeignColumn(name, "UBIGINT", Wire.BITS)
        return ForeignColumn(
            name, next((_TYPES[kind] for kind in _TYPES if isinstance(declared, kind)), "VARCHAR")
        )

    def table_names(self, schema: tuple[str, ...]) -> Sequence[str]:
        inspector, name = sqlalchemy.inspect(self._connection), ".".join(schema) or None
        return [*inspector.get_table_names(name), *inspector.get_view_names(name)]

    def day(self, day: date) -> Sql:
        if self.backend in ("bigquery", "sqlite"):
            return super().day(day)
        # SQL Server reads bare text by the session's language, and its DATETIME lacks the early years.
        if self.backend == "mssql":
            return Sql(f"CAST({super().day(day).text} AS DATETIME2)")
        cast = sqlalchemy.cast(sqlalchemy.literal(day), types.Date)
        return Sql(str(cast.compile(dialect=self._dialect, compile_kwargs={"literal_binds": True})))


def underlying(declared: Any) -> Any:
    """Databricks's timestamps only wrap the standard type."""
    return declared.impl if isinstance(declared, types.TypeDecorator) else declared


def _array(values: Sequence[object]) -> Any:
    """As text where Arrow has no one type for them: MySQL's zero date among dates, say."""
    try:
        return pyarrow.array(values)
    except (ValueError, TypeError, OverflowError):
        return pyarrow.array([None if value is None else str(value) for value in values])


def create_engine(url: Url) -> sqlalchemy.Engine:
    """SQLAlchemy's own default for MySQL is a driver that needs a C compiler."""
    scheme = f"{url.scheme}+pymysql" if url.scheme in MYSQL else url.scheme
    try:
        if url.file:
            return sqlalchemy.create_engine(
                sqlalchemy.URL.create(scheme, database=url.location), poolclass=sqlalchemy.NullPool
            )
        return sqlalchemy.create_engine(url.with_secrets(scheme), poolclass=sqlalchemy.NullPool)
    except sqlalchemy.exc.NoSuchModuleError:
        raise missing_package(url, None) from None
    except (sqlalchemy.exc.ArgumentError, ValueError):  # its message would quote the URL
        raise InputError(f"the URL of {url} is malformed") from None
