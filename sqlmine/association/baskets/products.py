"""What is known of each item, such as its label and its categories, from the source or from `--items`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.baskets.options import ProductOptions
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.core.errors import InputError, not_found
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Source, name_key
from sqlmine.sources.choose import choose_source, names_a_table
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run


@dataclass(frozen=True)
class Products:
    """Each table is in the form of the template of its name in association/baskets/products."""

    properties: Table
    details: Table
    taxonomy: Table | None
    has_labels: bool

    @property
    def labels(self) -> Table | None:
        return self.details if self.has_labels else None


# What describes the items of a source that lists their names itself.
OWN_LABELS = ProductOptions(label="label")


def choose_product_source(given: object, options: SourceOptions) -> Source:
    """What --items names. A table is looked for beside the source's."""
    return choose_source(given, SourceOptions(source_db=options.source_db if names_a_table(given) else None))


def columns_in_source(source: Source, table: Source | None, options: ProductOptions) -> dict[str, Column]:
    """By role, the columns that the options name, but for those that the product table has."""
    in_table = {name_key(name) for name in table.column_names} if table else set()
    in_source = {name_key(name) for name in source.column_names}
    wanted = dict(options.row_columns)
    for role, (name, option) in options.item_columns.items():
        if table and name_key(name) not in in_table | in_source:
            known = [*table.column_names, *source.column_names]
            problem = f"{option}: neither {table.label} nor {source.label} has a column {name!r}"
            raise not_found(problem, name, "Columns", known)
        if name_key(name) not in in_table:
            wanted[role] = (name, option)
    columns = {role: source.column(name, option) for role, (name, option) in wanted.items()}
    for role, column in columns.items():
        if column.is_list:
            raise InputError(
                f"{wanted[role][1]} takes a column of single values, and {column.name!r} holds lists"
            )
    return columns


def require_row_per_item(rows: BasketRows, options: ProductOptions) -> None:
    """Only a segment and a customer can describe a row that is a whole basket."""
    for role, (_, option) in (options.row_columns | options.item_columns).items():
        if role in rows.carried and role not in ("segment", "customer") and not rows.has_row_per_item:
            advice = "" if option == "--value" else ", or a product table (--items) with that column"
            raise InputError(f"{option} needs a source with a row per basket and item{advice}")


def read_product_table(run: Run, table: Source, rows: BasketRows, options: ProductOptions) -> Table:
    """Its rows, in the form of association/baskets/products/value_counts."""
    roles = {role: column for role, column in options.item_columns.items() if role not in rows.carried}
    if not roles:
        raise InputError(f"--items: {table.label} has none of the columns that the options name")
    key = options.items_key or next(
        (name for name in table.column_names if name_key(name) == name_key(rows.item_name or "item")), None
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
            "association/baskets/products/value_counts",
            rows=selection.table,
            columns=[(aliases[column.name], Name(role)) for role, column in columns.items()],
        )


def read_item_labels(run: Run, source: Source) -> Table | None:
    """The names that a source lists for its items, as a product table for OWN_LABELS."""
    labels = source.item_labels(run)
    if labels is None:
        return None
    return run.step(
        "association/baskets/products/value_counts",
        rows=labels.table,
        columns=[(field.alias, Name(field.column.name)) for field in labels.fields],
    )


def _properties(
    run: Run, baskets: Baskets, rows: BasketRows, product_table: Table | None, options: ProductOptions
) -> Table:
    roles = options.item_columns
    own = [Name(role) for role in ("item", *roles) if role == "item" or role in rows.carried]
    properties = run.step(
        "association/baskets/products/properties",
        value_counts=run.step(
            "association/baskets/products/value_counts",
            rows=baskets.rows,
            columns=[(role, role) for role in own],
        ),
        product_table=product_table,
        roles=[
            {
                "name": Name(role),
                "runner_up": Name(f"{role}_runner_up"),
                "is_listed": role not in rows.carried,
            }
            for role in roles
        ],
        item_rule=baskets.item_rule,
    )
    _require_one_category(run, properties, options)
    if product_table and options.items is not None:
        _note_unlisted(run, properties)
    return properties


def at_level(
    run: Run, baskets: Baskets, rows: BasketRows, product_table: Table | None, options: ProductOptions
) -> tuple[Baskets, BasketRows]:
    """With each item's value of --level in its place. The rows then carry all that describes it."""
    properties = _properties(run, baskets, rows, product_table, options)
    [unplaced] = run.fetch_one("association/baskets/products/without_level", properties=properties)
    if unplaced:
        run.notes.append(f"Items left out for having no {options.level}: {unplaced:,}.")
    roles = options.item_columns
    view = run.view(
        "association/baskets/products/at_level",
        rows=baskets.rows,
        properties=properties,
        keys=rows.whole_keys,
        carried=[Name(role) for role in rows.carried if role not in roles],
        roles=list(map(Name, roles)),
    )
    carried = {**rows.carried, **{role: Column(name, Kind.TEXT) for role, (name, _) in roles.items()}}
    item_rule = baskets.item_rule | {"is_text": True, "is_float": False}
    return replace(baskets, rows=view, item_rule=item_rule), replace(rows, table=view, carried=carried)


def describe(
    run: Run, baskets: Baskets, rows: BasketRows, product_table: Table | None, options: ProductOptions
) -> Products:
    roles, properties = options.item_columns, _properties(run, baskets, rows, product_table, options)
    levels = [Text(name) for name in options.taxonomy_columns]
    paths = run.step(
        "association/baskets/products/paths", properties=properties, levels=levels, has_label="label" in roles
    )
    details = run.step("association/baskets/products/details", paths=paths, levels=levels)
    if not levels:
        return Products(properties, details, None, "label" in roles)
    for (name,) in run.fetch("association/baskets/products/name_clash", details=details):
        raise InputError(
            f"{name!r} is an item and also the name of a category: rename the column of categories"
        )
    return Products(
        properties,
        details,
        run.step("association/baskets/products/taxonomy", paths=paths, levels=len(levels)),
        "label" in roles,
    )


def with_categories(baskets: Baskets, products: Products | None) -> Baskets:
    return replace(baskets, taxonomy=products.taxonomy) if products else baskets


def _require_one_category(run: Run, properties: Table, options: ProductOptions) -> None:
    for role, (column, option) in options.item_columns.items():
        if role not in ("label", "across"):  # these take the most frequent value
            names = {"role": Name(role), "runner_up": Name(f"{role}_runner_up")}
            for item, one, other in run.fetch(
                "association/baskets/products/conflict", properties=properties, **names
            ):
                raise InputError(
                    f"{option} {column}: item {item!r} is in both {one!r} and {other!r}. "
                    "Give each item one category, in a product table (--items) if the source has several"
                )


def _note_unlisted(run: Run, properties: Table) -> None:
    unlisted, example = run.fetch_one("association/baskets/products/unlisted", properties=properties)
    if unlisted == properties.rows > 0:
        raise InputError(f"--items lists none of the items, such as {example!r}: check --items-key")
    if unlisted:
        run.notes.append(f"Items that --items does not list, such as {example!r}: {unlisted:,}.")


def as_codes(run: Run, details: Table | None, names: Sequence[str]) -> list[str]:
    """The items that people name, by their codes or else by their labels."""
    if not details or not names:
        return list(names)
    found = run.fetch(
        "association/baskets/products/lookup", details=details, names=[Text(name) for name in names]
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
