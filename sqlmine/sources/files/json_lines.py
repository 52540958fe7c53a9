"""JSON Lines, and a JSON array of records: each key is a column."""

import re
from collections.abc import Callable, Collection
from pathlib import Path

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Sql, Text
from sqlmine.sources.base import name_key
from sqlmine.sources.files.base import extension_of
from sqlmine.sources.files.table import MAX_COLUMNS, FileTable, require_few_columns
from sqlmine.sources.files.text import TextFile
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run


class JsonTable(FileTable):
    """Values are taken as text and typed later, since DuckDB's own guess would rewrite codes."""

    has_records = True

    def __init__(self, run: Run, path: Path, options: SourceOptions) -> None:
        is_lines = extension_of(path) != ".json"
        self._file = file = TextFile(run, path, options.encoding, has_lines=is_lines)
        self.label = file.label
        is_lines = is_lines and not re.match(r"\s*\[\s*\{", "".join(file.head))
        try:
            self._records = file.read(
                lambda reader: run.step("sources/files/json_records", **reader, is_lines=is_lines)
            )
        except InputError as error:
            # What DuckDB calls the line is one more than the number of the line among those not blank.
            message = re.sub(r"in line (\d+)", lambda found: f"in record {int(found[1]) - 1}", str(error))
            raise type(error)(message) from None
        kinds = {row[0]: row[1] for row in run.fetch("sources/files/json_kinds", records=self._records)}
        if not kinds:
            raise InputError(f"nothing to mine in {self.label}: the file is empty")
        if set(kinds) not in ({"OBJECT"}, {"ARRAY"}):
            odd = next((kind for kind in kinds if kind not in ("OBJECT", "ARRAY")), "ARRAY")
            raise InputError(
                f"cannot read {self.label}: every record must be an object, or every one a list of items, "
                f"but one is {kinds[odd]}"
            )
        keys = [("items", "", True)]
        if "OBJECT" in kinds:
            found = run.fetch("sources/files/json_keys", records=self._records, limit=MAX_COLUMNS + 1)
            keys = [(key, _pointer(key), is_list) for key, is_list in found]
        require_few_columns(self.label, len(keys))
        if not keys:
            raise InputError(f"nothing to mine in {self.label}: its records are empty")
        # Records from two programs may write one key in different case.
        variants: dict[str, list[tuple[str, str, bool]]] = {}
        for key in keys:
            variants.setdefault(name_key(key[0]), []).append(key)
        columns = list(enumerate(variants.values(), 1))
        self.width = len(columns)
        self.positions = [(same[0][0].strip() or f"column{position}", position) for position, same in columns]
        self.list_positions = frozenset(position for position, same in columns if any(key[2] for key in same))
        self._columns: list[dict[str, object]] = [
            {
                "pointers": [Text(key[1]) for key in same],
                "is_list": position in self.list_positions,
                "field": None,
            }
            for position, same in columns
        ]

    def read(self, run: Run, load: Callable[[Sql], None], positions: Collection[int]) -> None:
        load(run.select("sources/files/json_rows", records=self._records, columns=self._columns))
        run.release(self._records)

    def record_fields(self, run: Run, position: int) -> list[str]:
        column = self._columns[position - 1]
        found = (
            [] if column["field"] else run.fetch("sources/files/json_fields", records=self._records, **column)
        )
        return [name for (name,) in found]

    def add_field(self, position: int, field: str, name: str) -> None:
        self._columns.append(self._columns[position - 1] | {"field": Text(_pointer(field))})
        self.width += 1
        self.positions.append((name, self.width))
        if position in self.list_positions:
            self.list_positions |= {self.width}

    def line_of(self, value: str) -> int | None:
        return next(self._file.lines_with(f'"{value}"'), (None,))[0]


def _pointer(key: str) -> str:
    """A JSON Pointer, by RFC 6901."""
    return "/" + key.replace("~", "~0").replace("/", "~1")
