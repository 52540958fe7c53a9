"""Each `--shape` of source becomes one relation: a row per basket and item."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.association.baskets.options import DEFAULT_BINS, ShapeOptions
from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Field, Source
from sqlmine.steps import Run

_PRESENT = ("true", "t", "yes", "y", "x")
_ABSENT = ("false", "f", "no", "n", "", "?", "na", "n/a", "null")
_BASKET = Name("basket")
_ITEMS = Field(Column("items", Kind.TEXT, is_list=True), Name("items"))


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
    # With --shape attributes, the ranges of each numeric column.
    bins: dict[str, list[str]] | None = None

    @property
    def whole_keys(self) -> int:
        """The segment is a further column of the key, since each shop may number its own receipts."""
        return self.keys + ("segment" in self.carried)

    @property
    def factors(self) -> dict[str, Column]:
        """By role, the columns of --value."""
        return {role: column for role, column in self.carried.items() if role.startswith("factor")}


@dataclass(frozen=True)
class _Chosen:
    """A selection: the fields that a shape is made of, and those that come along, by role."""

    table: Table
    fields: list[Field]
    carried: Mapping[str, Field]

    def aliases(self, keys: int = 1) -> list[tuple[Name, Name]]:
        roles = [(chosen.alias, Name(role)) for role, chosen in self.carried.items()]
        return roles + [
            (alias, Name(f"basket_{keys + 1}")) for alias, role in roles if role.text == "segment"
        ]

    def as_rows(self, table: Table, **fields: Any) -> BasketRows:
        return BasketRows(table, carried={role: f.column for role, f in self.carried.items()}, **fields)


def basket_rows(
    run: Run,
    source: Source,
    options: ShapeOptions,
    carried: Mapping[str, Column] | None = None,
    *,
    bins: int = DEFAULT_BINS,
) -> BasketRows:
    """`carried` are further columns, by role. Those whose role begins with `factor` are read as numbers."""
    shape, carried = options.shape or source.implied_shape, carried or {}
    keys = list(dict.fromkeys(source.column(name, "--basket") for name in options.basket))
    if shape in ("onehot", "attributes"):
        if options.item is not None:
            raise InputError(f"--item does not go with --shape {shape}, which takes items from every column")
        columns = [column for column in source.columns if column not in (*keys, *carried.values())]
        if not columns:
            raise InputError(f"--basket leaves no column of {source.label} to take items from")
        if shape == "attributes" and not keys:
            source.require_header()
        chosen = _choose(run, source, columns, carried, typed=columns)
        if shape == "onehot":
            return _onehot(run, chosen)
        return _attributes(run, chosen, bins)
    item = None if options.item is None else source.column(options.item, "--item")
    lone = item or (source.columns[0] if len(source.columns) == 1 else None)
    if lone and lone.is_list and not keys:
        chosen = _numbered(run, _choose(run, source, [lone], carried))
        return _unnested(run, chosen, [_BASKET], chosen.fields[0])
    if shape == "baskets":
        raise InputError(
            "--shape baskets takes a text file, a workbook or a column of lists (--item), and no --basket"
        )
    *keys, item = _long_columns(run, source, keys, item)
    # A key that is typed already would be the same key as text, only slower.
    chosen = _choose(run, source, [*keys, item], carried, [key for key in keys if key.kind is not Kind.TEXT])
    rows = _unnested(run, chosen, [key.alias for key in chosen.fields[:-1]], chosen.fields[-1])
    key_names = [key.name for key in keys]
    return replace(rows, key_names=key_names, item_name=item.name, has_row_per_item=not item.is_list)


def _choose(
    run: Run,
    source: Source,
    columns: Sequence[Column],
    carried: Mapping[str, Column],
    typed: Sequence[Column] = (),
) -> _Chosen:
    source.labels = [column for column in carried.values() if column not in columns]
    is_typed = {
        column: role.startswith("factor") or column.kind not in (Kind.TEXT, Kind.CATEGORY)
        for role, column in carried.items()
    } | {column: column in typed for column in columns}
    identifiers, values = ([c for c in is_typed if is_typed[c] is wanted] for wanted in (False, True))
    selection = source.select(run, identifiers, values)
    fields = dict(zip([*identifiers, *values], selection.fields, strict=True))
    return _Chosen(
        selection.table, [fields[c] for c in columns], {role: fields[c] for role, c in carried.items()}
    )


def _long_columns(run: Run, source: Source, keys: list[Column], item: Column | None) -> list[Column]:
    """The key's columns, then the item's."""
    if item in keys:
        raise InputError("--basket and --item name the same column")
    if keys and item:
        return [*keys, item]
    if len(source.columns) != 2 or len(keys) == 2:
        missing = " and ".join(["--basket COL"] * (not keys) + ["--item COL"] * (not item))
        likely = source.likely_shape()
        shapes = "a --shape other than long (baskets, onehot, attributes)"
        shape = f"--shape {likely}, which it looks like" if likely else shapes
        raise InputError(
            f"{source.label} needs {missing}, or {shape}. Columns: {listed(source.column_names)}"
        )
    first, second = source.columns
    looks_reversed = first.is_list or first.name.lower() == "item" or second.name.lower() == "basket"
    if item == first or keys == [second] or (not keys and not item and looks_reversed):
        first, second = second, first
    if not keys and not item:
        source.require_header()
        run.notes.append(f"Took {first.name!r} as the basket and {second.name!r} as the item.")
    return [first, second]


def _unnested(run: Run, chosen: _Chosen, keys: list[Name], item: Field) -> BasketRows:
    rows = run.view(
        "association/baskets/long_rows",
        source=chosen.table,
        keys=keys,
        item=item.alias,
        is_list=item.column.is_list,
        carried=chosen.aliases(len(keys)),
    )
    return chosen.as_rows(rows, keys=len(keys), item_kind=item.column.kind)


def _numbered(run: Run, chosen: _Chosen) -> _Chosen:
    numbered = run.step("association/baskets/numbered_rows", source=chosen.table)
    run.release(chosen.table)
    return replace(chosen, table=numbered)


def _onehot(run: Run, selection: _Chosen) -> BasketRows:
    worded = [f for f in selection.fields if f.column.kind is not Kind.BOOLEAN and not f.column.is_numeric]
    if worded:
        words = [Text(word) for word in _PRESENT + _ABSENT]
        aliases = [field.alias for field in worded]
        strays = run.fetch_one(
            "association/baskets/onehot_strays", source=selection.table, columns=aliases, words=words
        )
        for field, stray in zip(worded, strays, strict=True):
            if stray is not None:
                raise InputError(
                    f"column {field.column.name!r} holds {stray!r}, which is not yes, no or a quantity: "
                    "name an id column with --basket, or use --shape attributes, "
                    "or --shape long if a row is one item of a basket"
                )
    columns = [
        {
            "alias": field.alias,
            "name": Text(field.column.name),
            "is_boolean": field.column.kind is Kind.BOOLEAN,
            "is_numeric": field.column.is_numeric,
            "is_float": field.column.kind is Kind.FLOAT,
        }
        for field in selection.fields
    ]
    present = [Text(word) for word in _PRESENT]
    carried = list(dict.fromkeys(alias for alias, _ in selection.aliases()))
    baskets = run.step(
        "association/baskets/onehot_baskets",
        source=selection.table,
        columns=columns,
        present=present,
        carried=carried,
    )
    run.release(selection.table)
    return _unnested(run, replace(selection, table=baskets), [_BASKET], _ITEMS)


def _attributes(run: Run, selection: _Chosen, bin_count: int) -> BasketRows:
    records = _numbered(run, selection).table
    bins = {
        field: run.step(
            "association/baskets/bins",
            source=records,
            column=field.alias,
            is_float=field.column.kind is Kind.FLOAT,
            bins=bin_count,
        )
        for field in selection.fields
        if field.column.is_numeric
    }
    columns = [
        {"alias": field.alias, "prefix": Text(f"{field.column.name}="), "bins": bins.get(field)}
        for field in selection.fields
    ]
    labels = sorted(run.fetch("association/baskets/bin_labels", bins=list(bins.values()))) if bins else []
    return selection.as_rows(
        run.view(
            "association/baskets/attribute_rows",
            records=records,
            columns=columns,
            carried=selection.aliases(),
        ),
        bins={
            field.column.name: [label for position, label in labels if position == number]
            for number, field in enumerate(bins)
        },
    )
