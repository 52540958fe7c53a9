"""Python's own data as sources: data frames, and lists of baskets."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Relation, Source
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.upload import local_engine
from sqlmine.steps import Run


class FrameSource(Source):
    """A pandas, Polars or Arrow table."""

    label = "the data frame"
    default_name = "data"

    def __init__(self, data: Any, options: SourceOptions) -> None:
        super().__init__(options)
        self._data = data

    def open(self, run: Run) -> None:
        with self.error_context():
            self._load(run)
            self.columns = run.engine.columns(self._table)

    def _load(self, run: Run) -> None:
        self._table = run.scratch("frame", is_view=True)
        run.resources.enter_context(local_engine(run).registered(self._data, self._table))

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        columns = [*identifiers, *values]
        # Categories would sort in their own order, and differently in each library.
        categories = [column for column in columns if column.kind is Kind.CATEGORY]
        # Stored, because an Arrow stream can be read only once.
        return self._relation(run, self._table, columns, store=True, as_text=categories)


class ListSource(FrameSource):
    """An iterable of baskets, each an iterable of items."""

    label = "the list of baskets"
    default_name = "baskets"
    implied_shape = "baskets"

    def _load(self, run: Run) -> None:
        baskets = list(self._data)
        if not baskets:
            raise self.empty()
        for kind in set(map(type, baskets)):
            if issubclass(kind, str | bytes | Mapping) or not issubclass(kind, Iterable):
                raise InputError(
                    f"a basket is a list of items, not a {kind.__name__}: write [['a', 'b'], ['a']]"
                )
        select = run.select("sources/bound_baskets")
        self._table = run.engine.create_scratch(run.scratch("baskets"), select, [list(map(list, baskets))])
