"""Deciding what kind of source the user gave."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from sqlmine.errors import InputError
from sqlmine.sources.base import Source, SourceOptions
from sqlmine.sources.files import BasketFileSource, DelimitedSource, ParquetSource, TextSource, format_of
from sqlmine.sources.frames import FrameSource, ListSource
from sqlmine.sources.tables import TableSource

_TEXT_FORMATS = {".csv", ".tsv", ".txt", ".dat"}
_PARQUET_FORMATS = {".parquet", ".pq"}
_OTHER_FORMATS = {".xlsx", ".xls", ".json", ".jsonl", ".ndjson", ".zip", ".zst", ".bz2", ".duckdb", ".db"}
_FRAME_LIBRARIES = {"pandas", "polars", "pyarrow"}


def choose_source(given: object, options: SourceOptions, shape: str | None = None) -> Source:
    """Needs no database, so that a missing file is reported before one is created."""
    source = _source(given, options, shape)
    if options.source_db is not None and not isinstance(source, TableSource):
        raise InputError(f"--source-db is for a table, and {source.label} is not one")
    if options.delimiter is not None and not isinstance(source, TextSource):
        raise InputError(f"--delimiter is for a text file, and {source.label} is not one")
    return source


def _source(given: object, options: SourceOptions, shape: str | None) -> Source:
    if isinstance(given, str) and not _names_a_file(given):
        return TableSource(given, options)
    if isinstance(given, str | os.PathLike):
        return _file(Path(given).expanduser(), options, shape)
    library = type(given).__module__.partition(".")[0]
    if type(given).__name__ != "Series" and (
        library in _FRAME_LIBRARIES or hasattr(given, "__arrow_c_stream__")
    ):
        return FrameSource(given, options)
    if isinstance(given, Iterable) and not isinstance(given, Mapping | bytes):
        return ListSource(given, options)
    raise InputError(
        f"a source is a table's name, a file, a data frame or a list, not a {type(given).__name__}"
    )


def _names_a_file(given: str) -> bool:
    """A bare word is a table, whatever files lie about: write ./orders for the file."""
    if given.endswith('"'):
        return False
    known = format_of(Path(given)) in _TEXT_FORMATS | _PARQUET_FORMATS | _OTHER_FORMATS
    return known or "/" in given or os.sep in given or ("." in given and Path(given).is_file())


def _file(path: Path, options: SourceOptions, shape: str | None) -> Source:
    if not path.is_file():
        raise InputError(f"{path} is not a regular file" if path.exists() else f"no file {path}")
    kind = format_of(path)
    if kind in _OTHER_FORMATS:
        advice = "give it as --db and name a table in it" if "db" in kind else "save it as CSV or Parquet"
        raise InputError(f"{path} is not a kind of file that sqlmine reads as a source: {advice}")
    if kind in _PARQUET_FORMATS:
        return ParquetSource(path, options)
    if shape == "baskets" or (shape is None and kind == ".dat"):
        return BasketFileSource(path, options)
    return DelimitedSource(path, options)
