"""Opening DuckDB: in memory, in a file, beside a file, or on a caller's connection."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from sqlmine.core.clock import Clock
from sqlmine.core.temporary import spill_folder, temporary_folder
from sqlmine.core.trace import Trace
from sqlmine.engines.base import Engine
from sqlmine.engines.duckdb.engine import DuckDB
from sqlmine.engines.duckdb.files import (
    clear_spill_files,
    connect,
    create_if_missing,
    opening,
    require_database,
)
from sqlmine.engines.duckdb.workspace import CATALOG, Workspace


def in_memory() -> duckdb.DuckDBPyConnection:
    # DuckDB would spill into the working folder, and a killed run would leave the files there.
    return duckdb.connect(config={"temp_directory": str(spill_folder())})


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


@contextmanager
def opened_beside(path: Path, trace: Trace, clock: Clock) -> Iterator[Engine]:
    create_if_missing(path)
    require_database(path, "--db")
    with ExitStack() as stack:
        # It spills beside the file, as the file itself would.
        with opening(path):
            spill = stack.enter_context(temporary_folder(path.parent)) / "spill"
        memory = stack.enter_context(duckdb.connect(config={"temp_directory": str(spill)}))
        # The file must get the name that DuckDB always gives it, and that may be `memory`.
        memory.execute(f"ATTACH ':memory:' AS {CATALOG}; USE {CATALOG}; DETACH memory")
        workspace = Workspace(memory, trace, clock, path)
        shared = clock.when_free(workspace.connection_of_this_process)
        if shared is None:
            yield workspace
        else:
            yield stack.enter_context(opened(stack.enter_context(shared), trace, clock, read_only=False))
