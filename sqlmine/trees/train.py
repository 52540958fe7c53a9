"""`tree`, from the source to the published tables."""

from dataclasses import replace

from sqlmine.pipeline import open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.steps import progress
from sqlmine.store.results import Handle
from sqlmine.trees.evaluate import evaluate
from sqlmine.trees.kinds import ATTRIBUTES, CONFUSION, DISTRIBUTIONS, GAINS, NODES, TREE_RULES, TreeFigures
from sqlmine.trees.learn import learn
from sqlmine.trees.options import TreeCall
from sqlmine.trees.records import read_records
from sqlmine.trees.tables import tree_tables


def train(options: TreeCall) -> Handle[TreeFigures]:
    is_evaluated = options.holdout is not None or options.folds is not None
    with open_pipeline(options, choose_source(options.source, options)) as pipeline:
        run, source = pipeline.run, pipeline.source
        source.missing = options.missing
        pipeline.reserve(NODES, GAINS, TREE_RULES, ATTRIBUTES, *[CONFUSION] * is_evaluated)
        records, schema = read_records(run, source, options)
        if schema.algorithm == "c45":
            pipeline.reserve(DISTRIBUTIONS)
        evaluation = evaluate(run, records, schema, options, source.empty()) if is_evaluated else None
        learned = evaluation.learned if evaluation else learn(run, records, schema, options, source.empty())
        unlabelled = (evaluation or learned.data).unlabelled
        nodes, leaves, depth = run.fetch_one("trees/shape", tree=learned.tree)
        progress.info("Leaves: %s", f"{leaves:,}")
        figures = TreeFigures(
            algorithm=schema.algorithm,
            source_table=source.label if source.stored_table else source.default_name,
            target=schema.target.name,
            missing=options.missing,
            spellings=dict(schema.spellings),
            rows=learned.data.records.rows,
            rows_without_target=unlabelled,
            classes=learned.data.classes.rows,
            nodes=nodes,
            leaves=leaves,
            depth=depth,
        )
        if unlabelled:
            run.notes.append(f"Rows left out for having no target: {unlabelled:,}.")
        run.notes += [
            f"{column!r} looks like an id: nearly every row has its own value. If it is one, --exclude it."
            for column in learned.data.id_like
        ]
        tables = tree_tables(run, learned, evaluation.outcomes if evaluation else None)
        return pipeline.publish(tables, replace(figures, **evaluation.scores) if evaluation else figures)
