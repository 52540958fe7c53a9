"""Choosing and opening the engine that `--db` names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from sqlmine.engines.base import Engine
from sqlmine.errors import InputError
from sqlmine.trace import Trace

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

Database: TypeAlias = "str | Path | DuckDBPyConnection"
IN_MEMORY = ":memory:"


def choose_database(db: "Database | None") -> Database:
    """What to open: `db`, else SQLMINE_DB, else a new database in memory that lives as long as its users."""
    import duckdb  # here, so that `sqlmine --help` need not load it

    chosen = (os.environ.get("SQLMINE_DB") or IN_MEMORY) if db is None else db
    if isinstance(chosen, duckdb.DuckDBPyConnection):
        return chosen
    if not isinstance(chosen, str | Path):
        raise InputError(f"--db takes a DuckDB file or connection, not a {type(chosen).__name__}")
    if str(chosen) == IN_MEMORY:
        return duckdb.connect()
    if "://" in str(chosen):  # not repeated in the message: an address may hold a password
        raise InputError("--db takes a DuckDB file, not a server's address")
    return Path(chosen).expanduser().absolute()


@contextmanager
def open_engine(db: Database, trace: Trace | None = None, *, read_only: bool = False) -> Iterator[Engine]:
    """A file is closed afterwards; a connection is left open."""
    from sqlmine.engines.duckdb import DuckDB
    from sqlmine.engines.duckdb_files import connect

    if isinstance(db, str | Path):
        with connect(Path(db), read_only=read_only) as connection:
            yield DuckDB(connection, trace or Trace())
    else:
        yield DuckDB(db, trace or Trace())
