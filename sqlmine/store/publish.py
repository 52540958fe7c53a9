"""Replacing a result's tables, and nothing else."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine, Replacement, StoredObject
from sqlmine.store.destination import Destination
from sqlmine.store.kinds import KINDS, NewTable, before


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
    tables: Sequence[NewTable],
    source: Table | None,
    earlier_suffixes: Collection[str],
) -> Replaced:
    """Swap the earlier run's parts for these. The caller has begun a transaction, and locked the name."""
    suffixes = [table.suffix for table in tables]
    kind = KINDS[destination.family]
    # Rows are kept only between two runs that both have the kind's first part: rules, and not just itemsets.
    is_rerun = kind.parts[0].suffix in earlier_suffixes and kind.parts[0].suffix in suffixes
    keepable = [
        part.suffix for part in kind.parts if is_rerun and part.is_kept and part.suffix in earlier_suffixes
    ]
    earlier = replaceable(engine, destination, [*suffixes, *map(before, keepable)], source)
    by_name = {stored.table.name.lower(): stored for stored in earlier}

    def found(suffix: str) -> StoredObject | None:
        return by_name.get(destination.table(suffix).name.lower())

    def replacement(new: NewTable, origins: Sequence[StoredObject] = ()) -> Replacement:
        comment = f"{new.description} {destination.mark(new.suffix)}"
        stored = StoredObject(destination.table(new.suffix), new.is_view, comment)
        return Replacement(stored, new.select, new.comments, origins)

    # The user may have renamed or dropped one, and then there is nothing to compare with.
    kept = keepable if all(map(found, keepable)) else []
    replacements = []
    for suffix in kept:
        origins = [
            stored for stored in map(found, filter(None, (suffix, kind.part(suffix).metrics))) if stored
        ]
        select = render(engine.dialect, "core/union_all", tables=[origins[0].table])
        keeper = NewTable(before(suffix), f"The {suffix} of the run before, for `sqlmine diff`.", {}, select)
        replacements.append(replacement(keeper, origins))
    replacements += map(replacement, tables)
    engine.replace(earlier, replacements)
    written = {each.stored.table.name.lower() for each in replacements}
    return Replaced([s.table for name, s in by_name.items() if name not in written], list(map(before, kept)))
