"""A stored tree as a query, a drawing or nested JSON."""

import json
from typing import Any

from sqlmine.core.quoting import Table
from sqlmine.engines.base import Engine
from sqlmine.output.export.tree_query import tree_as_query
from sqlmine.output.nodes import Node, load_tree
from sqlmine.output.options import ExportCall
from sqlmine.output.result import Result
from sqlmine.trees.walk import walk


def tree_as_text(engine: Engine, result: Result, call: ExportCall) -> str:
    root = load_tree(engine, result.stored)
    if call.format == ".sql":
        table = Table.parse(call.table or result.stored.summary.figures.source_table)
        # Under a run's settings, since the caller's may round the doubles that the query is written with.
        with engine.mining(None, None):
            return tree_as_query(engine, result, root, table, probabilities=call.probabilities)
    return _as_dot(root) if call.format == ".dot" else _as_json(result, root)


def _as_dot(root: Node) -> str:
    def label(*lines: str) -> str:
        escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": " ", "\r": " "})
        return 'label="' + "\\n".join(line.translate(escapes) for line in lines) + '"'

    lines = ["digraph tree {", "  node [shape=box];"]
    for node, path, is_leaving in walk(root):
        if is_leaving:
            continue
        style = "" if node.is_leaf else ", style=rounded, color=gray"
        lines.append(f"  {node.node_id} [{label(node.outcome, node.evidence)}{style}];")
        if path:
            lines.append(f"  {node.parent_id} -> {node.node_id} [{label(node.condition)}];")
    return "\n".join([*lines, "}"])


def _as_json(result: Result, root: Node) -> str:
    def nested(node: Node) -> dict[str, Any]:
        names = ("attribute", "operator", "value", "compares_columns") * (node is not root)
        names = ("node_id", *names, "count", "entropy", "prediction", "probability", "is_leaf")
        names += ("score",) * (node.score is not None)
        return {**{name: getattr(node, name) for name in names}, "children": list(map(nested, node.children))}

    keys = ("name", "target", "positive", "algorithm", "missing")
    described = {key: result.summary[key] for key in keys if key in result.summary}
    return json.dumps({**described, "root": nested(root)}, indent=1, ensure_ascii=False, default=str)
