"""`predict`: a stored tree's prediction for every row of a source."""

from collections.abc import Sequence

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Capability, Hint, Kind
from sqlmine.pipeline import open_pipeline
from sqlmine.sources.base import Field, ParsedColumn, Source
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run
from sqlmine.store.results import Handle, StoredResult, find_result
from sqlmine.trees.attribute_types import NUMERIC
from sqlmine.trees.kinds import PREDICTED_ROWS, TREE, PredictionFigures, TreeFigures
from sqlmine.trees.options import PredictCall
from sqlmine.trees.predict.model import MODEL_PARTS, Model, load_stored_model, with_probabilities
from sqlmine.trees.predict.traversal import Input, predictions


def apply_tree(call: PredictCall) -> Handle[PredictionFigures]:
    source = choose_source(call.source, call)
    default_name = str(Table(f"{source.default_name}_predictions"))
    with open_pipeline(call, source, default_name=default_name, reads_db=True) as pipeline:
        run, source = pipeline.run, pipeline.source
        pipeline.reserve(PREDICTED_ROWS)
        stored = find_result(run.engine, call.model, TREE)
        summary = stored.summary
        model = copy_of_model(run, stored)
        if call.probabilities:
            model = with_probabilities(run.engine, model, summary.name)
        added = {name.lower() for name in model.outputs.values()}
        for column in source.columns:
            if column.name.lower() in added:
                raise InputError(
                    f"{source.label} has a column {column.name!r} already: rename it or leave it out"
                )
        types, tested = (
            model.column_types,
            tested_columns(source, model, summary.figures, f"--model {summary.name}"),
        )
        source.missing = summary.figures.missing
        # The rows of a file or frame are known by their position, so the result keeps their order.
        keep_order = source.stored_table is None and run.engine.can(Capability.ROW_ORDER)
        with run.engine.hinted(Hint.DENSE_JOINS | (Hint.KEEP_ORDER if keep_order else Hint.NONE)):
            relation = source.select_all(run, tested)
            carried = relation.fields[: len(source.columns)]
            fields = dict(zip(types, relation.fields[len(carried) :], strict=True))
            run.notes += [
                f"{name!r} is not a numeric column here; what is not a number in it counts as missing."
                for name, field in fields.items()
                if types[name] in NUMERIC and field.column.kind is Kind.TEXT and field in carried
            ]
            select = predictions(
                run,
                model,
                relation.table,
                inputs=inputs_of(model, list(fields.values())),
                kept=[(f.alias, Name(name)) for f, name in zip(carried, source.column_names, strict=True)],
                may_change=source.stored_table is not None,
                keep_order=keep_order,
            )

            def figures() -> PredictionFigures:
                table = pipeline.destination.table(PREDICTED_ROWS.suffix)
                classes = {
                    row[0]: row[1] for row in run.fetch("trees/predict/class_counts", predictions=table)
                }
                return PredictionFigures(model=summary.name, rows=sum(classes.values()), classes=classes)

            with source.error_context():
                declared = [name for name in model.outputs if name in PREDICTED_ROWS.columns]
                return pipeline.publish([PREDICTED_ROWS.filled(select, declared)], figures)


def copy_of_model(run: Run, stored: StoredResult[TreeFigures]) -> Model:
    """A copy, in case the tree is learned anew meanwhile."""
    with run.engine.snapshot():
        tables: dict[str, Table] = {
            part: run.step("core/union_all", tables=[stored.table(part)])
            for part in MODEL_PARTS
            if part in stored.summary.tables
        }
    return load_stored_model(run.engine, tables, stored.summary.figures)


def tested_columns(source: Source, model: Model, figures: TreeFigures, name: str) -> list[ParsedColumn]:
    """`name` is what an error calls the tree."""
    formats = figures.spellings or {}
    return [
        ParsedColumn(source.column(column, name), column_type, formats.get(column))
        for column, column_type in model.column_types.items()
    ]


def inputs_of(model: Model, fields: Sequence[Field]) -> dict[str, Input]:
    """From the fields that a source gives for `tested_columns`."""
    return {name: Input(f.alias, f.column) for name, f in zip(model.column_types, fields, strict=True)}
