"""A handle on a stored result."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from sqlmine import history
from sqlmine.engines import Database, choose_database, open_engine
from sqlmine.engines.base import Engine, FrameKind
from sqlmine.errors import InputError, not_found
from sqlmine.options import require_count
from sqlmine.output import presentation
from sqlmine.output.layouts import LAYOUTS, layout_of
from sqlmine.publishing import Destination
from sqlmine.quoting import Name, Sql, Table
from sqlmine.summary import Summary
from sqlmine.templates import render

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


class Result:
    """What a run stored. The rows stay in the database until a method asks for them.

    A `part` is the end of a table's name: `rules`, `itemsets`, `l2`, `tree_rules` and so on.
    The default is the rules, the itemsets, the tree or the predictions.
    """

    def __init__(
        self, db: Database, destination: Destination, summary: Summary, limit: int | None = None
    ) -> None:
        self.db = db
        self.destination = destination
        self.name = summary.name
        self.tables = summary.tables
        self.summary = summary.as_dict()
        self.main_part = next(part for part in LAYOUTS if part in summary.tables)
        self.limit = limit

    def top(self, limit: int | None = None, part: str | None = None) -> list[dict[str, Any]]:
        """The first rows: rules by lift, itemsets by count, nodes by depth."""
        require_count("limit", limit, least=0)
        count = next(int(n) for n in (limit, self.limit, presentation.DEFAULT_ROWS) if n is not None)
        with self.reading() as engine:
            select = self._select(engine, part, count)
            names = [column.name for column in engine.columns(self.destination.table(part or self.main_part))]
            return [dict(zip(names, row, strict=True)) for row in engine.fetch(select)]

    def to_pandas(self, part: str | None = None) -> "pandas.DataFrame":
        return self._frame(part, "pandas")

    def to_polars(self, part: str | None = None) -> "polars.DataFrame":
        return self._frame(part, "polars")

    def to_arrow(self, part: str | None = None) -> "pyarrow.Table":
        return self._frame(part, "arrow")

    def _frame(self, part: str | None, kind: FrameKind) -> Any:
        with self.reading() as engine:
            return engine.frame(self._select(engine, part, None), kind)

    def _select(self, engine: Engine, part: str | None, limit: int | None) -> Sql:
        part = part or self.main_part
        if part not in self.tables:
            raise not_found(f"{self.name} has no part {part!r}", part, "Parts", list(self.tables))
        order = [(Name(column.lstrip("-")), column.startswith("-")) for column in layout_of(part).order]
        return render(
            engine.dialect, "results/ordered", table=self.destination.table(part), order=order, limit=limit
        )

    @contextmanager
    def reading(self) -> Iterator[Engine]:
        with open_engine(self.db, read_only=True) as engine:
            self.require_current(engine)
            yield engine

    def require_current(self, engine: Engine) -> None:
        current = history.current_results(engine, self.destination.schema)
        if all(summary.run_id != self.summary["run_id"] for _, summary in current):
            raise InputError(
                f"a later run has replaced {self.name}: give each run its own `into` to keep both"
            )

    def __repr__(self) -> str:
        heading = f"<sqlmine.Result {self.name}: {presentation.headline(self.summary)}>"
        return "\n".join([heading, *self.summary["notes"]])

    def _repr_html_(self) -> str:
        return presentation.as_html(self)


def stored_result(
    name: str | Result, db: "Database | None", limit: int | None = None, family: str | None = None
) -> Result:
    require_count("limit", limit, least=0)
    if isinstance(name, Result):
        return Result(name.db, name.destination, Summary.from_dict(name.summary), limit)
    chosen = choose_database(db)
    with open_engine(chosen, read_only=True) as engine:
        return Result(chosen, *find_result(engine, name, family), limit)


def find_result(engine: Engine, name: str, family: str | None = None) -> tuple[Destination, Summary]:
    """The newest result with this name, or else with a table of this name."""
    wanted = Table.parse(name)
    results = history.current_results(engine, engine.schema(wanted.schema))
    results = [
        (destination, summary) for destination, summary in results if family in (None, destination.family)
    ]
    for by_table in (False, True):
        for destination, summary in results:
            tables = [destination.table(part) for part in summary.tables] if by_table else [destination.given]
            if wanted.name.lower() in [table.name.lower() for table in tables]:
                return destination, summary
    known = sorted({destination.given.name for destination, _ in results})
    kind = family or "result"
    raise not_found(f"no {kind} {name!r} in this database", wanted.name, f"{kind.title()}s", known)
