"""`evaluate` for a tree: how often it is right on rows whose class is known."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name
from sqlmine.sources.base import ParsedColumn, Source
from sqlmine.steps import Run
from sqlmine.store.results import StoredResult
from sqlmine.trees.attribute_types import describe_cell, type_of, type_to_match
from sqlmine.trees.kinds import DECILES, TreeFigures
from sqlmine.trees.measures import Measures, deciles, measure
from sqlmine.trees.predict.apply import copy_of_model, inputs_of, tested_columns
from sqlmine.trees.predict.traversal import predictions


@dataclass(frozen=True, kw_only=True)
class Accuracy(Measures):
    target: str
    positive: str | None
    # The rows that NAME_deciles would have.
    deciles: list[dict[str, Any]] | None


def accuracy(run: Run, source: Source, stored: StoredResult[TreeFigures]) -> Accuracy:
    learned, model = stored.summary.figures, copy_of_model(run, stored)
    [classes] = [column for column in run.engine.columns(model.tree) if column.name == "prediction"]
    target = ParsedColumn(
        source.column(learned.target, f"the target of {stored.summary.name}"),
        type_of(classes),
        (learned.spellings or {}).get(learned.target),
    )
    source.missing = learned.missing
    relation = source.select_all(
        run, [target, *tested_columns(source, model, learned, f"--model {stored.summary.name}")]
    )
    actual, *fields = relation.fields[len(source.columns) :]
    inputs = inputs_of(model, fields)
    matched = type_to_match(actual.column, type_of(classes))
    with source.error_context():
        predicted = predictions(
            run,
            model,
            relation.table,
            inputs,
            kept=[(actual.alias, Name("label"))],
            may_change=source.stored_table is not None,
        )
        outcomes = run.step(
            "trees/evaluate/named_outcomes",
            outcomes=run.subquery(
                "trees/evaluate/outcomes",
                predictions=predicted,
                tree=model.tree,
                has_scores=model.has_scores,
            ),
            distributions=model.distributions,
            actual=describe_cell(Name("actual"), matched, learned.missing, actual.column),
            known=describe_cell(Name("class"), matched, stored=classes),
            has_scores=model.has_scores,
        )
    rows, tested = run.fetch_one("trees/evaluate/tested_rows", outcomes=outcomes)
    if not rows:
        raise source.empty()
    if not tested:
        raise InputError(f"nothing to test: no row of {source.label} has a class in {learned.target!r}")
    if tested < rows:
        run.notes.append(f"Rows left out for having no target: {rows - tested:,}.")
    tenths = None
    if learned.positive is not None:
        found = sorted(run.engine.fetch(deciles(run, outcomes, learned.positive)))
        tenths = [dict(zip(DECILES.columns, row, strict=True)) for row in found]
    measures = measure(run, outcomes, learned.positive, is_text=True)
    return Accuracy(target=learned.target, positive=learned.positive, **asdict(measures), deciles=tenths)
