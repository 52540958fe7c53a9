"""The text format of the FIMI sets and of SPMF: whole numbers, with spaces between them."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from pathlib import Path

from sqlmine.sources.files.base import TEXT, file_error_context, kind_of

_DECLARATIONS = ("@CONVERTED_FROM_TEXT", "@ITEM=")
# After the items there may be the utility of the basket, and that of each item.
_LINE = re.compile(r"-?\d++(?:[ \t]++-?\d++)*+(?::[-\d.]++:[-\d. ]++)?")


def is_declared_spmf(path: Path) -> bool:
    with file_error_context(str(path)), path.open(encoding="utf-8-sig", errors="replace") as file:
        return kind_of(path) == TEXT and file.read(30).startswith(_DECLARATIONS)


def is_spmf(lines: Sequence[str]) -> bool:
    """Judged by the first lines. Such a file can be read in only one way."""
    baskets = [line.strip() for line in dropwhile(is_comment, lines) if line.strip()]
    return lines[0].startswith(_DECLARATIONS) or (
        all(map(_LINE.fullmatch, baskets)) and any(" " in line for line in baskets)
    )


def is_comment(line: str) -> bool:
    return line.lstrip()[:1] in "@#%"
