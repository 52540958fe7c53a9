"""Writing users' files without losing any."""

import os
from collections.abc import Sequence
from pathlib import Path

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


def write_text(path: Path, text: str, inputs: Sequence[object]) -> None:
    """An earlier file stays whole until the new one is."""
    require_apart(path, inputs)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_text(text, encoding="utf-8", newline="")
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise cannot_write(path, error) from None
