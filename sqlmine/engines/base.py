"""What a database must offer. Engines own DDL and know no algorithm."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from pathlib import Path
from typing import Any, Literal

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, InputError, QueryError
from sqlmine.core.quoting import Dialect, Name, Sql, Table, Text
from sqlmine.core.trace import Trace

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

    @staticmethod
    def of(type_name: str, patterns: Mapping["Kind", str]) -> "Kind":
        """The first kind whose pattern fits an engine's name for a type."""
        fitting = (kind for kind, pattern in patterns.items() if re.fullmatch(pattern, type_name, re.DOTALL))
        return next(fitting, Kind.OTHER)


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    is_list: bool = False
    type_name: str = field(default="", compare=False)
    # It has a collation other than the database's.
    has_collation: bool = field(default=False, compare=False)
    # If different spellings can be equal, as in citext: the SQL after a text value that compares it so.
    compared_as: str | None = field(default=None, compare=False)
    # PostgreSQL's NUMERIC can hold NaN, though it is no float.
    is_decimal_with_nan: bool = field(default=False, compare=False)

    @property
    def is_numeric(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.FLOAT) and not self.is_list

    def translated_type(self, patterns: Mapping[str, str]) -> str:
        """Its type on another engine, by the first pattern that fits its own type or its elements'."""
        element = re.sub(r"\[\d*\]$", "", self.type_name)
        matches = ((re.fullmatch(pattern, element), name) for pattern, name in patterns.items())
        return next(match.expand(name) for match, name in matches if match) + "[]" * self.is_list


@dataclass(frozen=True)
class StoredObject:
    table: Table
    is_view: bool
    comment: str


@dataclass(frozen=True)
class Replacement:
    """A table or view to publish, and the comments on its columns."""

    stored: StoredObject
    select: Sql
    columns: Mapping[str, str]
    # The earlier parts that hold these rows, if it is to keep what is about to be replaced.
    origins: Sequence[StoredObject] = ()


@dataclass(frozen=True)
class OrderedRows:
    """Rows to bring to this machine: the first `limit` of a table or subquery, in some order."""

    table: Table | Sql
    columns: Sequence[Column]
    limit: int | None
    # How many rows the table has. It runs a query.
    count: Callable[[], int]
    # A SELECT of these expressions over the wanted rows, in order. It calls the table `source`.
    select: Callable[[Sequence[Name | Sql]], Sql]

    @property
    def names(self) -> list[Name]:
        return [Name(column.name) for column in self.columns]


@dataclass(frozen=True)
class Batch:
    """An Arrow table, and the DuckDB types of its columns unless Arrow's own will do."""

    rows: Any
    types: Sequence[str] | None = None
    # The batches are exactly the wanted rows, in order. Otherwise the receiver sorts and limits them.
    is_ordered: bool = False
    # Its lists are JSON text.
    has_json_lists: bool = False


Batches = Generator[Batch, None, None]


class Capability(Flag):
    """What an engine can do beyond standard SQL. Other code asks for these, never for its name."""

    NONE = 0
    READS_FILES = auto()  # it is a LocalEngine, and reads and writes files and frames itself
    ROW_ORDER = auto()  # a table keeps its rows in order, and `d.rowid` numbers them from 0
    ROW_GROUPS = auto()  # one thread scans each large group of rows: see SMALL_TABLE
    ARRAY_AGGREGATES = auto()  # it can group by a small integer in an array: see Hint.DENSE_KEYS
    RELATIVE_VIEWS = auto()  # a view finds an unqualified table in its own schema, even in a renamed file
    TABLE_TO_VIEW = auto()  # a table can be replaced by a view, and back, at no cost to its readers


