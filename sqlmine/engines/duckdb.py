"""The DuckDB engine."""

import math
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from sqlmine.engines.base import (
    DENSE_KEY_LIMIT,
    Column,
    Engine,
    FrameKind,
    Hint,
    Kind,
    Replacement,
    Row,
    StoredObject,
    checking_memory_limit,
    named_like,
)
from sqlmine.engines.clock import Clock
from sqlmine.engines.duckdb_files import (
    OpenInThisProcessError,
    connect,
    create_if_missing,
    opening,
    require_database,
)
from sqlmine.engines.interrupts import cancelling_on_interrupt
from sqlmine.errors import EngineError, InputError, OutOfMemoryError, QueryError, not_found
from sqlmine.quoting import Dialect, Name, Sql, Table, Text
from sqlmine.templates import render
from sqlmine.trace import Trace

# About five times what an entry needs, which leaves room for the tables that the run holds.
_BYTES_PER_ENTRY = 100
# Of two threads that write one table, DuckDB would fail the second rather than make it wait.
_WRITING = threading.RLock()
_TEMPORARY = ("temp", "main")
# Templates are written in their best join order, which the planner would undo: it cannot guess the size of
# an unnest. The other optimizers find nothing in them, and take a quarter of a small run's time.
_USEFUL_OPTIMIZERS = {
    "expression_rewriter",
    "filter_pushdown",
    "in_clause",
    "deliminator",
    "unused_columns",
    "statistics_propagation",
    "common_subexpressions",
    "column_lifetime",
    "top_n",
    "cte_inlining",
}
_KINDS = {
    Kind.TEXT: r"VARCHAR",
    Kind.NUMBER: r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\(.*\)",
    Kind.FLOAT: r"FLOAT|DOUBLE",
    Kind.BOOLEAN: r"BOOLEAN",
    Kind.CATEGORY: r"ENUM\(.*\)",
    Kind.OTHER: r".*",
}
_CONVERTERS = {"pandas": "df", "polars": "pl", "arrow": "to_arrow_table"}
_REJECTIONS = (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError)


@contextmanager
def opened(
    db: Path | duckdb.DuckDBPyConnection, trace: Trace, clock: Clock, read_only: bool
) -> Iterator[Engine]:
    if not isinstance(db, Path):
        yield DuckDB(db, trace, clock)
        return
    if not read_only:
        create_if_missing(db)
    require_database(db, "--db")
    with clock.when_free(lambda: connect(db, read_only=read_only)) as connection:
        yield DuckDB(connection, trace, clock)


