"""`evaluate` for a tree: how often it is right on rows whose class is known."""

from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name
from sqlmine.sources.base import ParsedColumn, Source
from sqlmine.steps import Run
from sqlmine.store.results import StoredResult
from sqlmine.trees.attribute_types import describe_cell, type_of, type_to_match
from sqlmine.trees.kinds import TreeFigures
from sqlmine.trees.predict.apply import copy_of_model, tested_columns
from sqlmine.trees.predict.traversal import Input, predictions


@dataclass(frozen=True)
class Accuracy:
    """Each field is a key of the summary. `baseline` is the accuracy of the tree's root alone."""

    target: str
    tested_rows: int
    accuracy: float
    baseline: float


def accuracy(run: Run, source: Source, stored: StoredResult[TreeFigures]) -> Accuracy:
    learned, model = stored.summary.figures, copy_of_model(run, stored)
    [classes] = [column for column in run.engine.columns(model.tree) if column.name == "prediction"]
    target = ParsedColumn(
        source.column(learned.target, f"the target of {stored.summary.name}"),
        type_of(classes),
        (learned.spellings or {}).get(learned.target),
    )
    source.missing = learned.missing
    relation = source.select_all(run, [target, *tested_columns(source, model, stored)])
    actual, *fields = relation.fields[len(source.columns) :]
    inputs = {name: Input(f.alias, f.column) for name, f in zip(model.column_types, fields, strict=True)}
    matched = type_to_match(actual.column, type_of(classes))
    with source.error_context():
        rows, tested, right, right_by_majority = run.fetch_one(
            "trees/predict/accuracy",
            predictions=predictions(
                run,
                model,
                relation.table,
                inputs,
                kept=[(actual.alias, Name("label"))],
                may_change=source.stored_table is not None,
            ),
            tree=model.tree,
            actual=describe_cell(Name("label"), matched, learned.missing, actual.column),
            predicted=describe_cell(Name("prediction"), matched, stored=classes),
            majority=describe_cell(Name("root_prediction"), matched, stored=classes),
        )
    if not rows:
        raise source.empty()
    if not tested:
        raise InputError(f"nothing to test: no row of {source.label} has a class in {learned.target!r}")
    if tested < rows:
        run.notes.append(f"Rows left out for having no target: {rows - tested:,}.")
    return Accuracy(learned.target, tested, right / tested, right_by_majority / tested)
