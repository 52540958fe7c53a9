"""The file that `--show-sql` writes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from sqlmine.core.errors import InputError
from sqlmine.core.paths import cannot_write, require_writable
from sqlmine.core.redaction import redact

_HEADING = "-- sqlmine: every statement of one run, in order.\n\n"


class Trace:
    """Writes each statement before it runs, so that a slow or failing one is the last in the file."""

    def __init__(self, file: TextIO | None = None) -> None:
        self._file = file
        self.failure: InputError | None = None

    def require_whole(self) -> None:
        if self.failure:
            raise self.failure

    def starting(self, statement: str) -> None:
        self._write(f"{statement};\n")

    def finished(self, seconds: float, rows: int | None) -> None:
        self._write(f"-- {seconds * 1000:,.1f} ms" + ("" if rows is None else f", {rows:,} rows") + "\n\n")

    def _write(self, text: str) -> None:
        if self._file and not self.failure:
            try:
                self._file.write(redact(text))
                self._file.flush()
            except OSError as error:  # raised here, it could stop a ROLLBACK or follow a COMMIT
                self.failure = cannot_write(Path(self._file.name), error)


@contextmanager
def open_trace(path: Path | None, inputs: Sequence[object]) -> Iterator[Trace]:
    """A trace to `path`, which may replace only an earlier trace."""
    if path is None:
        yield Trace()
        return
    try:
        require_writable(path, inputs, _HEADING.rstrip())
        file = path.open("w", encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        file.write(_HEADING)
        yield Trace(file)
    finally:
        with suppress(OSError):  # closing tries the failed write again
            file.close()
