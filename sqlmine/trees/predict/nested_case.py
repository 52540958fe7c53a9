"""A tree as nested CASE expressions, with its values written into the SQL."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine, Row
from sqlmine.trees.walk import walk

_OPERATORS = ("=", "<>", "<", "<=", ">", ">=", "IS NULL")
# Those that lead to the second side of a split in two.
_OPPOSITES = ("<>", ">", ">=")
# A literal such as 0.25 is a decimal. With no more digits than this, it converts to the nearest double.
_EXACT_DIGITS = 15


@dataclass
class _Node:
    # What the macro `nested_case` takes of it.
    fields: dict[str, Any]
    share: float = 1
    is_otherwise: bool = False
    children: list["_Node"] = field(default_factory=list)


def branch_rows(engine: Engine, branches: Table | Sql) -> list[Row]:
    return engine.fetch(render(engine.dialect, "trees/predict/branch_literals", branches=branches))


def case_steps(
    branches: list[Row], comments: Mapping[int, Text] | None = None, *, may_skip_tests: bool = False
) -> list[dict[str, Any]]:
    """Each node as it is entered and, if it has children, as it is left.

    `may_skip_tests` says that rows with a missing value may end anywhere, since they are predicted apart.
    The larger side of a split in two then needs no test, which halves the time.
    """
    nodes = {1: _Node({"node_id": 1})}
    for _, parent_id, node_id, attribute_id, _, text, double, decimal, share, operator in branches:
        if operator not in _OPERATORS:
            raise InputError(f"node {node_id} has an unknown operator, {operator!r}")
        test = {
            "attribute_id": attribute_id,
            "operator": Sql(operator),
            "value": _literal(text, double, decimal),
        }
        nodes[node_id] = _Node({"node_id": node_id, **test}, share)
        nodes[parent_id].children.append(nodes[node_id])
    for parent in nodes.values():
        if may_skip_tests and parent.children:
            parent.children.sort(key=lambda child: -child.share)
            if any(child.fields["operator"].text in _OPPOSITES for child in parent.children):
                parent.children.reverse()
                parent.children[-1].is_otherwise = True
    return [
        {
            **node.fields,
            "depth": len(path),
            "is_leaving": is_leaving,
            "is_leaf": not node.children,
            "is_otherwise": node.is_otherwise,
            "has_otherwise": any(child.is_otherwise for child in node.children[-1:]),
            "comment": comments and comments[node.fields["node_id"]],
        }
        for node, path, is_leaving in walk(nodes[1])
    ]


def _literal(text: str | None, double: float | None, decimal: str | None) -> Text | Sql | float:
    """Only an infinite number stays a float, for the template to write."""
    if text is not None:
        return Text(text)
    if double is None:
        return Sql("NULL" if decimal is None else f"{Decimal(decimal):f}")
    if math.isinf(double):
        return double
    written = repr(double).removesuffix(".0")
    is_plain = "e" in written or sum(map(str.isdigit, written)) <= _EXACT_DIGITS
    return Sql(written if is_plain else f"{written}e0")