class Hint(Flag):
    """What a step knows that the planner cannot. A hint never changes which rows it gives."""

    NONE = 0
    DENSE_KEYS = auto()  # it groups by one integer below DENSE_KEY_LIMIT
    SPARSE_KEYS = auto()  # most of the groups that it makes have one row
    DENSE_JOINS = auto()  # it sends very many rows through joins on small integers
    USERS_SQL = auto()  # unlike a template's, its joins are not written with the small side on the right
    KEEP_ORDER = auto()  # rows are to be stored in the order in which they are read
    HEAVY = auto()  # it visits millions of rows, however few it reads
    FREE_MEMORY = auto()  # large tables come and go, and their memory is to be given back at once


# The most digits of a DuckDB decimal.
WIDEST_DECIMAL = 38
DENSE_KEY_LIMIT = 2**22
# Below this many rows, a scan needs `d.materialized` to be shared among threads.
SMALL_TABLE = 500_000


class Engine(ABC):
    """A connection, and the statements that differ between databases."""

    dialect: Dialect
    capabilities = Capability.NONE
    # How many bits of its widest integer `d.wide_bit` can set.
    word_bits = 63
    # What to tell a user whose run on one of its tables took long.
    faster_route = ""
    begin_snapshot = begin_writing = "BEGIN"

    def __init__(self, trace: Trace, clock: Clock) -> None:
        self.trace = trace
        self.clock = clock

    def can(self, capability: Capability) -> bool:
        return capability in self.capabilities

    def is_on(self, session: object) -> bool:
        """It runs in this session of Spark, and so sees its temporary views."""
        return False

    def execute(
        self, statement: str, parameters: Sequence[object] = (), *, writes: bool = False
    ) -> list[Row]:
        """Every statement runs here. One that `writes` returns its row count as its only value."""
        self.trace.starting(statement)
        start = time.perf_counter()
        with self.clock.limiting(self.cancel):
            rows = self._execute(statement, parameters, writes)
        self.trace.finished(time.perf_counter() - start, rows[0][0] if writes else len(rows) or None)
        return rows

    @contextmanager
    def traced(self, statement: str) -> Iterator[None]:
        """For what a driver does by other means than `execute`."""
        self.trace.starting(statement)
        start = time.perf_counter()
        with self.clock.limiting(self.cancel):
            yield
        self.trace.finished(time.perf_counter() - start, None)

    @contextmanager
    def untraced(self) -> Iterator[None]:
        trace, self.trace = self.trace, Trace()
        try:
            yield
        finally:
            self.trace = trace

    def fetch(self, select: Sql) -> list[Row]:
        return self.execute(select.text)

    def frame(self, select: Sql, kind: FrameKind) -> Any:
        table = self.arrow(select)
        if kind == "polars":
            import polars

            return polars.from_arrow(table)
        return table.to_pandas() if kind == "pandas" else table

    def fetch_in_batches(self, rows: OrderedRows) -> Batches:
        """At least one batch, even if it is empty. With only one, memory grows with the rows."""
        yield Batch(self.arrow(rows.select(rows.names)))

    def condition(self, text: str) -> Sql:
        """`text` as SQL, if it is one condition and nothing more."""
        # Parsing it bare and in brackets rules out a second statement and a stray bracket.
        # The line break ends a trailing comment.
        enclosed = f"({text}\n)"
        for form in (text, enclosed):
            if problem := self._syntax_error(f"SELECT 1 WHERE {form}"):
                raise InputError(f"--where is not one SQL condition: {problem}")
        return Sql(enclosed)

    def create_table(self, table: Table, select: Sql) -> Table:
        return self._create("CREATE TABLE", table, select)

    def _create(self, verb: str, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        [(rows,)] = self.execute(
            f"{verb} {self.dialect.quote(table)} AS\n{select.text}", parameters, writes=True
        )
        return Table(table.name, table.schema, lambda: rows)

    def create_view(self, table: Table, select: Sql) -> None:
        """A view without a schema is temporary."""
        self.execute(
            f"CREATE {'' if table.schema else 'TEMPORARY '}VIEW {self.dialect.quote(table)} AS\n{select.text}"
        )

    def insert(self, table: Table, select: Sql) -> int:
        """Returns how many rows it added, where the engine says."""
        [(rows,)] = self.execute(f"INSERT INTO {self.dialect.quote(table)}\n{select.text}", writes=True)
        return int(rows)

    def partitions_for(self, entries: int) -> int:
        """In how many partitions to group this many entries into baskets, for the memory to suffice."""
        return 1

    @property
    def parallel_partitions(self) -> int:
        """In how many partitions to write a heavy step, if the engine would otherwise run it on one core."""
        return 1

    def create_in_parallel(self, table: Table, partitions: Sql) -> Table:
        """Like `create_scratch`, for the UNION ALL of so many `parallel_partitions`."""
        return self.create_scratch(table, partitions)

    def drop(self, table: Table, *, is_view: bool, cascade: bool = False) -> None:
        self.execute(
            f"DROP {_object_kind(is_view)} IF EXISTS {self.dialect.quote(table)}{' CASCADE' * cascade}"
        )

    def drop_scratch(self, table: Table, *, is_view: bool) -> None:
        self.drop(table, is_view=is_view)

    def comment(self, stored: StoredObject, columns: Mapping[str, str]) -> None:
        quote = self.dialect.quote
        table = quote(stored.table)
        statements = [f"COMMENT ON {_object_kind(stored.is_view)} {table} IS {quote(Text(stored.comment))}"]
        statements += [
            f"COMMENT ON COLUMN {table}.{quote(Name(column))} IS {quote(Text(meaning))}"
            for column, meaning in columns.items()
        ]
        self.execute(";\n".join(statements))

    def create(self, replacement: Replacement) -> None:
        stored = replacement.stored
        (self.create_view if stored.is_view else self.create_table)(stored.table, replacement.select)
        self.comment(stored, replacement.columns)

    def append_shared(self, replacement: Replacement, *, exists: bool) -> None:
        """Add rows to a table that all runs share, or create it with them. The caller has called `lock`."""
        if exists:
            self.insert(replacement.stored.table, replacement.select)
        else:
            self.create(replacement)

    def superseded(self, schema: tuple[str, ...], runs: Mapping[str, str]) -> set[str]:
        """Of these run ids, each with its result, those whose rows an unrecorded run has replaced.

        There are none where a run publishes and is recorded in one transaction.
        """
        return set()

    def prepare_to_replace(self, schema: tuple[str, ...], earlier: Sequence[StoredObject]) -> None:
        """Refuse, even before the mining, if publishing in the place of `earlier` would fail or do harm."""

    def replace(self, earlier: Sequence[StoredObject], replacements: Sequence[Replacement]) -> None:
        """Put `replacements`, in order, in the place of `earlier`. The caller has begun a transaction."""
        self.remove(earlier)
        for replacement in replacements:
            self.create(replacement)

    def remove(self, parts: Sequence[StoredObject]) -> None:
        """Drop published parts. The caller has begun a transaction."""
        for stored in views_first(parts):
            self.drop(stored.table, is_view=stored.is_view)

    def holding(self, *, only_to_look: bool = False) -> AbstractContextManager[None]:
        """Around statements that name a table of --db. A look waits for nobody, and raises FileHeldError."""
        return nullcontext()

    def reclaim_space(self) -> None:
        """After the commit: let the next run reuse the room of the rows that were replaced."""

    def lock_in_snapshots(self, table: Table) -> None:
        """Keep others from emptying or rewriting this source while a snapshot reads it."""

    def snapshot(self) -> AbstractContextManager[None]:
        """Statements that see the same rows, whatever others write meanwhile."""
        return self._transaction(self.begin_snapshot)

    def transaction(self) -> AbstractContextManager[None]:
        """Statements that take effect together or not at all."""
        return self._transaction(self.begin_writing)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        try:
            self.execute(begin)
            yield
            self.execute("COMMIT")
        except BaseException:
            # A failed COMMIT has rolled back already; the first error is the one to report.
            with suppress(EngineError), self.clock.overlooked():
                self.execute("ROLLBACK")
            raise

    def lock(self, schema: tuple[str, ...], name: str) -> None:
        """Make others who ask for this name wait until the transaction ends."""

    def refresh(self, table: Table) -> None:
        """Forget what the session has cached of a table that others add to."""

    def cancel(self) -> None:
        """Stop what the run has under way. Any thread may call it."""

    def working_in(self, schema: tuple[str, ...], run_id: str, result: str) -> AbstractContextManager[None]:
        """Make room for the scratch tables of a run that will publish `result`, if any, in `schema`."""
        return nullcontext()

    def hinted(self, hints: Hint) -> AbstractContextManager[None]:
        """The settings of one step, put back afterwards."""
        return nullcontext()

    def upload(self, local: "LocalEngine", rows: Table, table: Table) -> Table:
        """Copy a table from this machine into a scratch table. Needed by every engine without READS_FILES."""
        raise NotImplementedError

    @abstractmethod
    def _execute(self, statement: str, parameters: Sequence[object], writes: bool) -> list[Row]:
        """Run a statement, raising EngineError rather than the driver's own errors."""

    @abstractmethod
    def _syntax_error(self, statement: str) -> str | None:
        """Why this is not exactly one statement."""

    @abstractmethod
    def mining(self, threads: int | None, memory_limit: str | None) -> AbstractContextManager[None]:
        """The settings of a run, put back afterwards."""

    @abstractmethod
    def scratch(self, name: str, is_view: bool) -> Table:
        """A place for a table or view that only this run needs."""

    @abstractmethod
    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        """Store a SELECT, and return the table with its number of rows."""

    @abstractmethod
    def schema(self, given: tuple[str, ...]) -> tuple[str, ...]:
        """The full path of an existing schema; of the current one if none is given."""

    @abstractmethod
    def objects(self, schema: tuple[str, ...], prefix: str = "") -> list[StoredObject]:
        """The tables and views of a schema, by its full path. Those without `prefix` may be left out."""

    @abstractmethod
    def locate(self, table: Table) -> StoredObject | None:
        """What a name means on this connection. It counts as a view if a snapshot cannot hold it still."""

    @abstractmethod
    def columns(self, table: Table) -> list[Column]:
        """The columns of a table or view, in order."""

    @abstractmethod
    def arrow(self, select: Sql) -> Any:
        """The rows of a SELECT as an Arrow table."""


class LocalEngine(Engine):
    """An engine in this process. It reads files and frames for a server, and writes a server's exports."""

    @abstractmethod
    def batches(self, select: Sql, rows: int) -> Any:
        """The rows of a SELECT as a stream of Arrow batches."""

    @abstractmethod
    def write_csv(self, select: Sql, path: Path) -> None:
        """Without a header, and with only NULL unquoted."""

    @abstractmethod
    def registered(self, frame: object, table: Table) -> AbstractContextManager[None]:
        """A data frame as a view, read in place."""


def open_transaction_error() -> InputError:
    return InputError("the connection has an open transaction: commit it or roll it back first")


@contextmanager
def checking_memory_limit(given: str) -> Iterator[None]:
    """Around setting it: the engine knows which sizes it takes."""
    try:
        yield
    except QueryError:
        raise InputError(f"--memory-limit takes a size such as 4GB, not {given!r}") from None


def named_like(replacements: Sequence[Replacement], earlier: Sequence[StoredObject]) -> list[StoredObject]:
    names = {replacement.stored.table.name.lower() for replacement in replacements}
    return [old for old in earlier if old.table.name.lower() in names]


def views_first(parts: Sequence[StoredObject]) -> list[StoredObject]:
    """The order in which they can be dropped."""
    return sorted(parts, key=lambda part: not part.is_view)


def _object_kind(is_view: bool) -> str:
    return "VIEW" if is_view else "TABLE"
