"""A stored tree as Python objects, for drawing and export."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlmine.core.formatting import agreeing, quantity
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.store.destination import Destination
from sqlmine.trees.attribute_types import AttributeType
from sqlmine.trees.attributes import Test


@dataclass
class Node:
    node_id: int
    parent_id: int | None
    attribute: str
    operator: str
    value: str
    count: float
    entropy: float
    prediction: Any
    prediction_text: str
    probability: float
    is_leaf: bool
    # The attribute's type, under its name in NAME_attributes.
    reading: AttributeType
    test: Test
    children: list["Node"] = field(default_factory=list)

    @property
    def compares_columns(self) -> bool:
        return self.test in ("=", "<")

    @property
    def condition(self) -> str:
        if self.operator != "IS NULL":
            return f"{self.attribute} {self.operator} {self.value}"
        subject = f"({self.attribute} {self.test} {self.value})" if self.compares_columns else self.attribute
        return f"{subject} IS NULL"

    @property
    def evidence(self) -> str:
        if not self.count:
            return "no rows"
        rows = quantity(self.count)
        right = ">99%" if 0.995 <= self.probability < 1 - 1e-9 else f"{self.probability:.0%}"
        return f"{rows} {agreeing(rows, 'rows')}, {right}"


def load_tree(engine: Engine, destination: Destination, limit: int | None = None) -> Node:
    """The root, with the first `limit` nodes by depth below it."""
    tables = {"tree": destination.table("tree"), "attributes": destination.table("attributes")}
    nodes = {
        row[0]: Node(*row)
        for row in engine.fetch(render(engine.dialect, "output/nodes", **tables, limit=limit))
    }
    for node in nodes.values():
        if node.parent_id is not None:
            nodes[node.parent_id].children.append(node)
    return nodes[1]


def walk(root: Node) -> Iterator[tuple[Node, Sequence[bool], bool]]:
    """Each node as it is entered and, if it has children, as it is left.

    With it come whether each node on its path is a last child, and whether it is being left.
    """
    stack: list[tuple[Node, Sequence[bool], bool]] = [(root, (), False)]
    while stack:
        node, path, is_leaving = step = stack.pop()
        yield step
        if node.children and not is_leaving:
            stack.append((node, path, True))
            stack += [
                (child, (*path, child is node.children[-1]), False) for child in reversed(node.children)
            ]
