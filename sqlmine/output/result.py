"""The `Result` that a call returns, and finding one by name."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table
from sqlmine.engines import open_engine
from sqlmine.engines.base import Engine, FrameKind
from sqlmine.output import presentation
from sqlmine.output.options import RowOptions, ShowCall
from sqlmine.output.view import DEFAULT_ROWS, ResultView
from sqlmine.store.kinds import ResultKind, before
from sqlmine.store.results import Handle, StoredResult, find_result

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


class Result(ResultView):
    """What a run stored. The rows stay in the database until a method asks for them.

    A `part` is the end of a table's name: `rules`, `itemsets`, `l2`, `tree_rules` and so on.
    The default is the rules, the itemsets, the tree or the predictions. What `show` returns has the part,
    order, filters and limit that it was given as its default.
    """

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return self.stored.summary.as_dict()

    def top(self, limit: int | None = None, part: str | None = None) -> list[dict[str, Any]]:
        """The first rows: rules by lift, itemsets by count, nodes by depth."""
        limits = (RowOptions(limit=limit).limit, self.rows.limit, DEFAULT_ROWS)
        with self.connected() as engine:
            query = self.query(engine, part)
            return query.records(engine, query.select(engine, next(n for n in limits if n is not None)))

    def to_pandas(
        self, part: str | None = None, *, style: Literal["mlxtend"] | None = None
    ) -> "pandas.DataFrame":
        """Lists of items are tuples. `style="mlxtend"` gives mlxtend's columns, and frozensets."""
        from sqlmine.output.pandas_frames import mlxtend_frame, own_frame  # pandas is optional

        if style not in (None, "mlxtend"):
            raise InputError(f"style can be 'mlxtend' or None, not {style!r}")
        with self.connected() as engine:
            query = self.query(engine, part)
            with query.error_context():
                return (mlxtend_frame if style else own_frame)(engine, query)

    def to_polars(self, part: str | None = None) -> "polars.DataFrame":
        return self._frame(part, "polars")

    def to_arrow(self, part: str | None = None) -> "pyarrow.Table":
        return self._frame(part, "arrow")

    def _frame(self, part: str | None, kind: FrameKind) -> Any:
        with self.connected() as engine:
            query = self.query(engine, part)
            with query.error_context():
                return engine.frame(query.select(engine, query.options.limit), kind)

    def __repr__(self) -> str:
        summary = self.stored.summary
        return "\n".join([f"<sqlmine.Result {self.name}: {summary.headline}>", *summary.notes])

    def _repr_html_(self) -> str:
        return presentation.as_html(self)


def chosen_result(call: ShowCall, kind: ResultKind[Any] | None = None) -> Result:
    """The result that `call` names. Its filters add to those that a given `Result` has."""
    given = {name: call.given[name] for name in RowOptions.declared if call.has(name)}
    if isinstance(call.name, Handle):
        earlier = call.name.rows.given if isinstance(call.name, ResultView) else {}
        return Result(call.name.db, call.name.stored, RowOptions.among(earlier | given))
    db, table = call.database(), Table.parse(call.name).name
    with open_engine(db, read_only=True) as engine:
        stored = find_result(engine, call.name, kind, call.part)
        part = call.part or (None if stored.destination.is_named(table) else stored.part_named(table))
        stored = _with_kept_part(engine, stored, part)
    # The name of that table is the only way to tell such a result from the one that it was made from.
    if stored.kind.is_derived and not call.part and part == stored.kind.parts[0].suffix:
        part = None
    return Result(db, stored, RowOptions.among(given | {"part": part}))


def _with_kept_part(engine: Engine, stored: StoredResult[Any], part: str | None) -> StoredResult[Any]:
    """What a rerun keeps of the run before is in no summary, but can be asked for."""
    destination, summary = stored.destination, stored.summary
    if part is None or part not in map(before, summary.tables):
        return stored
    wanted = destination.table(part).name.lower()
    owned = filter(destination.owns, engine.objects(destination.schema, destination.given.name))
    if all(each.table.name.lower() != wanted for each in owned):
        return stored
    return replace(stored, summary=replace(summary, tables={**summary.tables, part: destination.typed(part)}))
