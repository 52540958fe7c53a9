"""Opening and creating DuckDB files, and naming whoever holds one."""

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from sqlmine.core.errors import EngineError, FileHeldError, InputError
from sqlmine.core.temporary import clear_abandoned, temporary_folder

_OLDEST_READER = "v1.4.0"
# DuckDB opens such a name as an in-memory view of the file, and every write is lost.
_DATA_FILE = re.compile(r"\.(csv|tsv|json|jsonl|ndjson|parquet|xlsx|dat|txt)(\.gz|\.zst)?$", re.IGNORECASE)
# DuckDB's words on Unix, then on Windows.
_HELD = re.compile(r"Conflicting lock|Could not set lock.*temporarily unavailable|File is already open in")
_HOLDER = re.compile(r"(?:is held in|is already open in)\s+(.*?PID \d+\)?(?: by user [\w-]+)?)")


class OpenInThisProcessError(FileHeldError):
    """One process can have a file open only through one DuckDB instance."""


def connect(path: Path, *, read_only: bool) -> duckdb.DuckDBPyConnection:
    with opening(path):
        if read_only:
            with suppress(duckdb.ConnectionException):  # this process has it open for writing
                return duckdb.connect(path, read_only=True)
        return duckdb.connect(path)


def create_if_missing(path: Path) -> None:
    """Under another name first: a file whose header was cut short could never be opened."""
    if path.exists() or not path.parent.is_dir() or _DATA_FILE.search(path.name):
        return
    target = path.resolve()
    with ExitStack() as stack:
        with opening(path):
            draft = stack.enter_context(temporary_folder(target.parent)) / "new.duckdb"
            duckdb.connect(draft, config={"storage_compatibility_version": _OLDEST_READER}).close()
        try:
            target.hardlink_to(draft)  # unlike renaming, this cannot replace the file of a faster run
        except OSError:  # it exists, or this file system has no links
            if not target.exists():
                draft.rename(target)


def clear_spill_files(path: Path) -> None:
    """Those of a killed run. The caller has the file to itself, so none can be in use."""
    folder = Path(f"{path}.tmp")
    with suppress(OSError):
        for file in folder.glob("duckdb_temp_*"):
            file.unlink()
        folder.rmdir()
    clear_abandoned(path.parent)


def require_database(path: Path, option: str) -> None:
    if _DATA_FILE.search(path.name):
        raise InputError(f"{option} takes a DuckDB database, and {path} is named like a data file")
    if not path.is_file():
        missing = f"no file {path}" if path.parent.is_dir() else f"no folder {path.parent}"
        raise InputError(f"{option}: {missing}")


@contextmanager
def opening(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise EngineError(f"cannot open {path}: {error.strerror}") from None
    except (duckdb.Error, EngineError) as error:
        cause = str(error)
        if "Unique file handle conflict" in cause:
            raise OpenInThisProcessError(f"{path} is held by another connection of this process") from None
        if _HELD.search(cause):
            holder = _HOLDER.search(cause)
            raise FileHeldError(f"{path} is held by {holder[1] if holder else 'another process'}") from None
        if cause.startswith("{"):  # DuckDB words some errors of opening as JSON
            cause = json.loads(cause)["exception_message"]
        raise EngineError(f"cannot open {path}: {cause.splitlines()[0]}") from None
