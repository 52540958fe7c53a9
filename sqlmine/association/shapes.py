"""Each `--shape` of source becomes one relation: a row per basket and item."""

from dataclasses import dataclass

from sqlmine.association.options import BasketOptions
from sqlmine.engines.base import Column, Kind
from sqlmine.errors import InputError, listed
from sqlmine.options import as_texts
from sqlmine.quoting import Name, Table, Text
from sqlmine.sources.base import Selection, Source
from sqlmine.steps import Run

_PRESENT = ("true", "t", "yes", "y", "x")
_ABSENT = ("false", "f", "no", "n", "", "?", "na", "n/a", "null")
_BASKET, _ITEMS = Name("basket"), Name("items")


@dataclass(frozen=True)
class BasketRows:
    """Columns basket_1 to basket_`keys`, and item. Items may repeat, and may be NULL."""

    table: Table
    keys: int = 1
    item_kind: Kind = Kind.TEXT


def basket_rows(run: Run, source: Source, options: BasketOptions) -> BasketRows:
    shape = options.shape or source.implied_shape
    keys = list(dict.fromkeys(source.column(name, "--basket") for name in as_texts(options.basket)))
    if shape in ("onehot", "attributes"):
        if options.item is not None:
            raise InputError(f"--item does not go with --shape {shape}, which takes items from every column")
        columns = [column for column in source.columns if column not in keys]
        if not columns:
            raise InputError(f"--basket leaves no column of {source.label} to take items from")
        if shape == "attributes" and not keys:
            source.require_header()
        selection = source.select(run, values=columns)
        return _onehot(run, selection) if shape == "onehot" else _attributes(run, selection, options.bins)
    item = None if options.item is None else source.column(str(options.item), "--item")
    lone = item or (source.columns[0] if len(source.columns) == 1 else None)
    if lone and lone.is_list and not keys:
        return _row_per_basket(run, source.select(run, [lone]))
    if shape == "baskets":
        raise InputError(
            "--shape baskets takes a text file, a workbook or a column of lists (--item), and no --basket"
        )
    return _long(run, source, _long_columns(run, source, keys, item))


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


def _long(run: Run, source: Source, columns: list[Column]) -> BasketRows:
    # A key that is typed already would be the same key as text, only slower.
    typed_keys = [column for column in columns[:-1] if column.kind is not Kind.TEXT]
    identifiers = [column for column in columns if column not in typed_keys]
    selection = source.select(run, identifiers, typed_keys)
    item = selection.fields[len(identifiers) - 1]
    keys = [field.alias for field in selection.fields if field is not item]
    return _unnested(run, selection.table, keys, item.alias, item.column)


def _row_per_basket(run: Run, selection: Selection) -> BasketRows:
    [items] = selection.fields
    return _unnested(run, _numbered(run, selection), [_BASKET], items.alias, items.column)


def _unnested(run: Run, table: Table, keys: list[Name], item: Name, column: Column) -> BasketRows:
    rows = run.view("baskets/long_rows", source=table, keys=keys, item=item, is_list=column.is_list)
    return BasketRows(rows, len(keys), column.kind)


def _numbered(run: Run, selection: Selection) -> Table:
    numbered = run.step("baskets/numbered_rows", source=selection.table)
    run.release(selection.table)
    return numbered


def _onehot(run: Run, selection: Selection) -> BasketRows:
    worded = [f for f in selection.fields if f.column.kind is not Kind.BOOLEAN and not f.column.is_numeric]
    if worded:
        words = [Text(word) for word in _PRESENT + _ABSENT]
        aliases = [field.alias for field in worded]
        strays = run.fetch_one("baskets/onehot_strays", source=selection.table, columns=aliases, words=words)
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
    baskets = run.step("baskets/onehot_baskets", source=selection.table, columns=columns, present=present)
    run.release(selection.table)
    return _unnested(run, baskets, [_BASKET], _ITEMS, Column("items", Kind.TEXT, is_list=True))


def _attributes(run: Run, selection: Selection, bins: int) -> BasketRows:
    records = _numbered(run, selection)
    columns = [
        {
            "alias": field.alias,
            "prefix": Text(f"{field.column.name}="),
            "bins": run.step(
                "baskets/bins",
                source=records,
                column=field.alias,
                is_float=field.column.kind is Kind.FLOAT,
                bins=bins,
            )
            if field.column.is_numeric
            else None,
        }
        for field in selection.fields
    ]
    return BasketRows(run.view("baskets/attribute_rows", records=records, columns=columns))
