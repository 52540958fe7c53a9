"""Opening and creating DuckDB files."""

import re
from contextlib import suppress
from pathlib import Path

import duckdb

from sqlmine.errors import EngineError, InputError

_OLDEST_READER = "v1.4.0"
# DuckDB opens such a name as an in-memory view of the file, and every write is lost.
_DATA_FILE = re.compile(r"\.(csv|tsv|json|jsonl|ndjson|parquet|xlsx|dat|txt)(\.gz|\.zst)?$", re.IGNORECASE)


def connect(path: Path, *, read_only: bool) -> duckdb.DuckDBPyConnection:
    is_new = not read_only and not path.exists() and path.parent.is_dir() and not _DATA_FILE.search(path.name)
    try:
        if is_new:
            duckdb.connect(path, config={"storage_compatibility_version": _OLDEST_READER}).close()
        require_database(path, "--db")
        if read_only:
            with suppress(duckdb.ConnectionException):  # this process has it open for writing
                return duckdb.connect(path, read_only=True)
        return duckdb.connect(path)
    except duckdb.Error as error:
        raise EngineError(f"cannot open {path}: {str(error).splitlines()[0]}") from None


def require_database(path: Path, option: str) -> None:
    if _DATA_FILE.search(path.name):
        raise InputError(f"{option} takes a DuckDB database, and {path} is named like a data file")
    if not path.is_file():
        missing = f"no file {path}" if path.parent.is_dir() else f"no folder {path.parent}"
        raise InputError(f"{option}: {missing}")
