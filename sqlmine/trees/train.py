"""`tree`, from the source to the published tables."""

from sqlmine.core.call import Call
from sqlmine.core.options import as_texts
from sqlmine.output.result import Result
from sqlmine.pipeline import start_job
from sqlmine.sources.base import SourceOptions
from sqlmine.sources.choose import choose_source
from sqlmine.steps import progress
from sqlmine.trees.evaluate import evaluate
from sqlmine.trees.learn import learn
from sqlmine.trees.options import FAMILY, TreeOptions
from sqlmine.trees.records import read_records
from sqlmine.trees.tables import SUFFIXES, tree_parts


def train(call: Call) -> Result:
    options = call.take(TreeOptions)
    source = choose_source(call.arguments["source"], call.take(SourceOptions))
    is_evaluated = options.holdout is not None or options.folds is not None
    with start_job(call, FAMILY, source) as job:
        run, source = job.run, job.source
        source.missing = as_texts(options.missing)
        job.reserve(*SUFFIXES, *["confusion"] * is_evaluated)
        records, schema = read_records(run, source, options)
        if schema.algorithm == "c45":
            job.reserve("distributions")
        evaluation = evaluate(run, records, schema, options, source.empty()) if is_evaluated else None
        learned = evaluation.learned if evaluation else learn(run, records, schema, options, source.empty())
        unlabelled = (evaluation or learned.data).unlabelled
        nodes, leaves, depth = run.fetch_one("trees/shape", tree=learned.tree)
        progress.info("Leaves: %s", f"{leaves:,}")
        job.summary.figures |= {
            "algorithm": schema.algorithm,
            "source_table": source.label if source.stored_table else source.default_name,
            "target": schema.target.name,
            "missing": source.missing,
            "spellings": dict(schema.spellings),
            "rows": learned.data.records.rows,
            "rows_without_target": unlabelled,
            "classes": learned.data.classes.rows,
            "nodes": nodes,
            "leaves": leaves,
            "depth": depth,
            **(evaluation.figures if evaluation else {}),
        }
        if unlabelled:
            run.notes.append(f"Rows left out for having no target: {unlabelled:,}.")
        run.notes += [
            f"{column!r} looks like an id: nearly every row has its own value. If it is one, --exclude it."
            for column in learned.data.id_like
        ]
        return job.publish(tree_parts(run, learned, evaluation.outcomes if evaluation else None))
