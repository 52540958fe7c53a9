"""A stored tree as a query, a drawing or nested JSON."""

import json
from typing import Any

from sqlmine.core.quoting import Table
from sqlmine.engines.base import Engine
from sqlmine.output.export.tree_query import tree_as_query
from sqlmine.output.nodes import Node, load_tree, walk
from sqlmine.output.result import Result


def tree_as_text(engine: Engine, result: Result, extension: str, table: str | None) -> str:
    root = load_tree(engine, result.stored.destination)
    if extension == ".sql":
        # Under a run's settings, since the caller's may round the doubles that the query is written with.
        with engine.mining(None, None):
            return tree_as_query(
                engine, result, root, Table.parse(table or result.stored.summary.figures.source_table)
            )
    return _as_dot(root) if extension == ".dot" else _as_json(result, root)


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
