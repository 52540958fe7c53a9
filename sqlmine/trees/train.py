"""`tree`, from the source to the published tables."""

from dataclasses import asdict, replace

from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import listed
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Kind
from sqlmine.pipeline import open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run, progress
from sqlmine.store.results import Handle
from sqlmine.trees.encode.records import Schema, read_records
from sqlmine.trees.evaluate import evaluate
from sqlmine.trees.kinds import (
    ATTRIBUTES,
    CONFUSION,
    DECILES,
    DISTRIBUTIONS,
    GAINS,
    NODES,
    TREE_RULES,
    TreeFigures,
)
from sqlmine.trees.learn import Learned, learn
from sqlmine.trees.options import BALANCED, TreeCall
from sqlmine.trees.tables import tree_tables


def train(options: TreeCall) -> Handle[TreeFigures]:
    is_evaluated = options.holdout is not None or options.folds is not None
    tested = [CONFUSION, *[DECILES] * options.has("positive")] * is_evaluated
    with open_pipeline(options, choose_source(options.source, options)) as pipeline:
        run, source = pipeline.run, pipeline.source
        source.missing = options.missing
        pipeline.reserve(NODES, GAINS, TREE_RULES, ATTRIBUTES, DISTRIBUTIONS, *tested)
        records, schema = read_records(run, source, options)
        evaluation = evaluate(run, records, schema, options, source.empty()) if is_evaluated else None
        learned = evaluation.learned if evaluation else learn(run, records, schema, options, source.empty())
        unlabelled = (evaluation or learned.data).unlabelled
        nodes, leaves, depth, stopped = run.fetch_one(
            "trees/tables/shape",
            tree=learned.tree,
            max_depth=options.max_depth,
            min_split=learned.settings.min_split,
        )
        progress.info("Leaves: %s", f"{leaves:,}")
        figures = TreeFigures(
            algorithm=schema.algorithm.name,
            source_table=source.label if source.stored_table else source.default_name,
            target=schema.target.name,
            missing=options.missing,
            spellings=dict(schema.formats),
            rows=learned.data.classes.records,
            rows_without_target=unlabelled,
            classes=learned.data.class_count,
            positive=learned.data.classes.positive_name,
            smoothing=learned.smoothing,
            nodes=nodes,
            leaves=leaves,
            depth=depth,
        )
        if unlabelled:
            run.notes.append(f"Rows left out for having no target: {unlabelled:,}.")
        if stopped:
            run.notes.append(
                f"Leaves that --max-depth {options.max_depth} stopped with more than one class: {stopped:,}. "
                "A deeper tree may split them."
            )
        run.notes += _unpredicted_notes(run, learned, options)
        for column in learned.data.id_like:
            if column not in schema.padded_numbers:  # which have their note
                run.notes.append(_id_note(run, records, schema, column, options))
        tables = tree_tables(run, learned, evaluation.outcomes if evaluation else None)
        return pipeline.publish(
            tables, replace(figures, **asdict(evaluation.measures)) if evaluation else figures
        )


def _unpredicted_notes(run: Run, learned: Learned, options: TreeCall) -> list[str]:
    classes = learned.data.classes
    codes = run.fetch("trees/tables/unpredicted", classes=classes.table, tree=learned.tree)
    if not (names := [classes.names[code] for (code,) in codes]):
        return []
    fact = f"The tree never predicts {listed(list(map(repr, names)))}."
    if classes.positive is None:
        advice = f" To rank rows by their chance of {'it' if len(names) == 1 else 'one'}, give --positive."
        return [fact + advice + suggestion(options, positive=names[0])]
    if classes.positive_name not in names or options.class_weight:
        return [fact]
    advice = " Rank the rows by their score, or weigh the classes."
    return [fact + advice + suggestion(options, class_weight=BALANCED)]


def _id_note(run: Run, records: Table, schema: Schema, column: str, options: TreeCall) -> str:
    number = schema.cell_number(column)
    if schema.columns[number - 1].kind is Kind.TEXT:
        invalid, _ = run.fetch_one("sources/not_numbers", source=records, column=Name(f"cell_{number}"))
        if invalid is None:
            return (
                f"{column!r} is text, and nearly every row has its own number in it. "
                "If it is an id, --exclude it. If it is a quantity, give --as-number."
                + suggestion(options, as_number=[*options.as_number, column])
            )
    return f"{column!r} looks like an id: nearly every row has its own value. If it is one, --exclude it."
