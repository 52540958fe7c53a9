"""What sources made of files share: their kinds, their name, and the context of their errors."""

import glob
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlmine.core.errors import EngineError, InputError, OutOfMemoryError
from sqlmine.core.quoting import Text
from sqlmine.sources.base import Source
from sqlmine.sources.options import SourceOptions

# The kinds of file, as messages name them.
TEXT, JSON, WORKBOOK, PARQUET, ARFF = "a text file", "JSON", "a workbook", "Parquet", "ARFF"
PARQUET_EXTENSIONS = (".parquet", ".pq")
KINDS = {
    **dict.fromkeys((".csv", ".tsv", ".txt", ".dat"), TEXT),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), JSON),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), WORKBOOK),
    **dict.fromkeys(PARQUET_EXTENSIONS, PARQUET),
    ".arff": ARFF,
}


def kind_of(path: Path) -> str:
    return KINDS.get(extension_of(path), TEXT)


def extension_of(path: Path) -> str:
    """`.csv` for `sales.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def escaped_path(path: Path) -> Text:
    """DuckDB reads every path as a pattern: sales[1].csv would mean sales1.csv."""
    return Text(glob.escape(str(path.absolute())))


@contextmanager
def file_error_context(label: str) -> Iterator[None]:
    """A failure to read a file is bad input, and its message names the file."""
    try:
        yield
    except OutOfMemoryError:
        raise
    except (EngineError, OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {label}: {getattr(error, 'strerror', None) or error}") from None


class FileSource(Source):
    """One file, or several of one kind, whose rows follow each other. `given` may hold folders."""

    def __init__(self, given: Sequence[Path], files: Sequence[Path], options: SourceOptions) -> None:
        super().__init__(options)
        self.given = given
        self.files = files
        self.label = label_for(given)
        self.default_name = table_name_for(given)


def label_for(given: Sequence[Path | str]) -> str:
    return str(given[0]) + (f" and {len(given) - 1} more" if given[1:] else "")


def table_name_for(given: Sequence[Path]) -> str:
    stems = [Path(re.sub(r"(?i)\.gz$", "", path.absolute().name)).stem for path in given]
    stem = os.path.commonprefix(stems)  # noqa: RUF071, RUF100
    if len(set(stems)) > 1:
        # sales_01 and sales_02 are sales, and so the name stays when sales_10 arrives.
        stem = re.sub(r"[\W\d_]+$", "", stem)
    name = re.sub(r"\W+", "_", stem).strip("_") or "data"
    return f"_{name}" if name[0].isdigit() else name
