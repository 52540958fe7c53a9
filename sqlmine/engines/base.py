"""What a database must offer. Engines own DDL and know no algorithm."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from typing import Any, Literal

from sqlmine.errors import EngineError
from sqlmine.quoting import Dialect, Name, Sql, Table, Text
from sqlmine.trace import Trace

Row = tuple[Any, ...]
FrameKind = Literal["pandas", "polars", "arrow"]


class Kind(Enum):
    """As much of a column's type as the templates need."""

    TEXT = auto()
    NUMBER = auto()
    FLOAT = auto()
    BOOLEAN = auto()
    CATEGORY = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    is_list: bool = False
    type_name: str = field(default="", compare=False)

    @property
    def is_numeric(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.FLOAT) and not self.is_list


@dataclass(frozen=True)
class StoredObject:
    table: Table
    is_view: bool
    comment: str


class Hint(Flag):
    """What a step knows that the planner cannot. A hint never changes which rows it gives."""

    NONE = 0
    DENSE_KEYS = auto()  # it groups by one integer below DENSE_KEY_LIMIT
    USERS_SQL = auto()  # unlike a template's, its joins are not written with the small side on the right
    KEEP_ORDER = auto()  # rows are to be stored in the order in which they are read


DENSE_KEY_LIMIT = 2**22


class Engine(ABC):
    """A connection, and the statements that differ between databases."""

    dialect: Dialect

    def __init__(self, trace: Trace) -> None:
        self._trace = trace

    def execute(
        self, statement: str, parameters: Sequence[object] = (), *, writes: bool = False
    ) -> list[Row]:
        """Every statement runs here. One that `writes` returns its row count as its only value."""
        self._trace.starting(statement)
        start = time.perf_counter()
        rows = self._execute(statement, parameters)
        self._trace.finished(time.perf_counter() - start, rows[0][0] if writes else len(rows) or None)
        return rows

    def fetch(self, select: Sql) -> list[Row]:
        return self.execute(select.text)

    def create_table(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        """Store a SELECT, and return the table with its number of rows."""
        statement = f"{self._creation(table)} TABLE {self.dialect.quote(table)} AS\n{select.text}"
        [(rows,)] = self.execute(statement, parameters, writes=True)
        return Table(table.name, table.schema, rows)

    def create_view(self, table: Table, select: Sql) -> None:
        self.execute(f"{self._creation(table)} VIEW {self.dialect.quote(table)} AS\n{select.text}")

    def insert(self, table: Table, select: Sql) -> None:
        self.execute(f"INSERT INTO {self.dialect.quote(table)}\n{select.text}", writes=True)

    def drop(self, table: Table, *, is_view: bool) -> None:
        self.execute(f"DROP {_object_kind(is_view)} IF EXISTS {self.dialect.quote(table)}")

    def comment(self, stored: StoredObject, columns: Mapping[str, str]) -> None:
        quote = self.dialect.quote
        table = quote(stored.table)
        statements = [f"COMMENT ON {_object_kind(stored.is_view)} {table} IS {quote(Text(stored.comment))}"]
        statements += [
            f"COMMENT ON COLUMN {table}.{quote(Name(column))} IS {quote(Text(meaning))}"
            for column, meaning in columns.items()
        ]
        self.execute(";\n".join(statements))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Statements that see one snapshot and take effect together or not at all."""
        try:
            self.execute("BEGIN")
            yield
            self.execute("COMMIT")
        except BaseException:
            # A failed COMMIT has rolled back already; the first error is the one to report.
            with suppress(EngineError):
                self.execute("ROLLBACK")
            raise

    @abstractmethod
    def _execute(self, statement: str, parameters: Sequence[object]) -> list[Row]:
        """Run a statement, raising EngineError rather than the driver's own errors."""

    @abstractmethod
    def _creation(self, table: Table) -> str:
        """CREATE, with whatever marks a scratch table."""

    @abstractmethod
    def mining(self, threads: int | None, memory_limit: str | None) -> AbstractContextManager[None]:
        """The settings of a run, put back afterwards."""

    @abstractmethod
    def hinted(self, hints: Hint) -> AbstractContextManager[None]:
        """The settings of one step, put back afterwards."""

    @abstractmethod
    def scratch(self, name: str) -> Table:
        """A place for a table that no other connection needs."""

    @abstractmethod
    def schema(self, given: tuple[str, ...]) -> tuple[str, ...]:
        """The full path of an existing schema; of the current one if none is given."""

    @abstractmethod
    def objects(self, schema: tuple[str, ...]) -> list[StoredObject]:
        """The tables and views of a schema, given by its full path."""

    @abstractmethod
    def locate(self, table: Table) -> StoredObject | None:
        """The table or view that a name means on this connection."""

    @abstractmethod
    def columns(self, table: Table) -> list[Column]:
        """The columns of a table or view, in order."""

    @abstractmethod
    def condition(self, text: str) -> Sql:
        """`text` as SQL, if it is one condition and nothing more."""

    @abstractmethod
    def frame(self, select: Sql, kind: FrameKind) -> Any:
        """The rows of a SELECT as a data frame."""


def _object_kind(is_view: bool) -> str:
    return "VIEW" if is_view else "TABLE"
