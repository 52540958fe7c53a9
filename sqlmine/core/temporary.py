"""Private folders for copies of users' data. The next run clears those that a killed one left."""

import atexit
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

_PREFIX = ".sqlmine_tmp_"
# Its owner holds a lock on this file, which the system lifts however the process ends.
_LOCK = ".in_use"
_until_exit = ExitStack()
_process_folders: dict[tuple[int, str], Path] = {}


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    """In `parent`, or else among the system's temporary files."""
    clear_abandoned(parent)
    folder, owner = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)), os.getpid()
    try:
        # Locked before it gets its name, so that no other run can find it unlocked.
        draft = folder / f"{_LOCK}.new"
        with draft.open("wb") as lock:
            if _try_lock(lock):
                draft.rename(folder / _LOCK)
            yield folder
    finally:
        if os.getpid() == owner:  # not in a forked child
            shutil.rmtree(folder, ignore_errors=True)


def spill_folder() -> Path:
    """A new name for the spill files of a database in memory, which may live as long as the process."""
    key = (os.getpid(), tempfile.gettempdir())
    if key not in _process_folders or not _process_folders[key].is_dir():
        _process_folders[key] = _until_exit.enter_context(temporary_folder())
    return _process_folders[key] / secrets.token_hex(4)


def clear_abandoned(parent: Path | None = None) -> None:
    with suppress(OSError):
        for folder in (parent or Path(tempfile.gettempdir())).glob(f"{_PREFIX}*"):
            # It may be another user's. rmtree follows no link.
            with suppress(OSError), (folder / _LOCK).open("r+b") as lock:
                if _try_lock(lock):
                    shutil.rmtree(folder)


def _try_lock(file: IO[bytes]) -> bool:
    """False also where there are no such locks, so that no folder there ever counts as abandoned."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


atexit.register(_until_exit.close)
