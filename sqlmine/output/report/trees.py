"""The page's part on a tree: its drawing, its attributes, and how it did on test rows."""

from collections import Counter
from typing import Any

from sqlmine.core.formatting import printable
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.output.nodes import load_tree
from sqlmine.output.page import first_page
from sqlmine.output.result import Result
from sqlmine.trees.walk import walk

_NODES = 1_000
# Deeper nodes start folded, as far as that keeps the drawing to about a screen.
_OPEN_NODES = 30
_CLASSES = 20
_ATTRIBUTES = 15


def tree_section(engine: Engine, result: Result) -> dict[str, Any]:
    # One more than is drawn tells whether the last parent has further children.
    steps = list(walk(load_tree(engine, result.stored, _NODES + 1)))
    predicted = dict.fromkeys(node.prediction_text for node, _, _ in steps)
    attributes = first_page(engine, result.query(engine, "attributes"), _ATTRIBUTES)
    return {
        "steps": steps,
        "max_nodes": _NODES,
        "open_nodes": _OPEN_NODES,
        "colours": {label: number for number, label in enumerate(sorted(predicted))},
        "importance": [
            [printable(row["attribute"]), row["importance"]] for row in attributes.rows if row["importance"]
        ],
        "attributes": attributes.matching,
        "confusion": _confusion(engine, result) if "confusion" in result.tables else None,
        "deciles": _deciles(engine, result) if "auc" in result.summary else [],
    }


def _deciles(engine: Engine, result: Result) -> list[dict[str, Any]]:
    query = result.query(engine, "deciles")
    return query.records(engine, query.select(engine, None))


def _confusion(engine: Engine, result: Result) -> dict[str, Any]:
    """The class None stands for all that are not among the commonest."""
    table = result.stored.destination.table("confusion")
    rows = engine.fetch(render(engine.dialect, "output/report/confusion", confusion=table, classes=_CLASSES))
    totals: Counter[str | None] = Counter()
    for actual, prediction, count in rows:
        totals.update({prediction: 0} | {actual: count})
    classes = sorted(totals, key=lambda label: (label is None, -totals[label], label))
    cells = {(actual, prediction): count for actual, prediction, count in rows}
    return {"classes": classes, "totals": totals, "cells": cells, "limit": _CLASSES}
