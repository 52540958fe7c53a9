"""Python's own data as sources: data frames, and lists of baskets."""

from collections.abc import Sequence
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Relation
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.python_values import as_lists, is_collection, is_missing, item_types
from sqlmine.sources.typed import TypedSource
from sqlmine.sources.upload import local_engine
from sqlmine.steps import Run


class FrameSource(TypedSource):
    """A Polars or Arrow table, or whatever else DuckDB can read in place."""

    label = "the data frame"
    default_name = "data"

    def __init__(self, data: Any, options: SourceOptions) -> None:
        super().__init__(options)
        self._data = data

    def open(self, run: Run) -> None:
        with self.error_context():
            table = self._load(run)
            if self.options.as_number:  # which reads it twice
                table = run.step("core/union_all", tables=[table])
            self._set_table(run, table)
            self._convert_numbers(run)

    def _load(self, run: Run) -> Table:
        return registered(run, self._data)

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        columns = [*identifiers, *values]
        # Categories would sort in their own order, and differently in each library.
        categories = [column for column in columns if column.kind is Kind.CATEGORY]
        # Stored, because an Arrow stream can be read only once.
        return self._relation(run, self._table, columns, store=True, as_text=categories)

    def likely_shape(self) -> str | None:
        flags = sum(column.kind is Kind.BOOLEAN for column in self.columns)
        return "onehot" if flags * 2 > len(self.columns) else None


def registered(run: Run, frame: object) -> Table:
    """A view of a frame, until the run ends."""
    view = run.scratch("frame", is_view=True)
    run.resources.enter_context(local_engine(run).registered(frame, view))
    return view


class ListSource(FrameSource):
    """An iterable of baskets, each an iterable of items, or with --split a text."""

    label = "the list of baskets"
    default_name = "baskets"
    implied_shape = "baskets"

    def _load(self, run: Run) -> Table:
        given = list(self._data)
        if not given:
            raise self.empty()
        self._require_baskets(given)
        baskets = as_lists(given)
        _require_no_matrix(baskets)
        return run.engine.create_scratch(
            run.scratch("baskets"), run.select("sources/bound_baskets"), [baskets]
        )

    def _require_baskets(self, given: Sequence[object]) -> None:
        others = {kind for kind in set(map(type, given)) if not is_collection(kind)}
        if self.options.has("split"):
            others -= {str}
        for basket in given if others else ():
            if type(basket) in others and not is_missing(basket):
                advice = ", or give split=',' for text such as 'a,b'" if isinstance(basket, str) else ""
                raise InputError(
                    f"a basket is a list of items, not a {type(basket).__name__}: "
                    f"write [['a', 'b'], ['a']]{advice}"
                )


def _require_no_matrix(baskets: Sequence[Sequence[object] | None]) -> None:
    """The array that mlxtend's TransactionEncoder gives would be baskets of the items True and False."""
    first = baskets[0] or ()
    if (
        len(first) > 1
        and all(basket and len(basket) == len(first) for basket in baskets)
        and item_types(baskets) <= ({bool, int, float} if len(first) > 2 else {bool})
        and all({0, 1}.issuperset(basket or ()) for basket in baskets)
    ):
        raise InputError(
            "the baskets hold only true and false, or 0 and 1, as the rows of a one-hot matrix do: "
            "give pandas.DataFrame(rows, columns=items) with shape='onehot'"
        )
