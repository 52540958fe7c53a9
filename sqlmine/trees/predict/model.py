"""What Python needs to know of a tree in order to write the SQL that applies it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.core.quoting import Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.trees.attribute_types import AttributeType
from sqlmine.trees.attributes import Attribute
from sqlmine.trees.c45 import C45
from sqlmine.trees.kinds import TreeFigures


@dataclass(frozen=True)
class Model:
    """A table in the form of NAME_tree, and the attributes that it tests at each depth.

    Only a tree that sends a missing value down every branch has `distributions`.
    """

    tree: Table
    distributions: Table | Sql | None
    depths: list[list[Attribute]]
    branches: int
    missing: Sequence[str] = ()

    @property
    def attributes(self) -> list[Attribute]:
        return list(dict.fromkeys(attribute for depth in self.depths for attribute in depth))

    @property
    def column_types(self) -> dict[str, AttributeType]:
        """The columns that it tests, each with the type that it is read as."""
        types: dict[str, AttributeType] = {}
        for attribute in self.attributes:
            for name in attribute.columns:
                # A comparison may read its columns more loosely than their own tests do.
                if attribute.other is None or name not in types:
                    types[name] = attribute.type
        return types


def load_model(
    engine: Engine,
    tree: Table,
    attributes: Table,
    distributions: Table | Sql | None,
    *,
    has_dates_as_text: bool = False,
) -> Model:
    """With `has_dates_as_text`, only its values tell that an attribute was a date."""
    select = render(engine.dialect, "trees/predict/tested_attributes", tree=tree, attributes=attributes)
    rows = engine.fetch(select)
    not_dates = {row[3] for row in rows if not row[2]}
    depths: dict[int, list[Attribute]] = {}
    for depth, _, _, *described in rows:
        attribute = Attribute(*described)
        if has_dates_as_text and attribute.type == "text" and attribute.id not in not_dates:
            attribute = replace(attribute, type="timestamp")
        depths.setdefault(depth, []).append(attribute)
    return Model(tree, distributions if rows else None, list(depths.values()), sum(row[1] for row in rows))


def load_stored_model(engine: Engine, tables: Mapping[str, Table], figures: TreeFigures) -> Model:
    """A tree of format 1 has no distributions and no `spellings` in its summary, and has dates as text."""
    distributions: Table | Sql | None = tables.get("distributions")
    if figures.algorithm == C45.name and distributions is None:
        distributions = majorities(engine, tables["tree"])
    is_format_1 = figures.spellings is None
    model = load_model(
        engine, tables["tree"], tables["attributes"], distributions, has_dates_as_text=is_format_1
    )
    return replace(model, missing=figures.missing)


def majorities(engine: Engine, tree: Table) -> Sql:
    """Distributions that have only each node's majority class."""
    return subquery(engine, "trees/predict/majorities", tree=tree)


def subquery(engine: Engine, template: str, /, **values: object) -> Sql:
    """As `Run.subquery`, for an export, which has no run."""
    return Sql(f"(\n{render(engine.dialect, template, **values).text}\n)")
