"""The files that a name, a pattern or a folder stands for. glob would skip what it cannot read."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from itertools import filterfalse
from pathlib import Path

from sqlmine.core.errors import InputError
from sqlmine.core.paths import local_path
from sqlmine.sources.files.base import KINDS, PARQUET_EXTENSIONS, extension_of, file_error_context
from sqlmine.sources.files.table_formats import require_no_table_format

# The markers, checksums and lock files that Spark, macOS and Excel leave.
_NOT_DATA = ("_", ".", "~$")
_WILDCARD = re.compile(r"[*?]")


def paths_named(name: str | os.PathLike[str]) -> list[Path]:
    """Python and Windows have no shell to expand ~ and sales_*.csv."""
    path = local_path(name, "SOURCE")
    if os.path.lexists(path) or not _WILDCARD.search(str(path)):
        return [path]
    return sorted(set(_matches(Path(), path.parts))) or [path]


def files_of(paths: Sequence[Path]) -> list[Path]:
    """Those files, and the data files of those folders. One that is reached twice is read once."""
    found = {path: sorted(filterfalse(_is_folder, [path, *_walk(path, _NOT_DATA)])) for path in paths}
    require_no_table_format(file for files in found.values() for file in files)
    names: dict[Path, list[Path]] = {}
    for path, files in found.items():
        for file in files if files == [path] else _data_files(path, files):
            _require_readable(file)
            names.setdefault(file.resolve(), []).append(file)
    return [min(same, key=_links_in) for same in names.values()]


def _matches(path: Path, components: Sequence[str]) -> Iterator[Path]:
    """As in a shell, a wildcard passes over names that start with a dot, and ** is any number of folders."""
    if not components:
        yield path
    elif _is_folder(path):
        component, *rest = components
        if component == "**":
            found = [path, *_walk(path, (".",))]
        elif _WILDCARD.search(component):
            pattern, hidden = component.replace("[", "[[]"), () if component.startswith(".") else (".",)
            found = [entry for entry in _entries(path, hidden) if fnmatch(entry.name, pattern)]
        else:
            found = [path / component] if _exists(path / component) else []
        for entry in found:
            yield from _matches(entry, rest)


def _walk(folder: Path, hidden: tuple[str, ...], above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Everything below `folder`. Links are followed, but not back into a folder that is being listed."""
    if _is_folder(folder) and (real := folder.resolve()) not in above:
        for entry in _entries(folder, hidden):
            yield entry
            yield from _walk(entry, hidden, above | {real})


def _entries(folder: Path, hidden: tuple[str, ...]) -> list[Path]:
    with file_error_context(str(folder)):
        return [entry for entry in folder.iterdir() if not entry.name.startswith(hidden)]


def _exists(path: Path) -> bool:
    with file_error_context(str(path)):
        try:
            path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            return False
    return True


def _is_folder(path: Path) -> bool:
    """An error for what cannot be looked at, since it may be data."""
    with file_error_context(str(path)):
        try:
            return stat.S_ISDIR(path.stat().st_mode)
        except FileNotFoundError:
            if not path.is_symlink():
                raise InputError(f"no file {path}") from None
            raise InputError(
                f"{path} is a link to {path.readlink()}, which does not exist: mend the link or delete it"
            ) from None


def _data_files(folder: Path, files: Sequence[Path]) -> list[Path]:
    data = [file for file in files if extension_of(file) in PARQUET_EXTENSIONS] or files
    known = [file for file in data if extension_of(file) in KINDS]
    if not known:
        raise InputError(f"the folder {folder} holds no file that sqlmine reads")
    # Notes may lie beside the data, but a table or a file without an extension may be more of it.
    others = [
        file
        for file in files
        if extension_of(file) not in (extension_of(known[0]), ".md", ".pdf")
        and not (data is not files and extension_of(file) in (".txt", ".json", *PARQUET_EXTENSIONS))
    ]
    if others:
        raise InputError(
            f"the folder {folder} holds several kinds of file, as {known[0].name} and {others[0].name}: "
            f"name those to read, as in {folder / ('*' + known[0].suffix)}"
        )
    return known


def _require_readable(file: Path) -> None:
    # DuckDB takes only UTF-8. Python holds any other byte of a name as a lone surrogate.
    if re.search(r"[\ud800-\udfff]", name := str(file.absolute())):
        raise InputError(f"cannot read {name!r}: its name is not UTF-8. Rename it")
    if not file.is_file():
        raise InputError(f"{file} is not a regular file")
    with file_error_context(str(file)):
        file.open("rb").close()


def _links_in(path: Path) -> int:
    """`month=9/a.parquet` tells its partition, and `newest/a.parquet`, a link to it, does not."""
    return sum(each.is_symlink() for each in (path, *path.parents))
