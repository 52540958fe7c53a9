"""The filters of `show`, `export` and `report`, as a subquery."""

from collections.abc import Sequence
from typing import Any

from sqlmine.core.errors import InputError, flag, listed, not_found
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Engine
from sqlmine.output.cells import spec_of
from sqlmine.output.options import FilterOptions
from sqlmine.steps import progress
from sqlmine.store.kinds import Part
from sqlmine.store.results import StoredResult

_SIDES = ("antecedent", "consequent")
_SUGGESTIONS = 3


def matching_rows(
    engine: Engine,
    stored: StoredResult[Any],
    part: Part,
    suffix: str,
    columns: Sequence[Column],
    options: FilterOptions,
) -> Sql | Table:
    """The rows of `part`, from the table `suffix`, which may be that of its metrics."""
    destination, tables = stored.destination, stored.summary.tables
    if not options.filters:
        return destination.table(suffix)
    minimums = options.minimums
    holders = [column for column in columns if spec_of(part, column.name).holds_items]
    possible = {"where", *["containing"] * bool(holders)}
    possible |= {f"min_{c.name}" if c.is_numeric and c.name != "segment" else c.name for c in columns}
    for option in options.filters:
        if option not in possible:
            raise InputError(
                f"{flag(option)} does not apply to {tables[suffix]}, whose columns are "
                f"{listed([column.name for column in columns])}"
            )
    if options.segment and "segments" in tables:
        _require_mined(engine, destination.table("segments"), options.segment)
    names = [*options.containing, *options.antecedent, *options.consequent]
    meant = _items_meant(engine, stored, names) if names else {}
    select = render(
        engine.dialect,
        "output/matching",
        table=destination.table(suffix),
        holders=[(Name(column.name), column.is_list) for column in holders],
        containing=[list(map(Text, meant[name])) for name in options.containing],
        sides=[
            (Name(side.name), side.is_list, [Text(item) for name in given for item in meant[name]])
            for side in holders
            if side.name in _SIDES and (given := getattr(options, side.name))
        ],
        segments=list(map(Text, options.segment)),
        minimums=[(Name(column), Text(repr(float(value)))) for column, value in minimums.items()],
        condition=None if options.where is None else engine.condition(options.where),
    )
    return Sql(f"(\n{select.text}\n)")


def _require_mined(engine: Engine, segments: Table, wanted: Sequence[str]) -> None:
    is_mined: dict[str, bool] = dict(
        engine.fetch(render(engine.dialect, "store/segment_names", segments=segments))
    )
    for name in wanted:
        if name not in is_mined:
            raise not_found(f"--segment: there is no segment {name!r}", name, "Segments", list(is_mined))
        if not is_mined[name]:
            progress.warning("The segment %r had too few baskets to be mined.", name)


def _items_meant(engine: Engine, stored: StoredResult[Any], names: Sequence[str]) -> dict[str, list[str]]:
    """A name means the item that is written so, and any that has it as its label."""
    known: dict[str, object]
    if details := stored.table("item_details"):
        known = {"table": details, "item": Name("item"), "label": Name("label")}
    elif singles := stored.table("l1"):
        known = {"table": singles, "item": Name("item_1"), "label": Name("item_1")}
    elif sequences := stored.table("sequences"):
        label = Name("labels" if any(c.name == "labels" for c in engine.columns(sequences)) else "steps")
        known = {"table": sequences, "item": Name("steps"), "label": label, "are_lists": True}
    else:
        return {name: [name] for name in names}

    def called(name: str, roughly: int | None = None) -> list[str]:
        select = render(engine.dialect, "output/items_called", **known, name=Text(name), roughly=roughly)
        return [found for (found,) in engine.fetch(select)]

    meant = {}
    for name in dict.fromkeys(names):
        found = called(name)
        if not found:  # no error: an item may be frequent in one run and not in the next
            similar = " or ".join(map(repr, called(name, _SUGGESTIONS)))
            progress.warning(
                "No frequent item is called %r.%s", name, similar and f" Did you mean {similar}?"
            )
        meant[name] = found or [name]
    return meant
