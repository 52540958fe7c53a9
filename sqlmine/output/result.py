"""A handle on a stored result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sqlmine import history
from sqlmine.engines import Database, choose_database, open_engine
from sqlmine.engines.base import Engine, FrameKind
from sqlmine.errors import InputError, not_found
from sqlmine.options import require_count
from sqlmine.output import presentation
from sqlmine.output.layouts import LAYOUTS
from sqlmine.output.page import Page, first_page
from sqlmine.output.query import Query, plan
from sqlmine.output.selection import EVERYTHING, Selection
from sqlmine.publishing import Destination
from sqlmine.quoting import Table
from sqlmine.summary import Summary

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

# The key under which `show` adds its rows to the summary.
SHOWN = "shown"


class Result:
    """What a run stored. The rows stay in the database until a method asks for them.

    A `part` is the end of a table's name: `rules`, `itemsets`, `l2`, `tree_rules` and so on.
    The default is the rules, the itemsets, the tree or the predictions. What `show` returns has the part,
    order, filters and limit that it was given as its default.
    """

    def __init__(
        self,
        db: Database,
        destination: Destination,
        summary: Summary,
        limit: int | None = None,
        selection: Selection = EVERYTHING,
    ) -> None:
        self.db = db
        self.destination = destination
        self.name = summary.name
        self.tables = summary.tables
        self.summary = summary.as_dict()
        self.main_part = next(part for part in LAYOUTS if part in summary.tables)
        self.limit = limit
        self.selection = selection
        # A tree is sorted and filtered by its rules.
        is_by_rules = self.main_part == "tree" and selection != EVERYTHING
        self.part = selection.part or ("tree_rules" if is_by_rules else self.main_part)
        self._page: Page | None = None

    def top(self, limit: int | None = None, part: str | None = None) -> list[dict[str, Any]]:
        """The first rows: rules by lift, itemsets by count, nodes by depth."""
        require_count("limit", limit, least=0)
        count = next(int(n) for n in (limit, self.limit, presentation.DEFAULT_ROWS) if n is not None)
        with self.reading() as engine:
            query = self.query(engine, part)
            return query.records(engine, query.select(engine, count))

    def to_pandas(self, part: str | None = None) -> "pandas.DataFrame":
        return self._frame(part, "pandas")

    def to_polars(self, part: str | None = None) -> "polars.DataFrame":
        return self._frame(part, "polars")

    def to_arrow(self, part: str | None = None) -> "pyarrow.Table":
        return self._frame(part, "arrow")

    def _frame(self, part: str | None, kind: FrameKind) -> Any:
        with self.reading() as engine:
            query = self.query(engine, part)
            with query.blamed():
                return engine.frame(
                    query.select(engine, self.limit if query.part == self.part else None), kind
                )

    def query(self, engine: Engine, part: str | None = None) -> Query:
        part = part or self.part
        selection = self.selection if part == self.part else EVERYTHING
        return plan(engine, self.destination, self.summary, part, selection)

    def page(self) -> Page:
        """The rows that it shows of itself."""
        if self._page is None:
            usual = presentation.DEFAULT_NODES if self.part == "tree" else presentation.DEFAULT_ROWS
            with self.reading() as engine:
                limit = usual if self.limit is None else int(self.limit)
                self._page = first_page(engine, self.query(engine), limit)
        return self._page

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
    name: str | Result,
    db: "Database | None",
    limit: int | None = None,
    family: str | None = None,
    selection: Selection = EVERYTHING,
) -> Result:
    require_count("limit", limit, least=0)
    if isinstance(name, Result):
        summary = Summary.from_dict({key: value for key, value in name.summary.items() if key != SHOWN})
        added = {option: value for option, value in vars(selection).items() if value not in (None, ())}
        limit = name.limit if limit is None else limit
        return Result(name.db, name.destination, summary, limit, replace(name.selection, **added))
    chosen = choose_database(db)
    with open_engine(chosen, read_only=True) as engine:
        destination, summary = find_result(engine, name, family, selection.part)
    wanted = Table.parse(name).name
    if selection.part is None and wanted.lower() != destination.given.name.lower():
        selection = replace(selection, part=_part_named(destination, summary, wanted))
    return Result(chosen, destination, summary, limit, selection)


def find_result(
    engine: Engine, name: str, family: str | None = None, part: str | None = None
) -> tuple[Destination, Summary]:
    """The newest result with this name, or else with a table of this name. One with `part` goes first."""
    wanted = Table.parse(name)
    results = history.current_results(engine, engine.schema(wanted.schema))
    results = [
        (destination, summary) for destination, summary in results if family in (None, destination.family)
    ]
    found = [result for result in results if result[0].given.name.lower() == wanted.name.lower()]
    found = found or [result for result in results if _part_named(*result, wanted.name)]
    if found:
        return min(found, key=lambda result: part not in result[1].tables)
    known = sorted({destination.given.name for destination, _ in results})
    kind = family or "result"
    raise not_found(f"no {kind} {name!r} in this database", wanted.name, f"{kind.title()}s", known)


def _part_named(destination: Destination, summary: Summary, table: str) -> str | None:
    return next((p for p in summary.tables if destination.table(p).name.lower() == table.lower()), None)