class DuckDB(Engine):
    """Scratch tables are temporary: they never reach the file, and vanish if the process dies."""

    dialect = Dialect("duckdb")
    is_local = True

    def __init__(self, connection: duckdb.DuckDBPyConnection, trace: Trace, clock: Clock) -> None:
        super().__init__(trace, clock)
        self._connection = connection
        self._is_busy = False

    def _execute(self, statement: str, parameters: Sequence[object], writes: bool) -> list[Row]:
        self._is_busy = True
        try:
            with _translated_errors():
                return self._connection.execute(statement, parameters or None).fetchall()
        finally:
            self._is_busy = False

    def cancel(self) -> None:
        if self._is_busy:
            self._connection.interrupt()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with _WRITING, super().transaction():
            yield

    @contextmanager
    def mining(self, threads: int | None, memory_limit: str | None) -> Iterator[None]:
        # A BEGIN inside the caller's transaction would abort it, and their work with it.
        if self.execute("SELECT txid_current()") == self.execute("SELECT txid_current()"):
            raise InputError("the connection has an open transaction: commit it or roll it back first")
        with ExitStack() as settings:
            # DuckDB looks for signals only between tasks, and one task of a pair count can take minutes.
            settings.enter_context(cancelling_on_interrupt(self.cancel))
            settings.enter_context(self._setting("SESSION", "python_enable_replacements", False))
            settings.enter_context(self._setting("SESSION", "enable_progress_bar", False))
            settings.enter_context(self._setting("SESSION", "preserve_insertion_order", False))
            self._users_disabled = self._current("disabled_optimizers")
            optimizers = [name for (name,) in self.execute("SELECT name FROM duckdb_optimizers()")]
            idle = [name for name in optimizers if name not in _USEFUL_OPTIMIZERS]
            # If these two are off already, another thread's run has the setting, and will put it back.
            self._steers_optimizers = not {"join_order", "common_subplan"} <= set(
                self._users_disabled.split(",")
            )
            if self._steers_optimizers:
                settings.enter_context(self._setting("GLOBAL", "disabled_optimizers", ",".join(idle)))
            if threads is not None:
                settings.enter_context(self._setting("GLOBAL", "threads", threads))
            if memory_limit is not None:
                with checking_memory_limit(memory_limit):
                    settings.enter_context(self._setting("GLOBAL", "memory_limit", memory_limit))
            yield

    @contextmanager
    def hinted(self, hints: Hint) -> Iterator[None]:
        with ExitStack() as settings:
            if Hint.DENSE_KEYS in hints:
                bits = DENSE_KEY_LIMIT.bit_length()
                settings.enter_context(self._setting("SESSION", "perfect_ht_threshold", bits))
            if Hint.DENSE_JOINS in hints and self._steers_optimizers:
                # This optimizer finds the range of a join's keys, and so lets it use an array.
                idle = self._current("disabled_optimizers").split(",")
                names = ",".join(name for name in idle if name != "join_filter_pushdown")
                settings.enter_context(self._setting("GLOBAL", "disabled_optimizers", names))
            if Hint.KEEP_ORDER in hints:
                settings.enter_context(self._setting("SESSION", "preserve_insertion_order", True))
            if Hint.USERS_SQL in hints and self._steers_optimizers:
                settings.enter_context(self._setting("GLOBAL", "disabled_optimizers", self._users_disabled))
            yield

    @contextmanager
    def _setting(self, scope: str, name: str, value: object) -> Iterator[None]:
        before = self._current(name)
        try:
            self._set(scope, name, value)
            yield
        finally:
            # A database that a full disk has closed has no settings.
            with suppress(EngineError), self.clock.overlooked():
                # RESET first: a default is shown rounded (18.8 GiB), and setting that would change it.
                self.execute(f"RESET {scope} {name}")
                if self._current(name) != before:
                    self._set(scope, name, before)

    def _set(self, scope: str, name: str, value: object) -> None:
        self.execute(f"SET {scope} {name} = {self.dialect.quote(Text(str(value)))}")

    def _current(self, setting: str) -> Any:
        return self.execute(f"SELECT current_setting('{setting}')")[0][0]

    def parts_for(self, entries: int) -> int:
        """Lists that are being collected cannot spill to disk."""
        size, unit = self._current("memory_limit").split()
        memory = float(size) * 1024 ** "bKMGTP".index(unit[0])
        return max(math.ceil(entries * _BYTES_PER_ENTRY / memory), 1)

    def scratch(self, name: str, is_view: bool) -> Table:
        return Table(name)

    def create_scratch(self, table: Table, select: Sql, parameters: Sequence[object] = ()) -> Table:
        return self._create("CREATE TEMPORARY TABLE", table, select, parameters)

    def replace(self, earlier: Sequence[StoredObject], parts: Sequence[Replacement]) -> None:
        """A part that keeps earlier rows takes over their table, so that a rerun copies nothing."""
        keepers = [part for part in parts if part.origins]
        outdated = named_like(keepers, earlier)
        self.remove(outdated)
        indexed = self._indexed(keepers[0].stored.table.schema) if keepers else []
        donors = {
            part.stored: next((o for o in part.origins if not (o.is_view or o.table.name in indexed)), None)
            for part in keepers
        }
        for part in keepers:
            if not donors[part.stored]:
                self.create(part)
        self.remove([old for old in earlier if old not in outdated and old not in donors.values()])
        quote = self.dialect.quote
        for keeper, donor in donors.items():
            if donor:
                self.execute(f"ALTER TABLE {quote(donor.table)} RENAME TO {quote(Name(keeper.table.name))}")
                self.comment(keeper, {})
        super().replace([], [part for part in parts if not part.origins])

    def _indexed(self, schema: tuple[str, ...]) -> list[str]:
        select = render(
            self.dialect, "catalog/duckdb_indexed", catalog=Text(schema[0]), schema=Text(schema[1])
        )
        return [name for (name,) in self.fetch(select)]

    def schema(self, given: tuple[str, ...]) -> tuple[str, ...]:
        schemas = self._schemas()
        for candidate in self._meanings(given):
            for schema in schemas:
                if schema != _TEMPORARY and _folded(schema) == _folded(candidate):
                    return schema
        wanted = ".".join(given)
        raise not_found(f"no schema {wanted!r}", wanted, "Schemas", sorted({name for _, name in schemas}))

    def _schemas(self) -> list[tuple[str, ...]]:
        return self.fetch(render(self.dialect, "catalog/duckdb_schemas"))

    def _meanings(self, given: tuple[str, ...]) -> list[tuple[str, ...]]:
        """The schemas that a qualifier may stand for, in the order in which DuckDB tries them."""
        if len(given) == 2:
            return [given]
        [(catalog, schema, path)] = self.execute(
            "SELECT current_database(), current_schema(), current_schemas(false)"
        )
        if given:
            return [(catalog, given[0]), (given[0], "main")]
        return [(catalog, name) for name in (schema, *path, "main")]

    def objects(self, schema: tuple[str, ...], prefix: str = "") -> list[StoredObject]:
        select = render(
            self.dialect, "catalog/duckdb_objects", catalog=Text(schema[0]), schema=Text(schema[1])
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

    def _syntax_error(self, statement: str) -> str | None:
        try:
            return (
                None
                if len(self._connection.extract_statements(statement)) == 1
                else "it has several statements"
            )
        except duckdb.Error as error:
            return _one_line(error)

    def arrow(self, select: Sql) -> Any:
        return self.frame(select, "arrow")

    def batches(self, select: Sql, rows: int) -> Any:
        """The rows of a SELECT as a stream of Arrow batches."""
        with _translated_errors():
            return self._connection.sql(select.text).to_arrow_reader(rows)

    def write_csv(self, select: Sql, path: Path) -> None:
        """Without a header, and with only NULL unquoted."""
        self.execute(
            f"COPY ({select.text}) TO {self.dialect.literal(str(path))} (HEADER false, FORCE_QUOTE *)"
        )

    def frame(self, select: Sql, kind: FrameKind) -> Any:
        with _translated_errors():
            result = self._connection.sql(select.text)
            return getattr(result, _CONVERTERS[kind])()

    @contextmanager
    def attached(self, path: Path, alias: str) -> Iterator[str]:
        """Another DuckDB file, read-only. Yields the name of its catalog."""
        require_database(path, "--source-db")
        if known := self._catalog_of(path):
            yield known
            return

        def attach() -> None:
            try:
                self._attach(path, alias, read_only=True)
            except OpenInThisProcessError as error:  # waiting would not help
                raise InputError(f"{error}: close that one, or give it as `db`") from None

        self.clock.when_free(attach)
        try:
            yield alias
        finally:
            with suppress(EngineError), self.clock.overlooked():
                self._detach(alias)

    def _attach(self, path: Path, alias: str = "", *, read_only: bool) -> str:
        """Returns the name of its catalog, which without an alias DuckDB chooses."""
        quote = self.dialect.quote
        named = f" AS {quote(Name(alias))}" if alias else ""
        with opening(path):
            self.execute(f"ATTACH {quote(Text(str(path)))}{named} (TYPE duckdb{', READ_ONLY' * read_only})")
        return alias or self._catalog_of(path)

    def _detach(self, catalog: str) -> None:
        self.execute(f"DETACH {self.dialect.quote(Name(catalog))}")

    def _catalog_of(self, path: Path) -> str:
        with self.clock.overlooked():
            files = self.execute("SELECT database_name, path FROM duckdb_databases()")
        return next(
            (name for name, file in files if file and Path(file).exists() and path.samefile(file)), ""
        )

    @contextmanager
    def registered(self, frame: object, table: Table) -> Iterator[None]:
        """A data frame as a view, read in place."""
        with _translated_errors():
            self._connection.register(table.name, frame)
        try:
            yield
        finally:
            self._connection.unregister(table.name)


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.OutOfMemoryException as error:
        raise OutOfMemoryError(f"out of memory: {_one_line(error)}. Raise --memory-limit") from None
    except duckdb.Error as error:
        raise (QueryError if isinstance(error, _REJECTIONS) else EngineError)(_one_line(error)) from None
    except RuntimeError as error:
        if "interrupted" in str(error):  # how DuckDB reports Ctrl-C
            raise KeyboardInterrupt from None
        raise


def _one_line(error: duckdb.Error) -> str:
    """The cause, without DuckDB's class of error, its copy of the statement, or its advice on its options."""
    cause = re.split(r"\n\s*(?:LINE \d+:|Possible |Candidate |file = )", str(error))[0]
    cause = re.sub(r"(?s)\nOriginal Line:.*\n(?=.*\S)", ": ", cause)
    return " ".join(re.sub(r"^[\w ]+? Error: ", "", cause).split())


def _column(name: str, type_name: str) -> Column:
    element, lists = re.subn(r"\[\d*\]$", "", type_name)
    kind = next(kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, element, re.DOTALL))
    return Column(name, kind, bool(lists), type_name)


def _folded(path: tuple[str, ...]) -> list[str]:
    return [part.lower() for part in path]
