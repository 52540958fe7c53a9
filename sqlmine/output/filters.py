"""The filters of a selection, as a subquery."""

import re
from collections.abc import Mapping, Sequence

from sqlmine.core.errors import InputError, flag, listed, not_found
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Engine
from sqlmine.output.selection import Selection
from sqlmine.steps import progress
from sqlmine.store.publish import Destination

_ITEM_COLUMN = r"antecedent|consequent|items|conditions|item(_\d+)?|label"
_SIDES = ("antecedent", "consequent")
_SUGGESTIONS = 3


def matching_rows(
    engine: Engine,
    destination: Destination,
    tables: Mapping[str, str],
    part: str,
    columns: Sequence[Column],
    selection: Selection,
) -> Sql | Table:
    if not selection.filters:
        return destination.table(part)
    minimums = selection.minimums()
    holders = [column for column in columns if re.fullmatch(_ITEM_COLUMN, column.name)]
    possible = {"where", *["containing"] * bool(holders)}
    possible |= {f"min_{c.name}" if c.is_numeric and c.name != "segment" else c.name for c in columns}
    for option in selection.filters:
        if option not in possible:
            raise InputError(
                f"{flag(option)} does not apply to {tables[part]}, whose columns are "
                f"{listed([column.name for column in columns])}"
            )
    if selection.segment and "segments" in tables:
        _require_mined(engine, destination.table("segments"), selection.segment)
    names = [*selection.containing, *selection.antecedent, *selection.consequent]
    meant = _items_meant(engine, destination, tables, names) if names else {}
    select = render(
        engine.dialect,
        "output/matching",
        table=destination.table(part),
        holders=[(Name(column.name), column.is_list) for column in holders],
        containing=[list(map(Text, meant[name])) for name in selection.containing],
        sides=[
            (Name(side), [Text(item) for item in sorted({item for name in given for item in meant[name]})])
            for side in _SIDES
            if (given := getattr(selection, side))
        ],
        segments=list(map(Text, selection.segment)),
        minimums=[(Name(column), Text(repr(float(least)))) for column, least in minimums.items()],
        condition=None if selection.where is None else engine.condition(selection.where),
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


def _items_meant(
    engine: Engine, destination: Destination, tables: Mapping[str, str], names: Sequence[str]
) -> dict[str, list[str]]:
    """A name means the item that is spelled so, and any that has it as its label."""
    if "item_details" in tables:
        known = {"table": destination.table("item_details"), "item": Name("item"), "label": Name("label")}
    elif "l1" in tables:
        known = {"table": destination.table("l1"), "item": Name("item_1"), "label": Name("item_1")}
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
