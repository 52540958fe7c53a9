"""Sending the rows of a table down a tree."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.engines.base import Column
from sqlmine.steps import Run
from sqlmine.trees.attribute_types import (
    AttributeType,
    describe_cell,
    is_float32,
    type_to_match,
    value_column,
)
from sqlmine.trees.attributes import Attribute
from sqlmine.trees.c45 import MAX_SHARING_BRANCHES
from sqlmine.trees.predict.model import Model
from sqlmine.trees.predict.nested_case import branch_rows, case_steps

# The names that trees/predict/_traversal.sql gives its columns.
_RESERVED_NAMES = re.compile(
    r"(?i)(attribute|class|node)_id|class|class_rank|(decimal|double)_value|prediction|probability|score"
    r"|is_incomplete|source_row|weight|(input|probability|read)_\d+"
)
# The tests that compare a cell with a value which each node has of its own.
_NODE_OPERATORS = {"threshold": Sql("<="), "equality": Sql("=")}
# A CASE costs each batch of rows time for every branch that it reaches. Joins cost the same for any tree.
_MAX_BRANCHES_IN_CASE = 1200


@dataclass(frozen=True)
class Input:
    """Where a tested column is. Its type is not known if the table is yet to be made."""

    name: Name | Sql
    column: Column | None


class Traversal:
    """A tree, matched with the columns of one table."""

    def __init__(self, model: Model, inputs: Mapping[str, Input]) -> None:
        self._model = model
        self._inputs = inputs
        self._types = {attribute: self._type(attribute) for attribute in model.attributes}

    def _type(self, attribute: Attribute) -> AttributeType:
        """The type in which the tree's values and this table's cells are compared."""
        types = {type_to_match(self._inputs[name].column, attribute.type) for name in attribute.columns}
        if len(types) == 1:
            return types.pop()
        return "number" if types == {"number", "decimal"} else attribute.type

    def branch_arguments(self) -> dict[str, object]:
        """What trees/predict/branches takes."""
        of_one_column = [attribute for attribute in self._types if attribute.other is None]
        ids_by_conversion: dict[tuple[AttributeType, bool], list[int]] = {}
        for a in of_one_column:
            ids_by_conversion.setdefault((self._types[a], a.type == "number"), []).append(a.id)
        conversions = []
        for (matched_type, is_number), ids in ids_by_conversion.items():
            # A double that the tree wrote needs no guard, and is read to its last digit.
            value = describe_cell(Name("value"), matched_type) | {"is_stored_as_number": is_number}
            conversions.append((value, value_column(matched_type), ids))
        return {
            "tree": self._model.tree,
            "conversions": conversions,
            "float32_ids": [a.id for a in of_one_column if is_float32(self._inputs[a.column].column)],
            "by_value": [a.id for a in of_one_column if a.test == "value"],
        }

    def plan(self, *, by_name: bool = False) -> dict[str, object]:
        """What the macros of trees/predict/_traversal.sql take. `by_name` names cells like their columns."""
        cells = list(dict.fromkeys((name, t) for a, t in self._types.items() for name in a.columns))
        taken = Counter(name.lower() for name, _ in cells)
        aliases = {
            (name, matched_type): Name(name if by_name and _is_free(name, taken) else f"read_{number}")
            for number, (name, matched_type) in enumerate(cells, 1)
        }
        return {
            "cells": [
                (
                    alias,
                    describe_cell(
                        self._inputs[name].name, matched_type, self._model.missing, self._inputs[name].column
                    ),
                )
                for (name, matched_type), alias in aliases.items()
            ],
            "tests": {
                a.id: {
                    "cell": aliases[a.column, matched_type],
                    "value_column": value_column(matched_type),
                    "is_threshold": a.test == "threshold",
                    "node_operator": _NODE_OPERATORS.get(a.test),
                    "operator": None if a.other is None else Sql(a.test),
                    "other": None if a.other is None else aliases[a.other, matched_type],
                }
                for a, matched_type in self._types.items()
            },
            "depths": [[attribute.id for attribute in depth] for depth in self._model.depths],
            # More than the code of any branch.
            "codes": self._model.branches + 3,
            "max_branches": MAX_SHARING_BRANCHES,
            "has_scores": self._model.has_scores,
            "class_ids": list(self._model.probabilities),
            "outputs": [(Sql(inner), Name(name)) for inner, name in self._model.outputs.items()],
        }


def _is_free(name: str, taken: Counter[str]) -> bool:
    """No other cell has this name, and no column of the traversal."""
    return taken[name.lower()] == 1 and not _RESERVED_NAMES.fullmatch(name)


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
    traversal = Traversal(model, inputs)
    plan = traversal.plan()
    is_weighted = model.distributes_missing and (
        may_change or bool(run.fetch("trees/predict/has_missing_values", source=source, plan=plan))
    )
    branches = run.step("trees/predict/branches", **traversal.branch_arguments())
    is_nested = model.branches <= _MAX_BRANCHES_IN_CASE
    return run.select(
        "trees/predict/predictions",
        source=source,
        nodes=run.subquery(
            "trees/predict/node_outputs", tree=model.tree, distributions=model.distributions, plan=plan
        ),
        branches=branches,
        steps=case_steps(branch_rows(run.engine, branches), may_skip_tests=model.distributes_missing)
        if is_nested
        else None,
        distributions=model.distributions if is_weighted else None,
        plan=plan,
        kept=kept,
        keep_order=keep_order,
    )
