"""One value of a result's row, as a listing shows it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from statistics import fmean
from typing import Any

from sqlmine.core.formatting import item_list, p_value, printable
from sqlmine.store.kinds import ColumnSpec, Part

Record = Mapping[str, Any]

_USERS_COLUMN = ColumnSpec("")
_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 14


def spec_of(part: Part, column: str) -> ColumnSpec:
    return part.columns.get(column, _USERS_COLUMN)


def segment_of(row: Record) -> str | None:
    return None if "segment" not in row else "(none)" if row["segment"] is None else str(row["segment"])


def as_list(cell: Any) -> list[Any]:
    """The items of a cell that holds one, several or none."""
    return cell if isinstance(cell, list) else [] if cell is None else [cell]


def item_names(part: Part, row: Record, column: str) -> list[str]:
    """What people call the items of a list: their labels, with the code if two in the row share one."""
    return _names(part, row, column, _shared_labels(part, [row]))


def told_apart(part: Part, rows: Sequence[Record]) -> list[Record]:
    """The rows, with its code after each label that several of their items share."""
    shared = _shared_labels(part, rows)
    if not shared:
        return list(rows)
    return [
        {**row, **{labels: _names(part, row, column, shared) for column, labels in _labelled(part, row)}}
        for row in rows
    ]


def _labelled(part: Part, row: Record) -> Iterator[tuple[str, str]]:
    """Each list that has labels, and the column of those."""
    return (
        (name, spec.labels) for name, spec in part.columns.items() if spec.labels and row.get(spec.labels)
    )


def _shared_labels(part: Part, rows: Sequence[Record]) -> set[str]:
    items = defaultdict(set)
    for row in rows:
        for column, labels in _labelled(part, row):
            for item, label in zip(as_list(row[column]), as_list(row[labels]), strict=True):
                items[str(item if label is None else label).strip()].add(item)
    return {label for label, own in items.items() if len(own) > 1}


def _names(part: Part, row: Record, column: str, shared: set[str]) -> list[str]:
    codes = as_list(row[column])
    labels = as_list(row.get(spec_of(part, column).labels)) or [None] * len(codes)
    names = []
    for code, label in zip(map(str, codes), labels, strict=True):
        name = code if label is None else label
        names.append(f"{name.strip()} ({code})" if name != code and name.strip() in shared else name)
    return names


def format_cell(part: Part, row: Record, column: str, mark: Callable[[str], str] = str) -> str:
    """`mark` is applied to the name of each item."""
    value, spec = row[column], spec_of(part, column)
    if value is None:
        return ""
    if spec.is_series:
        return _sparkline(value)
    if isinstance(value, list) or spec.labels:
        return spec.prefix + item_list(map(mark, item_names(part, row, column)), spec.separator)
    if isinstance(value, bool):
        return str(value).lower()
    if spec.format and isinstance(value, int | float | Decimal):
        return p_value(0) if column.startswith("p_") and not value else spec.format(value)
    return mark(printable(value)) if spec.holds_items else printable(value)


def _sparkline(series: Sequence[float | None]) -> str:
    """Bars from 0 to the highest. In a long series, each is the mean of several values.

    >>> _sparkline([0, 1, None, 8])
    '▁▂·█'
    """
    step = -(-len(series) // _MOST_BARS)
    groups = ([v for v in series[at : at + step] if v is not None] for at in range(0, len(series), step))
    means = [fmean(group) if group else None for group in groups]
    highest = max(filter(None, means), default=1)
    return "".join("·" if mean is None else _BARS[round(mean / highest * (len(_BARS) - 1))] for mean in means)
