"""Users' paths, and writing their files without losing any."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlmine.core.errors import InputError
from sqlmine.core.redaction import is_address
from sqlmine.core.temporary import temporary_folder

# The schemes of object stores, each with the extra that installs its file system.
OBJECT_STORES = {
    "s3": "s3",
    "s3a": "s3",
    "gs": "gcs",
    "gcs": "gcs",
    "az": "azure",
    "abfs": "azure",
    "abfss": "azure",
}


def is_in_object_store(name: object) -> bool:
    return isinstance(name, str) and "://" in name and name.partition("://")[0] in OBJECT_STORES


def local_path(given: str | os.PathLike[str], option: str) -> Path:
    """What an option names on this machine. Afterwards, asking whether it exists cannot fail."""
    text = os.fspath(given)
    if is_address(text) and not os.path.lexists(text):  # not repeated, since it may hold a password
        raise InputError(
            f"{option} takes a file, not an address. For a file of such a name, begin it with ./"
        )
    try:
        path = Path(text) if os.path.lexists(text) else Path(text).expanduser()
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()
        text.encode()
    except RuntimeError:
        raise InputError(f"{option}: no home folder for {Path(text).parts[0]}") from None
    except ValueError:
        raise InputError(f"{option}: {text!r} holds a NUL or a byte that is not text") from None
    except OSError as error:
        raise InputError(f"{option}: cannot use {text}: {error.strerror}") from None
    return path


def require_writable(path: Path, inputs: Sequence[object], heading: str = "") -> None:
    """The guard of every file that sqlmine writes. `inputs` are the files that the command uses.

    Where a file's extension does not say what it is for, an earlier one must begin with `heading`.
    """
    for other in inputs:
        if isinstance(other, Path) and _is_same(path, other):
            raise InputError(f"this would overwrite {path}, which the command uses: name another file")
    if path.suffix == ".wal" and _is_database(path.with_suffix("")):
        raise InputError(f"{path} is the log of a DuckDB database: name another file")
    if not path.is_file():
        return
    if _is_database(path):
        raise InputError(f"this would overwrite {path}, which is a DuckDB database: name another file")
    with path.open("r+b") as file:  # for writing, since a rename would ignore that it is read-only
        start = file.read(len(heading))
    if start and start != heading.encode():
        raise InputError(
            f"this would overwrite {path}, which sqlmine did not write: name another file, or delete it"
        )


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {error.strerror}")


@contextmanager
def replacing(path: Path, inputs: Sequence[object]) -> Iterator[Path]:
    """A file to fill. An earlier file at `path` stays whole until this one is, and lends it its rights."""
    try:
        require_writable(path, inputs)
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise InputError(f"cannot write {path}: it is not a regular file")
        # A folder of its own keeps the file private meanwhile, and takes a writer's leftovers with it.
        with temporary_folder(target.parent) as folder:
            partial = folder / "partial"
            yield partial
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from None


def write_text(path: Path, text: str, inputs: Sequence[object]) -> None:
    with replacing(path, inputs) as partial:
        partial.write_text(text, encoding="utf-8", newline="")


def _is_same(path: Path, other: Path) -> bool:
    return path.samefile(other) if path.exists() and other.exists() else path.resolve() == other.resolve()


def _is_database(path: Path) -> bool:
    """DuckDB's header has its name after a checksum of eight bytes."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"
