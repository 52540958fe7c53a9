"""A stored tree as Python objects, for drawing and export."""

from dataclasses import dataclass, field
from typing import Any

from sqlmine.core.formatting import agreeing, quantity, share
from sqlmine.core.quoting import Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.store.results import StoredResult
from sqlmine.trees.attribute_types import AttributeType
from sqlmine.trees.attributes import Test
from sqlmine.trees.kinds import TreeFigures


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
    # With --positive: that class, and its chance.
    positive: str | None
    score: float | None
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
    def outcome(self) -> str:
        """What the tree says here: its prediction or, if it scores, the chance of its positive class."""
        return self.prediction_text if self.score is None else f"{share(self.score)} {self.positive}"

    @property
    def evidence(self) -> str:
        if not self.count:
            return "no rows"
        rows = quantity(self.count)
        if self.score is not None:
            return f"{rows} {agreeing(rows, 'rows')}"
        right = ">99%" if 0.995 <= self.probability < 1 - 1e-9 else f"{self.probability:.0%}"
        return f"{rows} {agreeing(rows, 'rows')}, {right}"


def load_tree(engine: Engine, stored: StoredResult[TreeFigures], limit: int | None = None) -> Node:
    """The root, with the first `limit` nodes by depth below it."""
    positive = stored.summary.figures.positive
    select = render(
        engine.dialect,
        "output/nodes",
        tree=stored.table("tree"),
        attributes=stored.table("attributes"),
        positive=None if positive is None else Text(positive),
        limit=limit,
    )
    nodes = {row[0]: Node(*row) for row in engine.fetch(select)}
    for node in nodes.values():
        if node.parent_id is not None:
            nodes[node.parent_id].children.append(node)
    return nodes[1]
