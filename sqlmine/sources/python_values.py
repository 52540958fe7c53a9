"""Python's collections and missing values, in the forms that DuckDB reads as lists and NULL."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

_PLAIN = {str, int, bool, type(None)}


def is_collection(kind: type) -> bool:
    return issubclass(kind, Iterable) and not issubclass(kind, str | bytes | Mapping)


def is_missing(value: object) -> bool:
    """None, NaN, and pandas' NA and NaT."""
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def item_types(lists: Iterable[Sequence[object] | None]) -> set[type]:
    return set(map(type, chain.from_iterable(filter(None, lists))))


def as_lists(cells: Sequence[Any]) -> list[list[object] | None]:
    """Sets, tuples and arrays as lists, and any other value as a list of itself."""
    lists = list(cells) if set(map(type, cells)) == {list} else list(map(_as_list, cells))
    if not item_types(lists) <= _PLAIN:
        lists = [items and list(map(_plain, items)) for items in lists]
        # DuckDB types each list on its own first, which would make both '1' and '1.0' of the number 1.
        if {str, float} <= item_types(lists):
            lists = [items and list(map(_float_as_text, items)) for items in lists]
    return lists


def _as_list(cell: Any) -> list[object] | None:
    if is_collection(type(cell)):
        return list(cell)
    return None if is_missing(cell) else [cell]


def _plain(item: Any) -> object:
    if type(item).__module__ == "numpy":
        # A time in nanoseconds would become an integer.
        item = (item.astype("datetime64[us]") if item.dtype.kind == "M" else item).item()
    return None if is_missing(item) else item


def _float_as_text(item: object) -> object:
    return str(item).removesuffix(".0") if isinstance(item, float) else item
