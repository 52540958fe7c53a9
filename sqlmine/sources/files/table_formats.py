"""Delta Lake, Iceberg and the like. Their data files keep deleted rows, which only the table's log tells."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from sqlmine.core.errors import InputError
from sqlmine.sources.files.base import PARQUET_EXTENSIONS, extension_of, file_error_context

DELTA_LOG = "_delta_log"
# What marks a folder as a table, as a pattern below that folder.
LOGS = {
    DELTA_LOG: "a Delta Lake table",
    "metadata/*.metadata.json*": "an Iceberg table",
    ".hoodie": "a Hudi table",
    "schema/schema-0": "a Paimon table",
    "_versions/*.manifest": "a Lance table",
    "_spark_metadata": "the output of a Spark stream",
}
_DATA_EXTENSIONS = {*PARQUET_EXTENSIONS, ".orc", ".avro", ".lance"}
# DuckLake keeps its log in a database, so only the names of its files tell.
_DUCKLAKE_FILE = re.compile(r"ducklake-[0-9a-f-]{36}.*\.parquet")


def require_no_table_format(files: Iterable[Path]) -> None:
    """Looks in every folder above the files, so it does not matter how they were named."""
    data = [file for file in files if extension_of(file) in _DATA_EXTENSIONS or file.name.startswith("part-")]
    paths = [path for file in data for path in (Path(os.path.abspath(file)), file.resolve())]  # noqa: PTH100
    for path in paths:
        if _DUCKLAKE_FILE.fullmatch(path.name):
            raise _refusal(path.parent, "part of a DuckLake table")
    for folder in dict.fromkeys(folder for path in paths for folder in path.parents):
        for log, kind in LOGS.items():
            if glob.glob(log, root_dir=folder):  # noqa: PTH207
                raise _refusal(folder, kind)
        if folder.name == "data" and os.path.isdir(metadata := folder.with_name("metadata")):  # noqa: PTH112
            with file_error_context(f"{metadata}, which may be the log of an Iceberg table"):
                os.scandir(metadata).close()


def _refusal(folder: Path, kind: str) -> InputError:
    advice = (
        "give that folder alone as the source"
        if kind == LOGS[DELTA_LOG]
        else "export its current rows to a file outside that folder, "
        "or name the table in a --db that reads it"
    )
    return InputError(
        f"{folder} is {kind}, whose files may hold deleted, replaced or uncommitted rows: {advice}"
    )
