"""The engine that reads what lives on this machine: files, frames and lists."""

from typing import TYPE_CHECKING, cast

from sqlmine.run import Run

if TYPE_CHECKING:
    from sqlmine.engines.duckdb import DuckDB


def local_engine(run: Run) -> "DuckDB":
    return cast("DuckDB", run.engine)
