"""The DuckDB engine."""

import math
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, InputError, OutOfMemoryError, QueryError, not_found
from sqlmine.core.interrupts import cancelling_on_interrupt
from sqlmine.core.quoting import Dialect, Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.core.trace import Trace
from sqlmine.engines.base import (
    DENSE_KEY_LIMIT,
    Capability,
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
from sqlmine.engines.duckdb.files import (
    OpenInThisProcessError,
    clear_spill_files,
    connect,
    create_if_missing,
    opening,
    require_database,
)
from sqlmine.engines.duckdb.settings import current_settings, global_settings, session_settings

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
# What the templates take for granted, whatever the caller's session says. These are DuckDB's defaults.
_ASSUMED = {
    "default_order": "ASCENDING",
    "default_null_order": "NULLS_LAST",
    "default_collation": "",
    "integer_division": False,
    "ieee_floating_point_ops": True,
    "preserve_identifier_case": "preserve_case",
    "dialect_compatibility_mode": "NONE",
    "disable_timestamptz_casts": False,
    "binary_as_string": False,
    "errors_as_json": False,
    "max_expression_depth": 1000,
}
# A time that becomes text must not depend on the caller's zone. In --where, that zone still applies.
_UNIVERSAL_TIME = {"TimeZone": "UTC", "Calendar": "gregorian"}
_MINING = {
    "python_enable_replacements": False,
    "enable_progress_bar": False,
    "preserve_insertion_order": False,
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
    with ExitStack() as stack:
        if not isinstance(db, Path):
            connection = db
        else:
            if not read_only:
                create_if_missing(db)
            require_database(db, "--db")
            connection = stack.enter_context(clock.when_free(lambda: connect(db, read_only=read_only)))
            if not read_only and connection.execute("FROM duckdb_connection_count()").fetchall() == [(1,)]:
                clear_spill_files(db)
        engine = DuckDB(connection, trace, clock)
        stack.enter_context(engine.isolated())
        yield engine


class DuckDB(Engine):
    """Scratch tables are temporary: they never reach the file, and vanish if the process dies."""

    dialect = Dialect("duckdb")
    capabilities = ~Capability.NONE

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
    def isolated(self) -> Iterator[None]:
        """So that neither the session's settings nor its macros change what a template means."""
        with session_settings(self, _ASSUMED):
            with self.untraced():
                names = self.fetch(render(self.dialect, "engines/duckdb/overridden"))
            overridden = frozenset(name for (name,) in names if name.isidentifier())
            self.dialect = replace(self.dialect, overridden=overridden)
            yield

    @contextmanager
    def mining(self, threads: int | None, memory_limit: str | None) -> Iterator[None]:
        # A BEGIN inside the caller's transaction would abort it, and their work with it.
        if self.execute("SELECT txid_current()") == self.execute("SELECT txid_current()"):
            raise InputError("the connection has an open transaction: commit it or roll it back first")
        with ExitStack() as stack:
            # DuckDB looks for signals only between tasks, and one task of a pair count can take minutes.
            stack.enter_context(cancelling_on_interrupt(self.cancel))
            before = stack.enter_context(session_settings(self, _MINING | _UNIVERSAL_TIME))
            self._users_time = {name: before[name] for name in _UNIVERSAL_TIME}
            optimizers = [name for (name,) in self.execute("SELECT name FROM duckdb_optimizers()")]
            self._idle_optimizers = [name for name in optimizers if name not in _USEFUL_OPTIMIZERS]
            disabled = {"disabled_optimizers": ",".join(self._idle_optimizers)}
            self._users_optimizers = stack.enter_context(global_settings(self, disabled))
            if threads is not None:
                stack.enter_context(global_settings(self, {"threads": threads}))
            if memory_limit is not None:
                with checking_memory_limit(memory_limit):
                    stack.enter_context(global_settings(self, {"memory_limit": memory_limit}))
            yield

    @contextmanager
    def hinted(self, hints: Hint) -> Iterator[None]:
        with ExitStack() as stack:
            if Hint.DENSE_KEYS in hints:
                bits = DENSE_KEY_LIMIT.bit_length()
                stack.enter_context(session_settings(self, {"perfect_ht_threshold": bits}))
            if Hint.DENSE_JOINS in hints:
                # This optimizer finds the range of a join's keys, and so lets it use an array.
                names = ",".join(name for name in self._idle_optimizers if name != "join_filter_pushdown")
                stack.enter_context(global_settings(self, {"disabled_optimizers": names}))
            if Hint.KEEP_ORDER in hints:
                stack.enter_context(session_settings(self, {"preserve_insertion_order": True}))
            if Hint.USERS_SQL in hints:
                stack.enter_context(session_settings(self, self._users_time))
                stack.enter_context(global_settings(self, self._users_optimizers))
            yield

    def partitions_for(self, entries: int) -> int:
        """Lists that are being collected cannot spill to disk."""
        size, unit = str(current_settings(self, "memory_limit")["memory_limit"]).split()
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
            self.dialect, "engines/duckdb/indexed", catalog=Text(schema[0]), schema=Text(schema[1])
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
