"""Replacing a result's tables, and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlmine.engines.base import Engine, Replacement, StoredObject
from sqlmine.errors import InputError
from sqlmine.quoting import Sql, Table

# The one part whose table is named by `--into` alone.
PREDICTIONS = "predictions"


@dataclass(frozen=True)
class Part:
    """One table or view of a result: `rules` in `orders_rules`."""

    suffix: str
    description: str
    columns: Mapping[str, str]
    select: Sql
    is_view: bool = False


@dataclass(frozen=True)
class Destination:
    """Where a result goes. A rerun replaces the parts that bear the same family and name."""

    family: str
    given: Table
    schema: tuple[str, ...]

    def table(self, suffix: str) -> Table:
        return Table(self.given.name if suffix == PREDICTIONS else f"{self.given.name}_{suffix}", self.schema)

    def neighbour(self, engine: Engine, suffix: str) -> Table:
        """A part as a stored view names it: in DuckDB unqualified, so that the file can be renamed."""
        return Table(self.table(suffix).name, () if engine.is_local else self.schema)

    def typed(self, suffix: str) -> str:
        """A part as the user would type it."""
        return str(Table(self.table(suffix).name, self.given.schema))

    def mark(self, suffix: str) -> str:
        """Ends the comment of each part. A table that was renamed or made anew does not match."""
        return f"[sqlmine {self.family}: {self.given.name}, {suffix}]"

    def owns(self, stored: StoredObject) -> bool:
        name = stored.table.name.lower()
        suffix = name.removeprefix(self.given.name.lower()).removeprefix("_") or PREDICTIONS
        is_marked = stored.comment.lower().endswith(self.mark(suffix).lower())
        return is_marked and self.table(suffix).name.lower() == name


def replaceable(
    engine: Engine, destination: Destination, suffixes: Iterable[str], source: Table | None
) -> list[StoredObject]:
    """The parts of the earlier run. Refuses if the source or somebody else's object is in the way."""
    wanted = {destination.table(suffix).name.lower() for suffix in suffixes}
    for name in wanted:
        engine.dialect.require_table_name(name)
    owned = []
    for stored in engine.objects(destination.schema, destination.given.name):
        if destination.owns(stored):
            if stored.table == source:
                raise InputError(
                    f"this run would replace its own source, {source.name}: choose another --into"
                )
            owned.append(stored)
        elif stored.table.name.lower() in wanted:
            raise InputError(
                f"{stored.table.name} exists, and sqlmine did not make it for this result: "
                "choose another --into, or rename it"
            )
    return owned


def replace(
    engine: Engine, destination: Destination, parts: Sequence[Part], source: Table | None
) -> list[Table]:
    """Swap the earlier run's parts for these, inside the caller's transaction. Returns the stale ones."""
    engine.lock(destination.schema, destination.given.name)
    earlier = replaceable(engine, destination, [part.suffix for part in parts], source)
    replacements = []
    for part in parts:
        comment = f"{part.description} {destination.mark(part.suffix)}"
        stored = StoredObject(destination.table(part.suffix), part.is_view, comment)
        replacements.append(Replacement(stored, part.select, part.columns))
    engine.replace(earlier, replacements)
    written = {destination.table(part.suffix).name.lower() for part in parts}
    return [stored.table for stored in earlier if stored.table.name.lower() not in written]
