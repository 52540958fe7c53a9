"""A stored tree as a query that needs no other table."""

import re
from contextlib import suppress
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.formatting import printable
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Engine, Row
from sqlmine.output.nodes import Node
from sqlmine.output.result import Result
from sqlmine.trees.attribute_types import TEMPORAL, type_of
from sqlmine.trees.predict.model import load_stored_model, subquery, with_probabilities
from sqlmine.trees.predict.nested_case import branch_rows, case_steps
from sqlmine.trees.predict.traversal import Input, Traversal
from sqlmine.trees.walk import walk


def tree_as_query(engine: Engine, result: Result, root: Node, table: Table, *, probabilities: bool) -> str:
    tables = {part: result.stored.destination.table(part) for part in result.tables}
    model = load_stored_model(engine, tables, result.stored.summary.figures)
    if probabilities:
        model = with_probabilities(engine, model, result.name)
    columns = _columns_of(engine, table)
    inputs = {
        name: Input(Sql(f"source.{engine.dialect.quote(Name(name))}"), columns.get(name.lower()))
        for attribute in model.attributes
        for name in attribute.columns
    }
    traversal = Traversal(model, inputs)
    plan = traversal.plan(by_name=True)
    branches = branch_rows(engine, subquery(engine, "trees/predict/branches", **traversal.branch_arguments()))
    [target] = [column for column in engine.columns(model.tree) if column.name == "prediction"]

    def with_classes(rows: Table | Sql, keys: list[str], label: str, others: list[str]) -> list[list[Any]]:
        select = render(
            engine.dialect,
            "trees/predict/class_literals",
            rows=rows,
            keys=list(map(Name, keys)),
            label=Name(label),
            others=list(map(Name, others)),
            is_time=type_of(target) in TEMPORAL,
            # Spark's plain `timestamp` has a zone.
            is_zoned=bool(re.fullmatch(r"(?i:.* with time zone)|timestamp", target.type_name)),
        )
        return _literals(engine.fetch(select))

    nodes = subquery(
        engine, "trees/predict/node_outputs", tree=model.tree, distributions=model.distributions, plan=plan
    )
    prediction, *numbers = model.outputs
    distributions = None
    if model.distributes_missing:
        distributions = with_classes(model.distributions, ["node_id", "class_id"], "class", ["probability"])
    comments = {
        node.node_id: Text(printable(f"{node.outcome} ({node.evidence})")) for node, _, _ in walk(root)
    }
    return render(
        engine.dialect,
        "trees/predict/standalone",
        table=table,
        plan=plan,
        steps=case_steps(branches, comments),
        type=Sql(target.type_name),
        nodes=with_classes(nodes, ["node_id"], prediction, numbers),
        branches=_literals([row[:-1] for row in branches]),
        distributions=distributions,
    ).text


def _columns_of(engine: Engine, table: Table) -> dict[str, Column]:
    """None if the table is elsewhere, or is yet to be made."""
    with suppress(InputError):
        if stored := engine.locate(table):
            return {column.name.lower(): column for column in engine.columns(stored.table)}
    return {}


def _literals(rows: list[Row]) -> list[list[Any]]:
    """Doubles become text, since a bare 0.1 would be a decimal, and infinity a name."""
    return [[Text(str(value)) if isinstance(value, str | float) else value for value in row] for row in rows]
