"""Weka's ARFF files, dense and sparse. The library liac-arff parses them."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import arff

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Sql, Text
from sqlmine.core.temporary import temporary_folder
from sqlmine.sources.base import normalized
from sqlmine.sources.files.base import escaped_path, file_error_context
from sqlmine.sources.files.table import FileTable, require_few_columns
from sqlmine.sources.files.text import MAX_LINE_SIZE, TextFile
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_VALUE = rf"""\s*+(?:{_QUOTED}|[^\s,{{}}'"]++)\s*+"""
_ATTRIBUTE = re.compile(
    rf"(?i)\s*@attribute\s+(?P<name>{_QUOTED}|[^\s{{]+)\s*"
    rf"(?:(?P<nominal>\{{{_VALUE}(?:,{_VALUE})*+\}})|(?P<type>numeric|real|integer|string|date)\s*"
    rf"(?P<format>{_QUOTED}|[^\s%\[]+)?\s*(?:\[.*\])?)\s*(?:%.*)?\s*"
)
_ISO_8601 = "yyyy-MM-dd'T'HH:mm:ss"
# The letters of Java's SimpleDateFormat, in which a date's format is declared.
_STRPTIME = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"},
    **{"HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "ss": "%S", "SSS": "%g", "a": "%p"},
}


class ArffTable(FileTable):
    """The library knows no dates and rounds integers, so it gets all but nominal attributes as strings."""

    has_records = True

    def __init__(self, run: Run, path: Path, options: SourceOptions) -> None:
        self._file = TextFile(run, path, options.encoding)
        self.label = self._file.label
        self._declared: list[re.Match[str]] = []
        lines = self._lines()
        with self._error_context():
            attributes = arff.load(lines, return_type=arff.DENSE_GEN)["attributes"]
        is_sparse = next((line for line in lines if line.strip()[:1] not in "%"), "").lstrip().startswith("{")
        self.width = len(attributes)
        require_few_columns(self.label, self.width)
        self.positions = [(normalized(name), position) for position, (name, _) in enumerate(attributes, 1)]
        types = {n: (each["type"] or "nominal").lower() for n, each in enumerate(self._declared, 1)}
        self.text_positions = frozenset(n for n in types if types[n] in ("nominal", "string"))
        self._dates = {n: _strptime(self._declared[n - 1]["format"]) for n in types if types[n] == "date"}
        self.number_positions = frozenset(types) - self.text_positions - set(self._dates)
        nominal = {n: values for n, (_, values) in enumerate(attributes, 1) if isinstance(values, list)}
        if is_sparse:
            # An omitted cell is 0, or the first of the nominal values. But {t} has no value for "absent".
            first_values = {n: values[0] for n, values in nominal.items() if len(values) > 1}
            self.defaults = dict.fromkeys(self.number_positions, "0") | first_values
        has_only_flags = sum(len(values) == 1 for values in nominal.values()) == self.width
        self.implied_shape = "onehot" if is_sparse or has_only_flags else "attributes"

    def _lines(self) -> Iterator[str]:
        """The file's lines, with each declaration in the one form that the library takes."""
        self._declared.clear()
        lines = enumerate(self._file.lines(), 1)
        for self._line, line in lines:
            keyword = line.lstrip().lower()
            if keyword.startswith("@attribute"):
                if not (declared := _ATTRIBUTE.fullmatch(line)):
                    raise InputError(
                        f"cannot read {self.label}: line {self._line:,} declares no attribute that is "
                        "numeric, nominal, a string or a date. A name or a value with a space needs quotes"
                    )
                self._declared.append(declared)
                line = f"@attribute {declared['name']} {declared['nominal'] or 'string'}"
            yield "@relation r" if keyword.startswith("@relation") else line.strip()
            if keyword.startswith("@data"):
                break
        for self._line, line in lines:
            yield line

    @contextmanager
    def _error_context(self) -> Iterator[None]:
        try:
            yield
        except arff.ArffException as error:
            # The library formats the message with %, and so trips over one in the line that it quotes.
            cause = error.message.replace("%d", f"{self._line:,}", 1)[:200].rstrip(". \n")
            raise InputError(f"cannot read {self.label} as ARFF: {cause}") from None
        except ValueError as error:
            raise InputError(f"cannot read {self.label} as ARFF: {error}, at line {self._line:,}") from None

    def read(self, run: Run, load: Callable[[Sql], None], positions: Collection[int]) -> None:
        is_sparse = self.defaults is not None
        with file_error_context(self.label), temporary_folder() as folder:
            with self._error_context(), (folder / "rows").open("w", encoding="utf-8") as copy:
                rows = arff.load(self._lines(), return_type=arff.LOD_GEN if is_sparse else arff.DENSE_GEN)[
                    "data"
                ]
                copy.writelines(map(_json_line, rows))
            cells = [
                {
                    "position": position,
                    "default": _text((self.defaults or {}).get(position)),
                    "date_format": _text(self._dates.get(position)),
                }
                for position in sorted(positions)
            ]
            reader = {"path": escaped_path(folder / "rows"), "max_line_size": 8 * MAX_LINE_SIZE}
            load(run.select("sources/files/arff_rows", **reader, is_sparse=is_sparse, cells=cells))


def _json_line(cells: Any) -> str:
    return json.dumps({"cells": cells}) + "\n"


def _text(value: str | None) -> Text | None:
    return None if value is None else Text(value)


def _strptime(declared: str | None) -> str:
    pattern = declared or _ISO_8601
    pattern = pattern[1:-1].replace("\\'", "'") if pattern[0] in "'\"" else pattern
    return re.sub(r"'([^']*)'|([A-Za-z])\2*", lambda m: m[1] or _STRPTIME.get(m[0], m[0]), pattern)
