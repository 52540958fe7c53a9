"""Choosing and opening the engine that `--db` names. Each driver is imported only when it is needed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from sqlmine.core.clock import Clock
from sqlmine.core.errors import InputError
from sqlmine.core.paths import local_path
from sqlmine.core.temporary import clear_abandoned
from sqlmine.core.trace import Trace
from sqlmine.engines.addresses import Address, parse_address
from sqlmine.engines.base import Engine
from sqlmine.engines.registry import EMBEDDED, ENGINES, engine_of_connection

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection
    from psycopg import Connection
    from pyspark.sql import SparkSession

Database: TypeAlias = "str | Path | Address | DuckDBPyConnection | Connection[object] | SparkSession"
IN_MEMORY = ":memory:"
DB_VARIABLE = "SQLMINE_DB"


def check_database(db: Database) -> Database:
    """`db` as an address, a path, a connection or IN_MEMORY. Nothing is opened."""
    if not isinstance(db, str | os.PathLike):
        engine_name(db)
        return db
    text = os.fspath(db)
    return text if text == IN_MEMORY else parse_address(text) or local_path(text, "--db")


def choose_database(db: "Database | None") -> Database:
    """What to open: `db`, else SQLMINE_DB, else a new database in memory that lives as long as its users."""
    chosen = check_database((os.environ.get(DB_VARIABLE) or IN_MEMORY) if db is None else db)
    if isinstance(chosen, str):
        memory: Database = EMBEDDED.load().in_memory()
        return memory
    return chosen.absolute() if isinstance(chosen, Path) else chosen


def require_existing(db: Database) -> None:
    """For a command that writes, but has nothing to do in a new file."""
    if isinstance(db, Path) and not db.exists():
        raise InputError(f"--db: no file {db}")


def engine_name(db: object) -> str:
    if isinstance(db, Address):
        return db.engine
    return (EMBEDDED if isinstance(db, Path) else engine_of_connection(db)).name


@contextmanager
def open_engine(
    db: Database,
    trace: Trace | None = None,
    *,
    read_only: bool = False,
    clock: Clock | None = None,
    only_to_publish: bool = False,
) -> Iterator[Engine]:
    """A file or address is closed afterwards; a connection is left open.

    With `only_to_publish`, a DuckDB file is open only inside the engine's `holding`.
    """
    trace, clock = trace or Trace(), clock or Clock()
    clear_abandoned()
    module = ENGINES[engine_name(db)].load()
    if only_to_publish and isinstance(db, Path):
        opening = module.opened_beside(db, trace, clock)
    else:
        opening = module.opened(db, trace, clock, read_only)
    with opening as engine:
        yield engine
