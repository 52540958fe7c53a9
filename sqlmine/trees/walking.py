"""Sending rows down a tree. Evaluation and `predict` share it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.quoting import Name, Sql, Table
from sqlmine.sources.base import Field
from sqlmine.steps import Run
from sqlmine.trees.attributes import Attribute, Reading, cell


@dataclass(frozen=True)
class Model:
    """A table in the form of NAME_tree, and the attributes that it tests at each depth."""

    tree: Table
    branches: Table
    depths: list[list[Attribute]]

    @property
    def attributes(self) -> list[Attribute]:
        return list(dict.fromkeys(attribute for depth in self.depths for attribute in depth))


def load_model(run: Run, tree: Table, attributes: Table) -> Model:
    depths: dict[int, list[Attribute]] = {}
    for depth, *attribute in run.fetch("prediction/tests", tree=tree, attributes=attributes):
        depths.setdefault(depth, []).append(Attribute(*attribute))
    return Model(
        tree, run.step("prediction/branches", tree=tree, attributes=attributes), list(depths.values())
    )


def predictions(
    run: Run,
    model: Model,
    source: Table,
    inputs: Mapping[str, Field],
    kept: Sequence[tuple[Name, Name]],
    missing: Sequence[str] = (),
    *,
    keep_order: bool = False,
) -> Sql:
    """`inputs` says which column of `source` holds each column that the model tests."""

    def read(column: str, reading: Reading) -> dict[str, object]:
        return cell(
            inputs[column].alias, reading, missing, is_stored_as_number=inputs[column].column.is_numeric
        )

    tests = {
        attribute.id: {
            "column": read(attribute.column, attribute.reading),
            "is_threshold": attribute.test == "threshold",
            "operator": None if attribute.other is None else Sql(attribute.test),
            "other": None if attribute.other is None else read(attribute.other, attribute.reading),
        }
        for attribute in model.attributes
    }
    [codes] = run.fetch_one("prediction/codes", branches=model.branches)
    return run.select(
        "prediction/predictions",
        source=source,
        tree=model.tree,
        branches=model.branches,
        kept=kept,
        tests=tests,
        depths=[[attribute.id for attribute in depth] for depth in model.depths],
        codes=codes,
        keep_order=keep_order,
    )
