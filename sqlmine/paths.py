"""Writing users' files without losing any."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmine.errors import InputError


def require_apart(path: Path, inputs: Sequence[object]) -> None:
    """Refuse to write over a file that the command uses."""
    for given in inputs:
        if isinstance(given, str | Path):
            other = Path(given).expanduser()
            if (
                path.samefile(other)
                if path.exists() and other.exists()
                else path.resolve() == other.resolve()
            ):
                raise InputError(f"this would overwrite {path}, which the command uses: name another file")


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {error.strerror}")


@contextmanager
def replacing(path: Path, inputs: Sequence[object]) -> Iterator[Path]:
    """A file to fill. An earlier file at `path` stays whole until this one is, and lends it its rights."""
    try:
        require_apart(path, inputs)
        target = path.resolve()
        if target.exists():
            _require_replaceable(path)
        # A folder of its own keeps the file private meanwhile, and takes a writer's leftovers with it.
        with TemporaryDirectory(prefix=".sqlmine_", dir=target.parent) as folder:
            partial = Path(folder) / "partial"
            yield partial
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from None


def _require_replaceable(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"cannot write {path}: it is not a regular file")
    with path.open("r+b") as file:  # for writing, since a rename would ignore that it is read-only
        if file.read(12)[8:] == b"DUCK":
            raise InputError(f"this would overwrite {path}, which is a DuckDB database: name another file")


def write_text(path: Path, text: str, inputs: Sequence[object]) -> None:
    with replacing(path, inputs) as partial:
        partial.write_text(text, encoding="utf-8", newline="")
