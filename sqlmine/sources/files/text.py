"""A text file as DuckDB needs it: UTF-8, with one kind of line end."""

import codecs
import gzip
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any, TextIO, TypeVar, cast

from sqlmine.core.errors import EngineError, InputError, LimitError
from sqlmine.core.temporary import temporary_folder
from sqlmine.sources.files.base import escaped_path, file_error_context
from sqlmine.sources.files.encoding import detect_encoding, is_wide
from sqlmine.steps import Run

MAX_LINE_SIZE = 8_000_000
HEAD_LINES = 1000
_BLOCK = 2**20
_GZIP_MARK = b"\x1f\x8b"
# A line of only spaces or of what may be separators, which DuckDB would take for a broken row.
_FILLER_LINE = re.compile(r"\n[ \t\xa0\x1a,;|:^~][ \t\xa0\x1a,;|:^~]*\n")

Result = TypeVar("Result")


class TextFile:
    def __init__(self, run: Run, path: Path, encoding: str | None, *, has_lines: bool = True) -> None:
        """Without `has_lines`, as in JSON, a line may be of any length."""
        self._has_lines = has_lines
        self.path = path
        self.label = str(path)
        with file_error_context(self.label):
            with path.open("rb") as file:
                self._is_gzipped = path.suffix.lower() == ".gz" or file.read(2) == _GZIP_MARK
            self._encoding = encoding or "utf-8"
            is_utf8, self._is_regular = self._scan()
            if not is_utf8 and not encoding:
                with self._open("rb") as file:
                    self._encoding = detect_encoding(self.label, file)
                run.notes.append(f"Read {self.label} as {self._encoding}; --encoding overrides that.")
            try:
                self.head = self._head()
            except UnicodeError:
                raise self._undecodable() from None
        if not any(line.strip() for line in self.head):
            raise InputError(f"nothing to mine in {self.label}: the file is empty")

    def read(self, load: Callable[[dict[str, object]], Result], skipped: int = 0, filler: str = "") -> Result:
        """Call `load` with the options of a DuckDB reader. A regular file is read in place, others as a copy.

        In the copy, the first `skipped` lines and those of only spaces and `filler` are empty.
        """
        with file_error_context(self.label), ExitStack() as stack:
            path, is_gzipped = self.path.absolute(), self._is_gzipped
            if skipped or not self._is_regular:
                path, is_gzipped = stack.enter_context(temporary_folder()) / "text", False
                self._write_copy(path, skipped, filler)
            try:
                return load(
                    {"path": escaped_path(path), "gzipped": is_gzipped, "max_line_size": MAX_LINE_SIZE}
                )
            except EngineError as error:
                raise type(error)(str(error).replace(str(path), self.label)) from None

    def last_lines(self) -> list[str]:
        """None of a long gzip, whose end cannot be reached quickly."""
        if self._is_gzipped and self.path.stat().st_size > _BLOCK // 16:
            return []
        with file_error_context(self.label), self._open("rb") as file:
            start = file.read(4)  # the byte-order mark, if there is one
            # By fours, so as not to split a letter of UTF-16.
            file.seek(max(4, (file.seek(0, os.SEEK_END) - _BLOCK // 16) // 4 * 4))
            text = (start + file.read()).decode(self._encoding, errors="replace")
        return re.split(r"[\r\n]+", text)[1:][-20:]

    def lines(self) -> Iterator[str]:
        """For a library that does its own parsing."""
        with file_error_context(self.label), self._open("rt") as file:
            try:
                yield next(file).removeprefix("\ufeff")
                yield from file
            except UnicodeError:
                raise self._undecodable() from None

    def lines_with(self, text: str) -> Iterator[tuple[int, str]]:
        """For error messages only."""
        with self._open("rt", errors="replace") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if text in line)

    def _scan(self) -> tuple[bool, bool]:
        """Whether the whole file is UTF-8, and whether DuckDB can also read it as it is.

        Reaching the end compares a gzip's checksum too, which DuckDB does not.
        """
        with self._open("rb") as file:
            if codecs.lookup(self._encoding).name not in ("utf-8", "utf-8-sig") or is_wide(file.read(_BLOCK)):
                return False, False
        with self._open("rt") as file:
            try:
                fillers = sum(bool(_FILLER_LINE.search("\n" + block)) for block in self._blocks(file))
            except UnicodeError:
                return False, False
            return True, not fillers and cast(TextIO, file).newlines in (None, "\n", "\r\n")

    def _open(self, mode: str, errors: str = "strict") -> IO[Any]:
        opener: Callable[..., IO[Any]] = gzip.open if self._is_gzipped else open
        if mode == "rb":
            return opener(self.path, mode)
        return opener(self.path, mode, encoding=self._encoding, errors=errors)

    def _head(self) -> list[str]:
        with self._open("rt") as file:
            block = next(self._blocks(file), "")
            if block.count("\n") < 3:  # a wide header must not be all that is seen
                block += next(self._blocks(file, _BLOCK // 2), "")
        return re.findall(r".*\n|.+", block.removeprefix("\ufeff"))[:HEAD_LINES]

    def _blocks(self, file: IO[str], size: int = _BLOCK // 8) -> Iterator[str]:
        """Whole lines, each ended by a line feed."""
        while block := file.read(size):
            if not self._has_lines:
                yield block
                continue
            block += file.readline(MAX_LINE_SIZE + 1)
            if len(block) - block.rfind("\n", 0, -1) - 1 > MAX_LINE_SIZE:
                raise self._too_long()
            yield block if block.endswith("\n") else block + "\n"

    def _write_copy(self, copy: Path, skipped: int, filler: str) -> None:
        blank = re.compile(rf"\n[ \t\xa0\x1a{re.escape(filler)}]+(?=\n)")
        try:
            with self._open("rt") as file, copy.open("w", encoding="utf-8", newline="") as output:
                output.writelines("\n" for _ in islice(file, skipped))
                for block in self._blocks(file):
                    output.write(blank.sub("\n", "\n" + block.removeprefix("\ufeff"))[1:])
        except UnicodeError:
            raise self._undecodable() from None

    def _too_long(self) -> LimitError:
        with self._open("rt", errors="replace") as file:
            lines = enumerate(iter(lambda: file.readline(MAX_LINE_SIZE + 1), ""), 1)
            number = next(number for number, line in lines if len(line) > MAX_LINE_SIZE)
        return LimitError(
            f"line {number:,} of {self.label} is past the limit of {MAX_LINE_SIZE // 10**6} MB a line"
        )

    def _undecodable(self) -> InputError:
        number = 1
        with suppress(UnicodeError):  # UTF-16 without the mark that gives its byte order
            number, _ = next(self.lines_with("\ufffd"), (1, ""))
        return InputError(
            f"cannot read {self.label}: line {number:,} is not {self._encoding} text. "
            "Give the right --encoding, or save the whole file as UTF-8"
        )
