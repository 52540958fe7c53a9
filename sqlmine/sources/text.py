"""A text file as DuckDB needs it: UTF-8, with one kind of line end."""

import codecs
import gzip
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeVar

from sqlmine.errors import EngineError, InputError, LimitError, OutOfMemoryError
from sqlmine.sources.files import pattern_for, reading
from sqlmine.steps import Run

LONGEST_LINE = 8_000_000
HEAD_LINES = 1000
_BLOCK = 2**20
_GZIP_MARK = b"\x1f\x8b"
# What spreadsheets save. Left to choose among all it knows, chardet takes a short French file for Big5.
_ENCODINGS = (
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
    *(f"cp{page}" for page in range(1250, 1258)),
)

Result = TypeVar("Result")


class TextFile:
    def __init__(self, run: Run, path: Path, encoding: str | None, *, has_lines: bool = True) -> None:
        """Without `has_lines`, as in JSON, a line may be of any length."""
        self._has_lines = has_lines
        self.path = path
        self.label = str(path)
        self._run = run
        self._given_encoding = encoding
        with reading(self.label):
            with path.open("rb") as file:
                self._is_gzipped = path.suffix.lower() == ".gz" or file.read(2) == _GZIP_MARK
            self._encoding = encoding or self._detected_encoding(blocks=1)
            try:
                self.head = self._head()
            except UnicodeError as error:  # such as UTF-16 without the mark that gives its byte order
                raise InputError(f"cannot read {self.label}: {error}. Check --encoding") from None
        if not any(line.strip() for line in self.head):
            raise InputError(f"nothing to mine in {self.label}: the file is empty")

    def read(self, load: Callable[[dict[str, object]], Result], skipped: int = 0, filler: str = "") -> Result:
        """Call `load` with the options of a DuckDB reader. A tidy file is read in place, any other as a copy.

        In the copy, the first `skipped` lines and those of only spaces and `filler` are empty.
        """
        with reading(self.label):
            if self._is_gzipped:
                # DuckDB does not compare the checksum. Python does, on reaching the end.
                with self._open("rb") as file:
                    while file.read(_BLOCK):
                        pass
            if not skipped and self._starts_tidily():
                try:
                    return load(_reader_options(self.path, self._is_gzipped))
                except OutOfMemoryError:
                    raise
                except EngineError:
                    pass  # Untidy further down, or broken: then the copy fails too, and names the line.
            with scratch_file() as copy:
                self._write_tidy(copy, skipped, filler)
                try:
                    return load(_reader_options(copy, is_gzipped=False))
                except EngineError as error:
                    raise type(error)(str(error).replace(str(copy), self.label)) from None

    def last_lines(self) -> list[str]:
        """None of a long gzip, whose end cannot be reached quickly."""
        if self._is_gzipped and self.path.stat().st_size > _BLOCK // 16:
            return []
        with reading(self.label), self._open("rb") as file:
            start = file.read(4)  # the byte-order mark, if there is one
            # By fours, so as not to split a letter of UTF-16.
            file.seek(max(4, (file.seek(0, os.SEEK_END) - _BLOCK // 16) // 4 * 4))
            text = (start + file.read()).decode(self._encoding, errors="replace")
        return re.split(r"[\r\n]+", text)[1:][-20:]

    def lines_with(self, text: str) -> Iterator[tuple[int, str]]:
        """For error messages only."""
        with self._open("rt", errors="replace") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if text in line)

    def _starts_tidily(self) -> bool:
        # DuckDB takes the first line end for the file's own, even in quotes, and may then find no rows.
        has_wrapped_header = self.head[0].count('"') % 2 and self._has_lines
        return codecs.lookup(self._encoding).name in ("utf-8", "utf-8-sig") and not has_wrapped_header

    def _open(self, mode: str, errors: str = "strict") -> IO[Any]:
        opener: Callable[..., IO[Any]] = gzip.open if self._is_gzipped else open
        if mode == "rb":
            return opener(self.path, mode)
        return opener(self.path, mode, encoding=self._encoding, errors=errors)

    def _head(self) -> list[str]:
        # The decoder reads ahead, maybe into bytes that only the copy will have to understand.
        with self._open("rt", errors="replace") as file:
            block = next(self._blocks(file, _BLOCK // 8), "")
            if block.count("\n") < 3:  # a wide header must not be all that is seen
                block += next(self._blocks(file, _BLOCK // 2), "")
        return re.findall(r".*\n|.+", block.removeprefix("\ufeff"))[:HEAD_LINES]

    def _blocks(self, file: IO[str], size: int = _BLOCK) -> Iterator[str]:
        """Whole lines, each ended by a line feed."""
        lines = 0
        while block := file.read(size):
            if not self._has_lines:
                yield block
                continue
            block += file.readline(LONGEST_LINE + 1)
            last_start = block.rfind("\n", 0, -1) + 1
            if len(block) - last_start > LONGEST_LINE:
                number = lines + block.count("\n", 0, last_start) + 1
                raise LimitError(
                    f"line {number:,} of {self.label} is past the limit of {LONGEST_LINE // 10**6} MB a line"
                )
            lines += block.count("\n")
            yield block if block.endswith("\n") else block + "\n"

    def _write_tidy(self, copy: Path, skipped: int, filler: str) -> None:
        if self._given_encoding is None and self._encoding == "utf-8":
            self._encoding = self._detected_encoding(blocks=None)
        blank = re.compile(rf"\n[ \t\xa0\x1a{re.escape(filler)}]+(?=\n)")
        try:
            with self._open("rt") as file, copy.open("w", encoding="utf-8", newline="") as tidy:
                tidy.writelines("\n" for _ in islice(file, skipped))
                for block in self._blocks(file):
                    tidy.write(blank.sub("\n", "\n" + block.removeprefix("\ufeff"))[1:])
        except UnicodeError:
            raise self._undecodable() from None

    def _detected_encoding(self, blocks: int | None) -> str:
        """UTF-8 if the first `blocks` are, or else what chardet makes of the lines that are not."""
        self._encoding = "utf-8"
        decoder = codecs.getincrementaldecoder("utf-8")()
        has_utf8_letters = False
        with self._open("rb") as file:
            for number, block in enumerate(islice(iter(lambda: file.read(_BLOCK), b""), blocks)):
                if number == 0 and _is_wide(block):
                    return self._guessed_encoding(block)
                try:
                    has_utf8_letters |= not decoder.decode(block).isascii()
                except UnicodeDecodeError:
                    lines = [
                        line for line in (block + file.readline(_BLOCK)).splitlines() if not line.isascii()
                    ]
                    # Hardly a line of a code page is UTF-8 by chance, so this file is a mix of the two.
                    if has_utf8_letters or sum(map(_is_utf8, lines)) * 20 > len(lines):
                        raise self._undecodable() from None
                    return self._guessed_encoding(b"\n".join(lines))
        return "utf-8"

    def _guessed_encoding(self, sample: bytes) -> str:
        import chardet  # its models take a tenth of a second to load

        encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
        if encoding is None:
            raise InputError(f"cannot read {self.label}: it is not text. If it is, give its --encoding")
        self._run.notes.append(f"Read {self.label} as {encoding}; --encoding overrides that.")
        return encoding

    def _undecodable(self) -> InputError:
        number, _ = next(self.lines_with("\ufffd"), (1, ""))
        return InputError(
            f"cannot read {self.label}: line {number:,} is not {self._encoding} text. "
            "Give the right --encoding, or save the whole file as UTF-8"
        )


@contextmanager
def scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sqlmine-") as folder:
        yield Path(folder, "text")


def _reader_options(path: Path, is_gzipped: bool) -> dict[str, object]:
    return {"path": pattern_for(path), "gzipped": is_gzipped, "longest_line": LONGEST_LINE}


def _is_wide(start: bytes) -> bool:
    """UTF-16 of plain letters is valid UTF-8 too, with a NUL beside each."""
    return start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or start.count(0) * 8 > len(start)


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line
