"""`--label`, `--hierarchy` and `--within`: what is known of each item, from the source or from `--items`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.baskets.options import DetailOptions
from sqlmine.association.baskets.shapes import BasketRows
from sqlmine.core.errors import InputError, not_found
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.engines.base import Column
from sqlmine.sources.base import Source, folded
from sqlmine.steps import Run


@dataclass(frozen=True)
class Products:
    """Tables in the forms of association/baskets/products/described, association/baskets/products/details and association/baskets/products/lineage."""

    described: Table
    details: Table
    lineage: Table | None


def columns_in_source(source: Source, table: Source | None, options: DetailOptions) -> dict[str, Column]:
    """By role, the columns that the options name, but for those that the product table has."""
    in_table = {folded(name) for name in table.column_names} if table else set()
    in_source = {folded(name) for name in source.column_names}
    wanted = dict(options.row_columns)
    for role, (name, option) in options.item_columns.items():
        if table and folded(name) not in in_table | in_source:
            known = [*table.column_names, *source.column_names]
            problem = f"{option}: neither {table.label} nor {source.label} has a column {name!r}"
            raise not_found(problem, name, "Columns", known)
        if folded(name) not in in_table:
            wanted[role] = (name, option)
    columns = {role: source.column(name, option) for role, (name, option) in wanted.items()}
    for role, column in columns.items():
        if column.is_list:
            raise InputError(
                f"{wanted[role][1]} takes a column of single values, and {column.name!r} holds lists"
            )
    return columns


def read_product_table(run: Run, table: Source, rows: BasketRows, options: DetailOptions) -> Table:
    """Its facts, in the form of association/baskets/products/facts."""
    roles = {role: named for role, named in options.item_columns.items() if role not in rows.carried}
    if not roles:
        raise InputError(f"--items: {table.label} has none of the columns that the options name")
    key = options.items_key or next(
        (name for name in table.column_names if folded(name) == folded(rows.item_name or "item")), None
    )
    if key is None:
        raise not_found(
            f"name the column of items in {table.label} with --items-key", "", "Columns", table.column_names
        )
    columns = {"item": table.column(key, "--items-key")}
    columns |= {role: table.column(name, option) for role, (name, option) in roles.items()}
    selection = table.select(run, list(dict.fromkeys(columns.values())))
    aliases = {field.column.name: field.alias for field in selection.fields}
    with table.error_context():
        return run.step(
            "association/baskets/products/facts",
            rows=selection.table,
            columns=[(aliases[column.name], Name(role)) for role, column in columns.items()],
        )


def describe(
    run: Run, baskets: Baskets, rows: BasketRows, listed: Table | None, options: DetailOptions
) -> Products:
    roles = options.item_columns
    own = [Name(role) for role in ("item", *roles) if role == "item" or role in rows.carried]
    described = run.step(
        "association/baskets/products/described",
        facts=run.step(
            "association/baskets/products/facts", rows=baskets.rows, columns=[(role, role) for role in own]
        ),
        listed=listed,
        roles=[
            {"name": Name(role), "rival": Name(f"{role}_rival"), "is_listed": role not in rows.carried}
            for role in roles
        ],
        item_rule=baskets.item_rule,
    )
    _require_one_category(run, described, options)
    if listed:
        _note_unlisted(run, described)
    levels = [Text(name) for name in options.hierarchy]
    named = run.step(
        "association/baskets/products/paths", described=described, levels=levels, has_label="label" in roles
    )
    details = run.step("association/baskets/products/details", paths=named, levels=levels)
    if not levels:
        return Products(described, details, None)
    for (name,) in run.fetch("association/baskets/products/namesakes", details=details):
        raise InputError(
            f"{name!r} is an item and also the name of a category: rename the column of categories"
        )
    return Products(
        described, details, run.step("association/baskets/products/lineage", paths=named, levels=len(levels))
    )


def with_categories(baskets: Baskets, products: Products | None) -> Baskets:
    return replace(baskets, lineage=products.lineage) if products else baskets


def _require_one_category(run: Run, described: Table, options: DetailOptions) -> None:
    for role, (column, option) in options.item_columns.items():
        if role != "label":
            names = {"role": Name(role), "rival": Name(f"{role}_rival")}
            for item, one, other in run.fetch(
                "association/baskets/products/conflict", described=described, **names
            ):
                raise InputError(
                    f"{option} {column}: item {item!r} is in both {one!r} and {other!r}. "
                    "Give each item one category, in a product table (--items) if the source has several"
                )


def _note_unlisted(run: Run, described: Table) -> None:
    unlisted, example = run.fetch_one("association/baskets/products/unlisted", described=described)
    if unlisted == described.rows > 0:
        raise InputError(f"--items lists none of the items, such as {example!r}: check --items-key")
    if unlisted:
        run.notes.append(f"Items that --items does not list, such as {example!r}: {unlisted:,}.")


def as_codes(run: Run, details: Table | None, names: Sequence[str]) -> list[str]:
    """The items that people name, by their codes or else by their labels."""
    if not details or not names:
        return list(names)
    found = run.fetch(
        "association/baskets/products/named", details=details, names=[Text(name) for name in names]
    )
    codes = []
    for name in names:
        meant = [item for item, _ in found if item == name] or [
            item for item, label in found if label == name
        ]
        if len(meant) > 1:
            raise InputError(f"{name!r} is the label of several items: name one of {', '.join(meant)}")
        codes.append(meant[0] if meant else name)
    return codes
