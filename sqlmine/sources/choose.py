"""Deciding what kind of source the user gave."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeGuard

from sqlmine.core.errors import InputError, flag
from sqlmine.core.paths import is_in_object_store
from sqlmine.engines.registry import is_spark_frame
from sqlmine.sources.base import Source
from sqlmine.sources.files.base import (
    ARFF,
    JSON,
    KINDS,
    PARQUET,
    TEXT,
    WORKBOOK,
    FileSource,
    extension_of,
    kind_of,
)
from sqlmine.sources.files.listing import files_of, paths_named
from sqlmine.sources.files.table_formats import DELTA_LOG
from sqlmine.sources.frames import FrameSource, ListSource
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.tables import TableSource

_REFUSED_EXTENSIONS = {".zip", ".zst", ".bz2", ".xz", ".duckdb", ".db"}
_FRAME_LIBRARIES = {"pandas", "polars", "pyarrow"}
_KINDS_BY_OPTION = {
    "delimiter": [TEXT],
    "quote": [TEXT],
    "encoding": [TEXT, JSON, ARFF],
    "sheet": [WORKBOOK],
    "header_row": [TEXT, WORKBOOK],
    "decimal": [TEXT, WORKBOOK, JSON],
    "date_order": [TEXT, WORKBOOK, JSON],
    "as_text": [TEXT, WORKBOOK, JSON, ARFF],
    "fill_down": [TEXT, WORKBOOK, JSON, PARQUET],
}


def choose_source(given: object, options: SourceOptions, shape: str | None = None) -> Source:
    """Needs no database, so that a missing file is reported before one is created."""
    source = _source(given, options, shape)
    if options.source_db is not None and not names_a_table(given):
        raise InputError(f"--source-db is for a table, and {source.label} is not one")
    kinds = set(map(kind_of, source.files)) if isinstance(source, FileSource) else set()
    # Objects are checked when they are known.
    for option, allowed in () if _objects_in(given) else _KINDS_BY_OPTION.items():
        if options.has(option) and kinds.isdisjoint(allowed):
            raise InputError(f"{flag(option)} is for {' or '.join(allowed)}, and {source.label} is not one")
    return source


def names_a_table(given: object) -> TypeGuard[str]:
    return isinstance(given, str) and not _names_a_file(given)


def _source(given: object, options: SourceOptions, shape: str | None) -> Source:
    # The readers are imported only here, so that --help need not load them.
    if names_a_table(given):
        if options.source_db is None or isinstance(options.source_db, Path):
            return TableSource(given, options)
        from sqlmine.sources.foreign import ForeignSource

        return ForeignSource(given, options.source_db, options)
    if urls := _objects_in(given):
        from sqlmine.sources.objects import ObjectSource

        return ObjectSource(urls, options, lambda copies: choose_source(copies, options, shape))
    if is_spark_frame(given):
        from sqlmine.sources.spark_frames import SparkFrameSource

        return SparkFrameSource(given, options)
    if isinstance(given, str | os.PathLike):
        return _files([given], options, shape)
    if _are_files(given):
        return _files(given, options, shape)
    library = type(given).__module__.partition(".")[0]
    if any(
        kind.__module__.startswith("pandas") and kind.__name__ == "DataFrame" for kind in type(given).__mro__
    ):
        from sqlmine.sources.pandas_frames import pandas_source  # only now is pandas sure to be installed

        return pandas_source(given, options, shape)
    if library == "scipy":
        raise InputError(
            "a sparse matrix has no names for its items: "
            "give pandas.DataFrame.sparse.from_spmatrix(matrix, columns=items) with shape='onehot'"
        )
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
    known = extension_of(Path(given)) in {*KINDS, *_REFUSED_EXTENSIONS}
    return known or "/" in given or os.sep in given or ("." in given and os.path.isfile(given))  # noqa: PTH113


def _objects_in(given: object) -> list[str]:
    """The URLs, if it is one or several in an object store."""
    names: Sequence[object] = given if _are_files(given) else [given]
    if not any(map(is_in_object_store, names)):
        return []
    if len({str(name).partition("://")[0] for name in names}) > 1:
        raise InputError("the files of one source must all be in one object store, or all on this machine")
    return list(map(str, names))


def _are_files(given: object) -> TypeGuard[Sequence[str | os.PathLike[str]]]:
    return (
        isinstance(given, list | tuple)
        and all(isinstance(each, str | os.PathLike) for each in given)
        and any(not isinstance(each, str) or _names_a_file(each) for each in given)
    )


def _files(named: Sequence[str | os.PathLike[str]], options: SourceOptions, shape: str | None) -> Source:
    from sqlmine.sources.delta import DeltaSource
    from sqlmine.sources.files.basket_files import BasketFileSource
    from sqlmine.sources.files.parquet import ParquetSource
    from sqlmine.sources.files.spmf import is_declared_spmf
    from sqlmine.sources.files.tabular import TabularSource

    given = [path for name in named for path in paths_named(name)]
    if len(given) == 1 and os.path.isdir(given[0] / DELTA_LOG):  # noqa: PTH112
        return DeltaSource(str(given[0]), options)
    files = files_of(given)
    for file in files:
        if (suffix := extension_of(file)) in _REFUSED_EXTENSIONS:
            advice = "give it as --db and name a table in it" if "db" in suffix else "unpack it first"
            raise InputError(f"{file} is not a kind of file that sqlmine reads as a source: {advice}")
    by_kind = {kind_of(file): file for file in files}
    if shape is None:
        has_basket_lines = extension_of(files[0]) == ".dat" or is_declared_spmf(files[0])
    else:  # a column of --item to --split needs the header of a table
        has_basket_lines = shape == "baskets" and not (options.has_item_column and options.has("split"))
    has_columns = not by_kind.keys().isdisjoint((JSON, ARFF))
    if len(by_kind) > 1 and (PARQUET in by_kind or (has_basket_lines and has_columns)):
        one, other = list(by_kind.values())[:2]
        raise InputError(f"{one} and {other} are too different in kind to be one source")
    if PARQUET in by_kind:
        return ParquetSource(given, files, options)
    if has_basket_lines and not has_columns:
        return BasketFileSource(given, files, options)
    return TabularSource(given, files, options)
