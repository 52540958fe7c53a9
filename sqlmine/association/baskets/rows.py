"""The relation that every shape of source becomes: a row per basket and item."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.association.baskets.window import TimeFilter, Window
from sqlmine.association.baskets.window_options import WindowOptions
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Field, Matrix, Source
from sqlmine.steps import Run

# The columns that association/baskets/numbered_rows and the templates like it add.
BASKET = Name("basket")
ITEMS = Field(Column("items", Kind.TEXT, is_list=True), Name("items"))


@dataclass(frozen=True)
class BasketRows:
    """Columns basket_1 to basket_`keys`, item, and a column for each role in `carried`.

    Items may repeat, and may be NULL. `key_names` are the source's, if it has a key.
    """

    table: Table
    keys: int = 1
    item_kind: Kind = Kind.TEXT
    carried: Mapping[str, Column] = dataclasses.field(default_factory=dict)
    key_names: Sequence[str] = ()
    item_name: str | None = None
    has_row_per_item: bool = False
    # Each item is a cell as the source has it, which might be a whole basket that was not split.
    has_whole_cells: bool = False
    # With --shape attributes, the ranges of each numeric column.
    bins: dict[str, list[str]] | None = None
    # With --time. The role `time` is then each row's own, in UTC.
    window: Window | None = None

    @property
    def whole_keys(self) -> int:
        """The segment is a further column of the key, since each shop may number its own receipts."""
        return self.keys + ("segment" in self.carried)

    @property
    def factors(self) -> dict[str, Column]:
        """By role, the columns of --value."""
        return {role: column for role, column in self.carried.items() if role.startswith("factor")}


@dataclass(frozen=True)
class Chosen:
    """A selection: the fields that a shape is made of, and those that come along, by role."""

    table: Table
    fields: list[Field]
    carried: Mapping[str, Field]
    window: Window | None = None

    def aliases(self, keys: int = 1) -> list[tuple[Name, Name]]:
        roles = [(chosen.alias, Name(role)) for role, chosen in self.carried.items()]
        return roles + [
            (alias, Name(f"basket_{keys + 1}")) for alias, role in roles if role.text == "segment"
        ]

    def as_rows(self, table: Table, **fields: Any) -> BasketRows:
        carried = {role: field.column for role, field in self.carried.items()}
        return BasketRows(table, carried=carried, window=self.window, **fields)


def choose(
    run: Run,
    source: Source,
    options: WindowOptions,
    columns: Sequence[Column],
    carried: Mapping[str, Column],
    typed: Sequence[Column] = (),
    keys: Sequence[Column] = (),
) -> Chosen:
    """`keys` are those of `columns` that identify a basket, if one has several rows."""
    times = TimeFilter(run, source, options, carried["time"], keys) if "time" in carried else None
    identifiers, values = _by_use(source, columns, carried, typed)
    selection = source.select(run, identifiers, values)
    fields = dict(zip([*identifiers, *values], selection.fields, strict=True))
    chosen = Chosen(
        selection.table, [fields[c] for c in columns], {role: fields[c] for role, c in carried.items()}
    )
    return _in_window(chosen, times, [fields[key].alias for key in keys])


def choose_cells(
    run: Run, source: Source, options: WindowOptions, matrix: Matrix, carried: Mapping[str, Column]
) -> Chosen | None:
    """Its fields are the last three of `Source.select_cells`."""
    identifiers, values = _by_use(source, [], carried, [])
    selection = source.select_cells(run, matrix, identifiers, values)
    if selection is None:
        return None
    fields = dict(zip([*identifiers, *values], selection.fields[:-3], strict=True))
    chosen = Chosen(selection.table, selection.fields[-3:], {role: fields[c] for role, c in carried.items()})
    times = TimeFilter(run, source, options, carried["time"], []) if "time" in carried else None
    return _in_window(chosen, times, [], row_id=chosen.fields[0].alias)


def _in_window(
    chosen: Chosen, times: TimeFilter | None, keys: Sequence[Name], row_id: Name | None = None
) -> Chosen:
    if times is None:
        return chosen
    segment = chosen.carried["segment"].alias if "segment" in chosen.carried else None
    table, time, window = times.applied(chosen.table, chosen.carried["time"], keys, segment, row_id)
    return Chosen(table, chosen.fields, {**chosen.carried, "time": time}, window)


def _by_use(
    source: Source, columns: Sequence[Column], carried: Mapping[str, Column], typed: Sequence[Column]
) -> tuple[list[Column], list[Column]]:
    """The identifiers, and the values."""
    source.labels = [column for column in carried.values() if column not in columns]
    is_typed = {
        column: role.startswith("factor") or column.kind not in (Kind.TEXT, Kind.CATEGORY)
        for role, column in carried.items()
    }
    is_typed |= dict.fromkeys(columns, False) | dict.fromkeys(typed, True)
    if "time" in carried:
        is_typed[carried["time"]] = True
    return [c for c in is_typed if not is_typed[c]], [c for c in is_typed if is_typed[c]]


def unnested(run: Run, chosen: Chosen, keys: list[Name], item: Field) -> BasketRows:
    rows = run.view(
        "association/baskets/long_rows",
        source=chosen.table,
        keys=keys,
        item=item.alias,
        is_list=item.column.is_list,
        carried=chosen.aliases(len(keys)),
    )
    return chosen.as_rows(rows, keys=len(keys), item_kind=item.column.kind)


def numbered(run: Run, chosen: Chosen) -> Chosen:
    table = run.step("association/baskets/numbered_rows", source=chosen.table)
    run.release(chosen.table)
    return replace(chosen, table=table)
