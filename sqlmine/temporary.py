"""Private folders for copies of users' data. The next run clears those that a killed one left."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".sqlmine_", dir=parent) as folder:
        yield Path(folder)
