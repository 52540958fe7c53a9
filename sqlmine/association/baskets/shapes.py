"""Each `--shape` of source becomes one relation: a row per basket and item."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlmine.association.baskets.attributes import attribute_rows
from sqlmine.association.baskets.onehot import onehot_rows
from sqlmine.association.baskets.options import DEFAULT_BINS, ShapeOptions
from sqlmine.association.baskets.rows import BASKET, ITEMS, BasketRows, choose, numbered, unnested
from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import InputError, flag, listed
from sqlmine.core.quoting import Name, Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Source, name_key
from sqlmine.steps import Run

_FLAGS = ("0", "1", "0.0", "1.0", "true", "false", "yes", "no")
# How Python and NumPy print a list, a set or a tuple, as a frame's column of them is written to a CSV file.
_PRINTED_LISTS = {
    "of_texts": r"""^[\[{(] *['"].*['"],? *[\]})]$""",
    "around_texts": r"""^[\[{(] *['"]|['"](\s*,\s*|\s+)['"]|['"],? *[\]})]$""",
    "of_numbers": r"^[\[{][-0-9.,\s]*[\]}]$",
    "around_numbers": r"[\[\]{},\s]+",
}


def basket_rows(
    run: Run,
    source: Source,
    options: ShapeOptions,
    carried: Mapping[str, Column] | None = None,
    *,
    bins: int = DEFAULT_BINS,
) -> BasketRows:
    """`carried` are further columns, by role. Those whose role begins with `factor` are read as numbers."""
    shape, carried = shape_of(source, options), dict(carried or {})
    if options.time is not None:
        carried["time"] = source.column(options.time, "--time")
    names = options.basket or options.default_key * (shape == "long")
    keys = list(dict.fromkeys(source.column(name, "--basket") for name in names))
    if options.present and shape != "onehot":
        raise InputError(f"--present needs --shape onehot.{suggestion(options, shape='onehot')}")
    if shape in ("onehot", "attributes"):
        for name in filter(options.has, ("item", "split")):
            raise InputError(
                f"{flag(name)} does not go with --shape {shape}, which takes items from every column"
            )
        columns = _other_columns(run, source, [*keys, *carried.values()])
        if shape == "onehot":
            return onehot_rows(run, source, columns, carried, options)
        if not keys:
            source.require_header()
        return attribute_rows(run, choose(run, source, options, columns, carried, typed=columns), bins)
    item = None if options.item is None else _item_column(run, source, options.item)
    lone = item or (source.columns[0] if len(source.columns) == 1 else None)
    if shape == "baskets" or (lone and not keys and (lone.is_list or options.split)):
        columns = [item] if item else _other_columns(run, source, [*keys, *carried.values()])
        rows = _row_per_basket(run, source, columns, carried, options)
    else:
        rows = _long_rows(run, source, keys, item, carried, options)
    return _split(run, rows, options.split) if options.split else replace(rows, has_whole_cells=True)


def shape_of(source: Source, options: ShapeOptions) -> str:
    return options.shape or source.implied_shape


def _other_columns(run: Run, source: Source, taken: Sequence[Column]) -> list[Column]:
    columns = source.without_index(run, [column for column in source.columns if column not in taken])
    if not columns:
        raise InputError(f"--basket leaves no column of {source.label} to take items from")
    return columns


def _item_column(run: Run, source: Source, wanted: str) -> Column:
    """A column, or else COL.FIELD."""
    names = set(map(name_key, source.column_names))
    parent, _, field = wanted.rpartition(".")
    if name_key(wanted) not in names and name_key(parent) in names:
        source.add_field(run, source.column(parent, "--item"), field, wanted)
    return source.column(wanted, "--item")


def _require_no_records(run: Run, source: Source, item: Column, options: ShapeOptions) -> None:
    if fields := source.record_fields(run, item):
        raise InputError(
            f"column {item.name!r} holds records, and an item is one of their fields: {listed(fields)}. "
            f"Name it as in --item {item.name}.{fields[0]}."
            + suggestion(options, item=f"{item.name}.{fields[0]}")
        )


def _row_per_basket(
    run: Run, source: Source, columns: Sequence[Column], carried: Mapping[str, Column], options: ShapeOptions
) -> BasketRows:
    if options.item is not None and not (columns[0].is_list or options.split):
        raise InputError(
            f"--shape baskets takes a column of lists, and {columns[0].name!r} holds single values: "
            "give --split if a cell holds several items, or --shape long if a row is one item of a basket"
        )
    if len(columns) == 1:
        _require_no_records(run, source, columns[0], options)
        chosen = numbered(run, choose(run, source, options, columns, carried))
        return unnested(run, chosen, [BASKET], chosen.fields[0])
    if lists := [column.name for column in columns if column.is_list]:
        raise InputError(f"name the column of lists with --item.{suggestion(options, item=lists[0])}")
    # pandas makes floats of an empty column.
    others = [column.name for column in columns if column.kind not in (Kind.TEXT, Kind.CATEGORY, Kind.FLOAT)]
    if others and any(column.kind in (Kind.TEXT, Kind.CATEGORY) for column in columns):
        raise InputError(
            f"--shape baskets takes every cell as an item, but {others[0]!r} holds no text as others do: "
            "leave it out with --basket, or use --shape long if a row is one item of a basket."
            + suggestion(options, basket=[*options.basket, *others])
        )
    chosen = choose(run, source, options, columns, carried)
    types = {(field.column.kind, field.column.type_name) for field in chosen.fields}
    baskets = run.step(
        "association/baskets/cell_rows",
        source=chosen.table,
        columns=[(field.alias, field.column.kind is Kind.FLOAT) for field in chosen.fields],
        as_text=len(types) > 1,
        carried=list(dict.fromkeys(alias for alias, _ in chosen.aliases())),
    )
    run.release(chosen.table)
    rows = unnested(run, replace(chosen, table=baskets), [BASKET], ITEMS)
    return rows if len(types) > 1 else replace(rows, item_kind=chosen.fields[0].column.kind)


def _long_rows(
    run: Run,
    source: Source,
    keys: list[Column],
    item: Column | None,
    carried: Mapping[str, Column],
    options: ShapeOptions,
) -> BasketRows:
    is_unnamed = not keys and not item
    *keys, item = _long_columns(run, source, keys, item, options)
    _require_no_records(run, source, item, options)
    # A key that is typed already would be the same key as text, only slower.
    typed = [key for key in keys if key.kind is not Kind.TEXT]
    chosen = choose(run, source, options, [*keys, item], carried, typed, keys)
    rows = unnested(run, chosen, [key.alias for key in chosen.fields[:-1]], chosen.fields[-1])
    if is_unnamed and options.shape is None and _has_only_flags(run, source, rows):
        raise InputError(
            f"column {item.name!r} of {source.label} holds only yes and no, as a column per item does: "
            "use --shape onehot, or name the columns with --basket and --item."
            + suggestion(options, shape="onehot")
        )
    key_names = [key.name for key in keys]
    return replace(rows, key_names=key_names, item_name=item.name, has_row_per_item=not item.is_list)


def _has_only_flags(run: Run, source: Source, rows: BasketRows) -> bool:
    def has_item(*except_among: str) -> bool:
        return bool(
            run.fetch(
                "association/baskets/any_item", rows=rows.table, except_among=[*map(Text, except_among)]
            )
        )

    with source.error_context():
        return not has_item(*_FLAGS) and has_item()


def _long_columns(
    run: Run, source: Source, keys: list[Column], item: Column | None, options: ShapeOptions
) -> list[Column]:
    """The key's columns, then the item's."""
    if item in keys:
        raise InputError("--basket and --item name the same column")
    if keys and item:
        return [*keys, item]
    time = None if options.time is None else source.column(options.time, "--time")
    columns = [column for column in source.columns if column != time or column in keys]
    columns = source.without_index(run, columns) if len(columns) == 3 else columns
    if len(columns) != 2 or len(keys) == 2 or not {*keys, *filter(None, [item])} <= set(columns):
        missing = " and ".join(["--basket COL"] * (not keys) + ["--item COL"] * (not item))
        likely = source.likely_shape()
        shapes = "a --shape other than long (baskets, onehot, attributes)"
        shape = f"--shape {likely}, which it looks like" if likely else shapes
        raise InputError(
            f"{source.label} needs {missing}, or {shape}. Columns: {listed(source.column_names)}"
            + (f".{suggestion(options, shape=likely)}" if likely and not item else "")
        )
    first, second = columns
    looks_reversed = (
        first.is_list or first.name.lower() in ("item", "items") or second.name.lower() == "basket"
    )
    if item == first or keys == [second] or (not keys and not item and looks_reversed):
        first, second = second, first
    if not keys and not item:
        source.require_header()
        run.notes.append(f"Took {first.name!r} as the basket and {second.name!r} as the item.")
    return [first, second]


def _split(run: Run, rows: BasketRows, separator: str) -> BasketRows:
    table = run.step(
        "association/baskets/split_items",
        rows=rows.table,
        columns=[Name(column.name) for column in run.engine.columns(rows.table) if column.name != "item"],
        separator=Text(separator),
        lists={name: Text(pattern) for name, pattern in _PRINTED_LISTS.items()}
        if separator.strip() == ","
        else None,
    )
    return replace(rows, table=table, item_kind=Kind.TEXT, has_row_per_item=False)
