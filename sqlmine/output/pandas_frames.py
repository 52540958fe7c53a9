"""A result's rows as pandas frames: in sqlmine's own columns, or in those of mlxtend."""

from collections.abc import Callable
from functools import cache
from operator import methodcaller
from typing import Any

import numpy
import pandas

from sqlmine.core.errors import InputError
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.output.query import Query

_MLXTEND_NAMES = {
    "items": "itemsets",
    "antecedent": "antecedents",
    "consequent": "consequents",
    "antecedent_support": "antecedent support",
    "consequent_support": "consequent support",
}


class _Matches(numpy.ndarray):
    """Which elements are equal. As a condition it asks whether all are, where an array would raise."""

    def __bool__(self) -> bool:
        return all(self.flat)


class _Differences(numpy.ndarray):
    """Which elements differ. As a condition it asks whether any does."""

    def __bool__(self) -> bool:
        return any(self.flat)


class Items(tuple[Any, ...]):
    """A tuple, which pandas can compare and group by, that also does what a NumPy array of the items does."""

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> Any:
        if isinstance(other, set | frozenset):
            return numpy.bool_(set(self) == other)
        others = other if isinstance(other, tuple | list | numpy.ndarray) else [other] * max(len(self), 1)
        if len(others) != len(self) or not self:
            return numpy.bool_(len(others) == len(self))
        return numpy.array([mine == theirs for mine, theirs in zip(self, others, strict=True)], bool).view(
            _Matches
        )

    def __ne__(self, other: object) -> Any:
        equal = self == other
        return ~equal if isinstance(equal, numpy.bool_) else (~equal).view(_Differences)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Items(super().__getitem__(index))
        return (
            self._as_array()[index] if isinstance(index, list | numpy.ndarray) else super().__getitem__(index)
        )

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._as_array(), name)

    def __repr__(self) -> str:
        return repr(list(self))

    def _as_array(self) -> Any:
        return numpy.array(list(self), dtype=object if self and isinstance(self[0], str) else None)


def own_frame(engine: Engine, query: Query) -> pandas.DataFrame:
    frame = engine.frame(query.select(engine, query.options.limit), "pandas")
    for column in query.columns:
        if column.is_list and column.name in query.part.columns:
            frame[column.name] = _converted(frame[column.name], Items)
    return frame


def mlxtend_frame(engine: Engine, query: Query) -> pandas.DataFrame:
    """What `mlxtend.frequent_patterns.fpgrowth(use_colnames=True)` or `association_rules` would return."""
    is_rules = query.part.form == "rules"
    if not is_rules and query.part.suffix not in ("itemsets", "itemset_metrics"):
        raise InputError(f"style='mlxtend' is for rules and itemsets, and not for {query.table_name}")
    select = render(
        engine.dialect,
        "output/mlxtend",
        **query.values(),
        limit=query.options.limit,
        is_rules=is_rules,
        is_segmented="segment" in query.names,
    )
    frame = engine.frame(select, "pandas")
    for name in ("antecedent", "consequent") if is_rules else ("items",):
        frame[name] = _converted(frame[name], frozenset)
    return frame.rename(columns=_MLXTEND_NAMES)


def _converted(lists: pandas.Series, kind: Callable[[Any], object]) -> pandas.Series:
    present = lists.dropna()
    arrays = present.to_numpy()
    # `tolist` is the quickest way to Python's own values, but makes an integer of a time in nanoseconds.
    has_times = len(arrays) > 0 and arrays[0].dtype.kind in "Mm"
    items = map(tuple, arrays if has_times else map(methodcaller("tolist"), arrays))
    # Equal cells become one object, which pandas then compares by its identity alone.
    cells = numpy.fromiter(map(cache(kind), items), dtype=object, count=len(arrays))
    return pandas.Series(cells, index=present.index, dtype=object).reindex(lists.index)
