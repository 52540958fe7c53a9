"""Choosing and opening the engine that `--db` names. Each driver is imported only when it is needed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from sqlmine.core.clock import Clock
from sqlmine.core.errors import InputError
from sqlmine.core.paths import local_path
from sqlmine.core.temporary import clear_abandoned, spill_folder
from sqlmine.core.trace import Trace
from sqlmine.engines.addresses import Address, parse_address
from sqlmine.engines.base import Engine

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection
    from psycopg import Connection
    from pyspark.sql import SparkSession

Database: TypeAlias = "str | Path | Address | DuckDBPyConnection | Connection[object] | SparkSession"
IN_MEMORY = ":memory:"
DB_VARIABLE = "SQLMINE_DB"
_ENGINE_OF_CLASS = {"DuckDBPyConnection": "duckdb", "psycopg.Connection": "postgres", "SparkSession": "spark"}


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
        import duckdb

        # DuckDB would spill into the working folder, and a killed run would leave the files there.
        return duckdb.connect(config={"temp_directory": str(spill_folder())})
    return chosen.absolute() if isinstance(chosen, Path) else chosen


def require_existing(db: Database) -> None:
    """For a command that writes, but has nothing to do in a new file."""
    if isinstance(db, Path) and not db.exists():
        raise InputError(f"--db: no file {db}")


def engine_name(db: object) -> str:
    if isinstance(db, Address):
        return db.server
    if isinstance(db, Path):
        return "duckdb"
    for kind in type(db).__mro__:
        if name := _ENGINE_OF_CLASS.get(kind.__name__) or _ENGINE_OF_CLASS.get(
            f"{kind.__module__}.{kind.__name__}"
        ):
            return name
    raise InputError(
        f"db takes a file, an address, a DuckDB or psycopg 3 connection, or a SparkSession; "
        f"not a {type(db).__name__}"
    )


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
    if only_to_publish and isinstance(db, Path):
        from sqlmine.engines.duckdb.workspace import opened_beside

        with opened_beside(db, trace, clock) as workspace:
            yield workspace
        return
    name = engine_name(db)
    try:
        module = import_module(f"sqlmine.engines.{name}.engine")
    except ImportError as error:
        raise InputError(
            f"this --db needs sqlmine's `{name}` extra ({error}). "
            f"In a clone of sqlmine: pip install '.[{name}]'"
        ) from None
    with module.opened(db, trace, clock, read_only) as engine:
        yield engine
