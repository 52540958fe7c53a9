"""Replacing a result's tables, and nothing else."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine, Replacement, StoredObject

# The one part whose table is named by `--into` alone.
PREDICTIONS = "predictions"
# What `diff` needs of the run before, and the parts whose table may hold each one's rows.
_KEPT = {
    "rules": ("rules", "rule_metrics"),
    "itemsets": ("itemsets", "itemset_metrics"),
    "segments": ("segments",),
}


def before(suffix: str) -> str:
    """The part that keeps another's rows from the run before."""
    return f"{suffix}_before"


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

    def lock(self, engine: Engine) -> None:
        """Make other writers of this name wait until the transaction ends."""
        engine.lock(self.schema, self.given.name)

    def is_same(self, other: "Destination") -> bool:
        return (self.family, self.given.name.lower()) == (other.family, other.given.name.lower())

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
    """The parts of the earlier run. Refuses if the source or something of somebody else's is in the way."""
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
    if wanted:
        engine.prepare_to_replace(destination.schema, owned)
    return owned


@dataclass(frozen=True)
class Replaced:
    stale: list[Table]
    kept: list[str]


def replace(
    engine: Engine,
    destination: Destination,
    parts: Sequence[Part],
    source: Table | None,
    earlier_suffixes: Collection[str],
) -> Replaced:
    """Swap the earlier run's parts for these. The caller has begun a transaction, and locked the name."""
    suffixes = [part.suffix for part in parts]
    keepable = [
        s for s in _KEPT if s in earlier_suffixes and "rules" in earlier_suffixes and "rules" in suffixes
    ]
    earlier = replaceable(engine, destination, [*suffixes, *map(before, keepable)], source)
    by_name = {stored.table.name.lower(): stored for stored in earlier}

    def found(suffix: str) -> StoredObject | None:
        return by_name.get(destination.table(suffix).name.lower())

    def replacement(part: Part, origins: Sequence[StoredObject] = ()) -> Replacement:
        comment = f"{part.description} {destination.mark(part.suffix)}"
        stored = StoredObject(destination.table(part.suffix), part.is_view, comment)
        return Replacement(stored, part.select, part.columns, origins)

    # The user may have renamed or dropped one, and then there is nothing to compare with.
    kept = keepable if all(map(found, keepable)) else []
    replacements = []
    for suffix in kept:
        origins = [stored for stored in map(found, _KEPT[suffix]) if stored]
        select = render(engine.dialect, "core/union_all", tables=[origins[0].table])
        keeper = Part(before(suffix), f"The {suffix} of the run before, for `sqlmine diff`.", {}, select)
        replacements.append(replacement(keeper, origins))
    replacements += map(replacement, parts)
    engine.replace(earlier, replacements)
    written = {part.stored.table.name.lower() for part in replacements}
    return Replaced([s.table for name, s in by_name.items() if name not in written], list(map(before, kept)))
