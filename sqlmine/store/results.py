"""Finding stored results by name, and the handle on one."""

from dataclasses import dataclass
from typing import Any, Generic

from sqlmine.core.errors import InputError, not_found
from sqlmine.core.quoting import Table
from sqlmine.engines import Database
from sqlmine.engines.base import Engine
from sqlmine.store import history
from sqlmine.store.destination import Destination
from sqlmine.store.kinds import KINDS, FiguresType, ResultKind, before
from sqlmine.store.summary import Summary


@dataclass(frozen=True)
class StoredResult(Generic[FiguresType]):
    """The tables that one run published."""

    destination: Destination
    summary: Summary[FiguresType]

    @property
    def kind(self) -> ResultKind[Any]:
        return KINDS[self.destination.family]

    def table(self, suffix: str) -> Table | None:
        return self.destination.table(suffix) if suffix in self.summary.tables else None

    def part_named(self, table: str) -> str | None:
        suffixes = [
            *self.summary.tables,
            *map(before, self.summary.tables if self.summary.previous_run_id else ()),
        ]
        names = {self.destination.table(suffix).name.lower(): suffix for suffix in suffixes}
        return names.get(table.lower())

    def require_current(self, engine: Engine) -> None:
        current = history.current_results(engine, self.destination.schema)
        if all(summary.run_id != self.summary.run_id for _, summary in current):
            raise InputError(
                f"a later run has replaced {self.summary.name}: give each run its own `into` to keep both"
            )


class Handle(Generic[FiguresType]):
    """A stored result with its database. A caller may give one in the place of a name."""

    def __init__(self, db: Database, stored: StoredResult[FiguresType]) -> None:
        self.db = db
        self.stored = stored
        self.name = stored.summary.name


def name_of(given: str | Handle[Any]) -> str:
    return given.name if isinstance(given, Handle) else given


def results_in(engine: Engine, schema: tuple[str, ...]) -> list[StoredResult[Any]]:
    """The current ones, newest first, but with those that are derived from others last."""
    results = [StoredResult(*result) for result in history.current_results(engine, schema)]
    return sorted(results, key=lambda result: result.kind.is_derived)


def find_result(
    engine: Engine,
    given: str | Handle[Any],
    kind: ResultKind[FiguresType] | None = None,
    part: str | None = None,
) -> StoredResult[FiguresType]:
    """The newest result with this name, or else with a table of this name. One that has `part` goes first."""
    if isinstance(given, Handle):
        given.stored.require_current(engine)
    name = name_of(given)
    wanted = Table.parse(name)
    results = [r for r in results_in(engine, engine.schema(wanted.schema)) if kind in (None, r.kind)]
    found = [result for result in results if result.destination.is_named(wanted.name)]
    found = found or [result for result in results if result.part_named(wanted.name)]
    if found:
        return min(found, key=lambda result: part not in result.summary.tables)
    noun, known = kind.noun if kind else "result", sorted({r.destination.given.name for r in results})
    raise not_found(
        f"no {noun} {name!r} in this database", wanted.name, f"{noun.title().removesuffix('s')}s", known
    )
