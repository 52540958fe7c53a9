"""A handle on a stored result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sqlmine.core.errors import InputError, not_found
from sqlmine.core.options import require_count
from sqlmine.core.quoting import Table
from sqlmine.engines import Database, choose_database, open_engine
from sqlmine.engines.base import Engine, FrameKind
from sqlmine.output import presentation
from sqlmine.output.layouts import LAYOUTS
from sqlmine.output.page import Page, first_page
from sqlmine.output.query import Query, plan
from sqlmine.output.selection import EVERYTHING, Selection
from sqlmine.store import history
from sqlmine.store.publish import Destination
from sqlmine.store.summary import Summary

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

_Stored = tuple[Destination, Summary]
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


def name_of(given: object) -> str:
    """A stored result is given by its name, or by its handle."""
    return given.name if isinstance(given, Result) else str(given)


def home_of(given: object, db: "Database | None") -> "Database | None":
    """A handle supplies the database, unless the caller names one."""
    return given.db if isinstance(given, Result) and db is None else db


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
    chosen, wanted = choose_database(db), Table.parse(name)
    with open_engine(chosen, read_only=True) as engine:
        results = _results(engine, wanted, family)
        for destination, summary in results:
            _admit_kept_part(engine, destination, summary, wanted.name, selection.part)
    destination, summary = _choose(results, name, family, selection.part)
    if selection.part is None and wanted.name.lower() != destination.given.name.lower():
        selection = replace(selection, part=_part_named(destination, summary, wanted.name))
    return Result(chosen, destination, summary, limit, selection)


def find_result(engine: Engine, name: str, family: str | None = None) -> _Stored:
    """The newest result with this name, or else with a table of this name."""
    return _choose(_results(engine, Table.parse(name), family), name, family)


def _results(engine: Engine, wanted: Table, family: str | None) -> list[_Stored]:
    results = history.current_results(engine, engine.schema(wanted.schema))
    return [result for result in results if family in (None, result[0].family)]


def _choose(results: list[_Stored], name: str, family: str | None, part: str | None = None) -> _Stored:
    """Of results that share a name, one that has `part` goes first."""
    wanted = Table.parse(name).name
    found = [result for result in results if result[0].given.name.lower() == wanted.lower()]
    found = found or [result for result in results if _part_named(*result, wanted)]
    if found:
        return min(found, key=lambda result: part not in result[1].tables)
    known = sorted({destination.given.name for destination, _ in results})
    kind = {None: "result", "association": "rules"}.get(family, str(family))
    raise not_found(
        f"no {kind} {name!r} in this database", wanted, f"{kind.title().removesuffix('s')}s", known
    )


def _admit_kept_part(
    engine: Engine, destination: Destination, summary: Summary, name: str, part: str | None
) -> None:
    """What a rerun keeps of the run before is in no summary, but can be asked for."""
    own, name = destination.given.name.lower(), name.lower()
    part = part if name == own else name.removeprefix(f"{own}_") if name.startswith(f"{own}_") else None
    if part and part not in summary.tables:
        owned = filter(destination.owns, engine.objects(destination.schema, destination.given.name))
        if any(stored.table.name.lower() == f"{own}_{part}" for stored in owned):
            summary.tables[part] = destination.typed(part)


def _part_named(destination: Destination, summary: Summary, table: str) -> str | None:
    return next((p for p in summary.tables if destination.table(p).name.lower() == table.lower()), None)
