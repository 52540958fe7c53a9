"""What a way of reaching a database must offer."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from typing import Any

import duckdb

from sqlmine.core.errors import QueryError
from sqlmine.core.quoting import Dialect, Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Row

# The type of a number whose scale only its values show.
UNSIZED_DECIMAL = "DECIMAL(38,9)"
# PostgreSQL's is the level at which each statement takes its snapshot after the locks of the one before.
BEGIN_READ_ONLY = {"postgresql": "BEGIN ISOLATION LEVEL READ COMMITTED, READ ONLY"}


class Wire(StrEnum):
    """How a column's values travel. foreign/rows.sql has the SQL of each."""

    PLAIN = auto()
    TEXT = auto()
    TEXT_LIST = auto()
    JSON = auto()
    MONEY = auto()
    FINITE_TIME = auto()
    ISO_TIME = auto()
    UTC_TIME = auto()
    CHARACTERS = auto()
    BITS = auto()
    NOT_BLANK = auto()


@dataclass(frozen=True)
class ForeignColumn:
    """`type_name` is the type that DuckDB is to give it."""

    name: str
    type_name: str
    wire: Wire = Wire.PLAIN
    is_unsized: bool = False
    # Different spellings can be equal in it, as in citext.
    has_spellings: bool = False


def rendered(template: str, /, **values: object) -> str:
    """The templates in sql/foreign use no dialect's macros, and take names that a driver has quoted."""
    return render(Dialect("duckdb"), f"foreign/{template}", **values).text


class Driver(ABC):
    """An open connection. `backend` is the database's name in a SQLAlchemy URL."""

    backend: str

    @abstractmethod
    def identifier(self, name: str) -> str:
        """Quoted."""

    @abstractmethod
    def execute(self, statement: str) -> list[Row]:
        """For a statement with few rows, or none."""

    @abstractmethod
    def batches(self, select: str) -> Generator[Any, None, None]:
        """Arrow tables or record batches. A column's type may differ from one to the next."""

    @abstractmethod
    def columns(self, table: Table) -> list[ForeignColumn]:
        """Raises QueryError, or the driver's own error, if there is no table of exactly this name."""

    def table_names(self, schema: tuple[str, ...]) -> Sequence[str]:
        return []

    def day(self, day: date) -> Sql:
        """A date that can be compared with a date or a timestamp."""
        return Sql(f"'{day.isoformat()}'")

    def begin(self) -> None:
        """A transaction that cannot write, where the database has those."""

    def end(self) -> None:
        """Let go of the locks that reading took."""

    def cancel(self) -> None:
        """Stop the statement that is under way. Any thread may call it."""

    def quote(self, table: Table) -> Sql:
        return Sql(".".join(map(self.identifier, (*table.schema, table.name))))


def columns_of(empty: Any) -> list[ForeignColumn]:
    """Those of an Arrow table."""
    with duckdb.connect() as connection:
        try:
            types = connection.from_arrow(empty).types
        except duckdb.Error as error:
            raise QueryError(str(error).splitlines()[0]) from None
    return [ForeignColumn(name, str(kind)) for name, kind in zip(empty.schema.names, types, strict=True)]
