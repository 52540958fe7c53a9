"""One tree from one set of records: encode, grow, prune, and decode."""

from dataclasses import dataclass
from functools import partial
from itertools import chain

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table, Text
from sqlmine.steps import Run
from sqlmine.trees.encode.codes import Encoded, encode
from sqlmine.trees.encode.records import Schema
from sqlmine.trees.grow.levels import grow
from sqlmine.trees.grow.settings import GrowthSettings
from sqlmine.trees.grow.thresholds import threshold_values
from sqlmine.trees.options import TreeOptions
from sqlmine.trees.prune import prune
from sqlmine.trees.scoring import grow_for_scores, smoothed_shares


@dataclass(frozen=True)
class Learned:
    tree: Table
    attributes: Table
    splits: Table
    data: Encoded
    settings: GrowthSettings
    distributions: Table
    # With --positive.
    smoothing: int | None

    @property
    def has_scores(self) -> bool:
        return self.smoothing is not None


def learn(run: Run, records: Table, schema: Schema, options: TreeOptions, empty: InputError) -> Learned:
    algorithm = schema.algorithm
    data = encode(run, records, schema, options, empty)
    settings = GrowthSettings.of(algorithm, options, data.classes.records)
    scoring = None if data.classes.positive is None else grow_for_scores(run, data, settings, options)
    grown = scoring.grown if scoring else grow(run, data, settings)
    should_prune = algorithm.prunes_by_default if options.prune is None else options.prune
    pruning = scoring.pruning if scoring else prune(run, grown.nodes, data.unit) if should_prune else None
    nodes = run.step(
        "trees/tables/kept_nodes", nodes=run.subquery("core/union_all", tables=grown.nodes), pruning=pruning
    )
    thresholds = threshold_values(run, data, nodes) if data.numbers and grown.branches else None
    attributes = run.step(
        "trees/encode/attributes",
        attributes=[
            (a.id, *map(Text, (a.label, a.column, a.other or "", a.type, a.test))) for a in data.attributes
        ],
    )
    smoothed = smoothed_shares(run, data, scoring, nodes) if scoring else None
    shares = smoothed or run.subquery(
        "trees/tables/shares",
        class_counts=run.subquery("core/union_all", tables=grown.class_counts),
        nodes=nodes,
        rows_per_weight=data.rows_per_weight,
    )
    unit = data.unit if algorithm.distributes_missing or data.is_weighted else None
    decoded = partial(run.step, nodes=nodes, classes=data.classes.table, unit=unit)
    tree = decoded(
        "trees/tables/tree",
        attributes=attributes,
        values=data.values,
        thresholds=thresholds,
        smoothed=smoothed,
        positive=data.classes.positive,
    )
    distributions = decoded("trees/tables/distributions", shares=shares)
    splits = run.step("core/union_all", tables=grown.splits)
    run.release(nodes, pruning, thresholds, smoothed, data.values, scoring.class_counts if scoring else None)
    run.release(
        *chain(*data.sorted_values.values()),
        *grown.class_counts,
        *grown.nodes,
        *grown.splits,
        *grown.branches,
    )
    return Learned(
        tree, attributes, splits, data, settings, distributions, scoring.smoothing if scoring else None
    )
