"""Testing trees on records that they were not grown from: a holdout, or stratified cross-validation."""

from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Column, Kind
from sqlmine.steps import Run, progress
from sqlmine.trees.encode.records import Schema
from sqlmine.trees.learn import Learned, learn
from sqlmine.trees.measures import Measures, measure
from sqlmine.trees.options import TreeOptions
from sqlmine.trees.predict.model import load_model
from sqlmine.trees.predict.traversal import Input, predictions


@dataclass(frozen=True)
class Evaluation:
    """`learned` is from the records not held out or, after cross-validation, from them all."""

    learned: Learned
    outcomes: Table
    unlabelled: int
    measures: Measures


def evaluate(run: Run, records: Table, schema: Schema, options: TreeOptions, empty: InputError) -> Evaluation:
    share = options.held_out
    cells = [(Name(f"cell_{n}"), not column.is_numeric) for n, column in enumerate(schema.columns, 1)]
    with run.engine.snapshot():
        all_rows, labelled = run.fetch_one("trees/encode/record_counts", records=records)
        folds = run.step(
            "trees/evaluate/folds",
            records=records,
            columns=[(Name("label"), schema.target_is_text), *cells],
            seed=options.seed,
            folds=options.folds,
            holdout=None
            if share is None
            else {"numerator": share.numerator, "denominator": share.denominator},
        )
    if not all_rows:
        raise empty
    if labelled < (options.folds or 0) or (share is not None and labelled * share < 1):
        asked = f"--folds {options.folds}" if options.folds else f"--holdout {options.holdout}"
        raise InputError(f"{labelled:,} rows with a target are too few for {asked}")
    outcomes = []
    for fold in range(options.folds or 1):
        learned = learn(
            run, run.view("trees/evaluate/fold", folds=folds, fold=fold, inside=False), schema, options, empty
        )
        outcomes.append(
            _test(run, learned, run.view("trees/evaluate/fold", folds=folds, fold=fold, inside=True), schema)
        )
        if options.folds:
            run.release(learned.tree, learned.splits, learned.distributions)
            progress.info("Fold %d of %d tested", fold + 1, options.folds)
    if options.folds:
        learned = learn(run, folds, schema, options, empty)
    all_outcomes = run.step("core/union_all", tables=outcomes)
    measures = measure(run, all_outcomes, learned.data.classes.positive_name, is_text=schema.target_is_text)
    return Evaluation(learned, all_outcomes, all_rows - labelled, measures)


def _test(run: Run, learned: Learned, unseen: Table, schema: Schema) -> Table:
    model = load_model(
        run.engine,
        learned.tree,
        learned.attributes,
        learned.distributions,
        distributes_missing=schema.algorithm.distributes_missing,
        has_scores=learned.has_scores,
    )
    # The cells have been read already, and so are numbers or text.
    inputs = {
        column.name: Input(
            Name(f"cell_{number}"), Column(column.name, Kind.FLOAT if column.is_numeric else Kind.TEXT)
        )
        for number, column in enumerate(schema.columns, 1)
    }
    predicted = predictions(run, model, unseen, inputs, kept=[(Name("label"), Name("label"))])
    return run.step(
        "trees/evaluate/outcomes", predictions=predicted, tree=learned.tree, has_scores=learned.has_scores
    )
