"""One value of a result's row, as a listing shows it."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from sqlmine.core.formatting import item_list, printable
from sqlmine.store.kinds import ColumnSpec, Part

Record = Mapping[str, Any]

_USERS_COLUMN = ColumnSpec("")


def spec_of(part: Part, column: str) -> ColumnSpec:
    return part.columns.get(column, _USERS_COLUMN)


def item_names(part: Part, row: Record, column: str) -> list[str]:
    """What people call the items of a list: their labels, where they have any."""
    labels = row.get(spec_of(part, column).labels) or [None] * len(row[column])
    return [str(item) if label is None else label for item, label in zip(row[column], labels, strict=True)]


def format_cell(part: Part, row: Record, column: str) -> str:
    value, spec = row[column], spec_of(part, column)
    if value is None:
        return ""
    if isinstance(value, list):
        return spec.prefix + item_list(item_names(part, row, column), spec.separator)
    if isinstance(value, bool):
        return str(value).lower()
    return (
        spec.format(value) if spec.format and isinstance(value, int | float | Decimal) else printable(value)
    )
