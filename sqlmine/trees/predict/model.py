"""What Python needs to know of a tree in order to write the SQL that applies it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.trees.attribute_types import AttributeType
from sqlmine.trees.attributes import Attribute
from sqlmine.trees.c45 import C45
from sqlmine.trees.kinds import TreeFigures

# The parts of a result that predicting needs.
MODEL_PARTS = ("tree", "attributes", "distributions")


@dataclass(frozen=True)
class Model:
    """A table in the form of NAME_tree, and the attributes that it tests at each depth.

    A tree of format 1 has only its majorities as `distributions`.
    """

    tree: Table
    distributions: Table | Sql
    depths: list[list[Attribute]]
    branches: int
    distributes_missing: bool
    has_scores: bool
    missing: Sequence[str] = ()
    # By class_id, the column that is to hold that class's probability.
    probabilities: Mapping[int, str] = field(default_factory=dict)

    @property
    def outputs(self) -> dict[str, str]:
        """The columns that it adds to a row, by the names that they have inside the templates."""
        names = ["prediction", "probability", *["score"] * self.has_scores]
        by_class = {f"probability_{number}": name for number, name in self.probabilities.items()}
        return {name: name for name in names} | by_class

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
    distributions: Table | Sql,
    *,
    distributes_missing: bool,
    has_scores: bool,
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
    branches = sum(row[1] for row in rows)
    return Model(
        tree, distributions, list(depths.values()), branches, distributes_missing and bool(rows), has_scores
    )


def load_stored_model(engine: Engine, tables: Mapping[str, Table], figures: TreeFigures) -> Model:
    """A tree of format 1 has no distributions and no `spellings` in its summary, and has dates as text."""
    model = load_model(
        engine,
        tables["tree"],
        tables["attributes"],
        tables.get("distributions") or majorities(engine, tables["tree"]),
        distributes_missing=figures.algorithm == C45.name,
        has_scores=figures.positive is not None,
        has_dates_as_text=figures.spellings is None,
    )
    return replace(model, missing=figures.missing)


def with_probabilities(engine: Engine, model: Model, name: str) -> Model:
    """For --probabilities."""
    if not isinstance(model.distributions, Table):
        raise InputError(f"--probabilities: {name} knows only each node's majority. Learn it again")
    classes = engine.fetch(render(engine.dialect, "trees/predict/classes", distributions=model.distributions))
    columns = {class_id: f"probability_{label}" for class_id, label in classes}
    [(_, namesakes)] = Counter(column.lower() for column in columns.values()).most_common(1)
    if namesakes > 1:
        raise InputError(f"--probabilities: {name} has classes that differ only in case, and columns cannot")
    return replace(model, probabilities=columns)


def majorities(engine: Engine, tree: Table) -> Sql:
    """Distributions that have only each node's majority class."""
    return subquery(engine, "trees/predict/majorities", tree=tree)


def subquery(engine: Engine, template: str, /, **values: object) -> Sql:
    """As `Run.subquery`, for an export, which has no run."""
    return Sql(f"(\n{render(engine.dialect, template, **values).text}\n)")
