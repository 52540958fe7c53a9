"""Sending rows down a tree. Evaluation, `predict` and the exported query share it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Engine
from sqlmine.steps import Run
from sqlmine.trees.attributes import Attribute
from sqlmine.trees.kinds import TreeFigures
from sqlmine.trees.reading import Reading, cell, is_single, kind_of, reading_on

# The names that trees/predict/_walk.sql gives its columns.
_WALKS_OWN = re.compile(
    r"(?i)(attribute|class|node)_id|class|exact|number|place|prediction|probability|weight|(read|input)_\d+"
)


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


@dataclass(frozen=True)
class Input:
    """Where a tested column is. Its type is not known if the table is yet to be made."""

    name: Name | Sql
    column: Column | None


def load_model(
    engine: Engine,
    tree: Table,
    attributes: Table,
    distributions: Table | Sql | None,
    *,
    has_dates_as_text: bool = False,
) -> Model:
    """With `has_dates_as_text`, only its values tell that an attribute was a date."""
    rows = engine.fetch(render(engine.dialect, "trees/predict/tests", tree=tree, attributes=attributes))
    not_dates = {row[3] for row in rows if not row[2]}
    depths: dict[int, list[Attribute]] = {}
    for depth, _, _, *described in rows:
        attribute = Attribute(*described)
        if has_dates_as_text and attribute.reading == "text" and attribute.id not in not_dates:
            attribute = replace(attribute, reading="timestamp")
        depths.setdefault(depth, []).append(attribute)
    return Model(tree, distributions if rows else None, list(depths.values()), sum(row[1] for row in rows))


def load_stored_model(engine: Engine, tables: Mapping[str, Table], figures: TreeFigures) -> Model:
    """A tree of format 1 has neither distributions nor spellings, and reads dates as text."""
    distributions: Table | Sql | None = tables.get("distributions")
    if figures.algorithm == "c45" and distributions is None:
        distributions = majorities(engine, tables["tree"])
    is_old = figures.spellings is None
    model = load_model(engine, tables["tree"], tables["attributes"], distributions, has_dates_as_text=is_old)
    return replace(model, missing=figures.missing)


def majorities(engine: Engine, tree: Table) -> Sql:
    return Sql(f"(\n{render(engine.dialect, 'trees/predict/majorities', tree=tree).text}\n)")


class Walk:
    """A tree, matched with the columns of one table."""

    def __init__(self, model: Model, inputs: Mapping[str, Input]) -> None:
        self._model = model
        self._inputs = inputs
        self._readings = {attribute: self._reading(attribute) for attribute in model.attributes}

    def _reading(self, attribute: Attribute) -> Reading:
        readings = {reading_on(self._inputs[name].column, attribute.reading) for name in attribute.columns}
        if len(readings) == 1:
            return readings.pop()
        return "number" if readings == {"number", "decimal"} else attribute.reading

    def branches(self) -> dict[str, object]:
        """What trees/predict/branches takes."""
        own = {a: reading for a, reading in self._readings.items() if a.other is None}
        readings = []
        for reading, is_number in dict.fromkeys((r, a.reading == "number") for a, r in own.items()):
            ids = [a.id for a, r in own.items() if (r, a.reading == "number") == (reading, is_number)]
            # A double that the tree wrote needs no guard, and is read to its last digit.
            value = cell(Name("value"), reading) | {"is_stored_as_number": is_number}
            readings.append((value, kind_of(reading), ids))
        return {
            "tree": self._model.tree,
            "readings": readings,
            "singles": [a.id for a in own if is_single(self._inputs[a.column].column)],
            "by_value": [a.id for a in own if a.test == "value"],
        }

    def described(self, *, by_name: bool = False) -> dict[str, object]:
        """What the phrases of trees/predict/_walk.sql take. `by_name` calls cells after their columns."""
        cells = list(dict.fromkeys((name, r) for a, r in self._readings.items() for name in a.columns))
        taken = Counter(name.lower() for name, _ in cells)
        aliases = {
            (name, reading): Name(name if by_name and _is_free(name, taken) else f"read_{number}")
            for number, (name, reading) in enumerate(cells, 1)
        }
        return {
            "cells": [
                (
                    alias,
                    cell(self._inputs[name].name, reading, self._model.missing, self._inputs[name].column),
                )
                for (name, reading), alias in aliases.items()
            ],
            "tests": {
                a.id: {
                    "cell": aliases[a.column, reading],
                    "kind": kind_of(reading),
                    "is_threshold": a.test == "threshold",
                    "operator": None if a.other is None else Sql(a.test),
                    "other": None if a.other is None else aliases[a.other, reading],
                }
                for a, reading in self._readings.items()
            },
            "depths": [[attribute.id for attribute in depth] for depth in self._model.depths],
            # More than the code of any branch.
            "codes": self._model.branches + 3,
        }


def _is_free(name: str, taken: Counter[str]) -> bool:
    """No other cell has this name, and no column of the walk."""
    return taken[name.lower()] == 1 and not _WALKS_OWN.fullmatch(name)


def predictions(
    run: Run,
    model: Model,
    source: Table,
    inputs: Mapping[str, Input],
    kept: Sequence[tuple[Name, Name]],
    *,
    may_change: bool = False,
    keep_order: bool = False,
) -> Sql:
    """`may_change` says that others can write to `source` before the SELECT is run."""
    walk = Walk(model, inputs)
    plan = walk.described()
    is_weighted = model.distributions is not None and (
        may_change or bool(run.fetch("trees/predict/incomplete", source=source, plan=plan))
    )
    return run.select(
        "trees/predict/predictions",
        source=source,
        tree=model.tree,
        branches=run.step("trees/predict/branches", **walk.branches()),
        distributions=model.distributions if is_weighted else None,
        plan=plan,
        kept=kept,
        keep_order=keep_order,
    )
