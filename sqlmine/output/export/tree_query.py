"""A stored tree as a query that needs no other table."""

import re
from contextlib import suppress
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Engine
from sqlmine.output.nodes import Node, walk
from sqlmine.output.result import Result
from sqlmine.trees.attribute_types import TEMPORAL, type_of
from sqlmine.trees.predict.model import load_stored_model, majorities, subquery
from sqlmine.trees.predict.traversal import Input, Traversal

_OPERATORS = ("=", "<>", "<", "<=", ">", ">=", "IS NULL")


def tree_as_query(engine: Engine, result: Result, root: Node, table: Table) -> str:
    tables = {part: result.stored.destination.table(part) for part in result.tables}
    model = load_stored_model(engine, tables, result.stored.summary.figures)
    columns = _columns_of(engine, table)
    inputs = {
        name: Input(Sql(f"source.{engine.dialect.quote(Name(name))}"), columns.get(name.lower()))
        for attribute in model.attributes
        for name in attribute.columns
    }
    traversal = Traversal(model, inputs)
    coded = subquery(engine, "trees/predict/branches", **traversal.branch_arguments())
    branches = _literals(engine, "branch_literals", branches=coded)
    [target] = [column for column in engine.columns(model.tree) if column.name == "prediction"]

    def classes(distributions: Table | Sql) -> list[list[Any]]:
        return _literals(
            engine,
            "class_literals",
            distributions=distributions,
            is_time=type_of(target) in TEMPORAL,
            # Spark's plain `timestamp` has a zone.
            is_zoned=bool(re.fullmatch(r"(?i:.* with time zone)|timestamp", target.type_name)),
        )

    predictions = {row[0]: row[2:] for row in classes(majorities(engine, model.tree))}
    tests = {row[2]: (row[3], next(filter(None, row[5:8]), Sql("NULL"))) for row in branches}
    steps = []
    for node, path, is_leaving in walk(root):
        step = {"depth": len(path), "is_leaving": is_leaving, "is_leaf": node.is_leaf}
        predicted = dict(zip(("prediction", "probability"), predictions[node.node_id], strict=True))
        steps.append(step | predicted | (_test(node, *tests[node.node_id]) if path else {}))
    return render(
        engine.dialect,
        "trees/predict/standalone",
        table=table,
        plan=traversal.plan(by_name=True),
        steps=steps,
        type=Sql(target.type_name),
        branches=branches,
        distributions=model.distributions and classes(model.distributions),
    ).text


def _columns_of(engine: Engine, table: Table) -> dict[str, Column]:
    """None if the table is elsewhere, or is yet to be made."""
    with suppress(InputError):
        if stored := engine.locate(table):
            return {column.name.lower(): column for column in engine.columns(stored.table)}
    return {}


def _literals(engine: Engine, template: str, **values: object) -> list[list[Any]]:
    """Doubles become text, since a bare 0.1 would be a decimal, and infinity a name."""
    rows = engine.fetch(render(engine.dialect, f"trees/predict/{template}", **values))
    return [[Text(str(value)) if isinstance(value, str | float) else value for value in row] for row in rows]


def _test(node: Node, attribute_id: int, value: Text | Sql) -> dict[str, object]:
    if node.operator not in _OPERATORS:
        raise InputError(f"node {node.node_id} has an unknown operator, {node.operator!r}")
    return {
        "attribute_id": attribute_id,
        "operator": Sql(node.operator),
        "value": value,
        "is_null": node.operator == "IS NULL",
    }
