"""A stored tree as a query, a drawing or nested JSON."""

import json
from collections.abc import Sequence
from typing import Any

from sqlmine.engines.base import Engine
from sqlmine.errors import InputError
from sqlmine.output.nodes import Node, load_tree, walk
from sqlmine.output.result import Result
from sqlmine.quoting import Name, Sql, Table, Text
from sqlmine.templates import render
from sqlmine.trees.attributes import cell


def tree_as_text(engine: Engine, result: Result, kind: str, table: str | None) -> str:
    root = load_tree(engine, result.destination)
    if kind == ".sql":
        return _as_sql(engine, result, root, Table.parse(table or result.summary["source_table"]))
    return _as_dot(root) if kind == ".dot" else _as_json(result, root)


def _as_sql(engine: Engine, result: Result, root: Node, table: Table) -> str:
    missing = result.summary["missing"]
    steps = [
        {
            "depth": len(path),
            "is_leaving": is_leaving,
            "is_leaf": node.is_leaf,
            "prediction": Text(node.prediction_text),
            "probability": Text(repr(node.probability)),
            **(_test(node, missing) if path else {}),
        }
        for node, path, is_leaving in walk(root)
    ]
    [target] = [c for c in engine.columns(result.destination.table("tree")) if c.name == "prediction"]
    return render(
        engine.dialect, "prediction/standalone", table=table, steps=steps, type=Sql(target.type_name)
    ).text


def _test(node: Node, missing: Sequence[str]) -> dict[str, object]:
    if node.operator not in ("=", "<>", "<", "<=", ">", ">=", "IS NULL"):
        raise InputError(f"node {node.node_id} has an unknown operator, {node.operator!r}")
    value = node.value or ""
    return {
        "column": cell(Name(node.attribute), node.reading, missing),
        "other": cell(Name(value), node.reading, missing) if node.compares_columns else None,
        "operator": Sql(node.operator),
        "value": Text(value.lower() if node.reading == "boolean" else value),
        "is_null": node.operator == "IS NULL",
        "is_number": node.reading == "number",
    }


def _as_dot(root: Node) -> str:
    def label(*lines: str) -> str:
        escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": " ", "\r": " "})
        return 'label="' + "\\n".join(line.translate(escapes) for line in lines) + '"'

    lines = ["digraph tree {", "  node [shape=box];"]
    for node, path, is_leaving in walk(root):
        if is_leaving:
            continue
        style = "" if node.is_leaf else ", style=rounded, color=gray"
        lines.append(f"  {node.node_id} [{label(node.prediction_text, node.evidence)}{style}];")
        if path:
            lines.append(f"  {node.parent_id} -> {node.node_id} [{label(node.condition)}];")
    return "\n".join([*lines, "}"])


def _as_json(result: Result, root: Node) -> str:
    def nested(node: Node) -> dict[str, Any]:
        names = ("attribute", "operator", "value", "compares_columns") * (node is not root)
        names = ("node_id", *names, "count", "entropy", "prediction", "probability", "is_leaf")
        return {**{name: getattr(node, name) for name in names}, "children": list(map(nested, node.children))}

    described = {key: result.summary[key] for key in ("name", "target", "algorithm", "missing")}
    return json.dumps({**described, "root": nested(root)}, indent=1, ensure_ascii=False, default=str)
