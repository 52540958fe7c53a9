"""One tree from one set of records: encode, grow, prune, and decode."""

from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.steps import Run
from sqlmine.trees.encode.codes import Encoded, encode
from sqlmine.trees.encode.records import Schema
from sqlmine.trees.grow.levels import grow
from sqlmine.trees.grow.settings import GrowthSettings
from sqlmine.trees.grow.thresholds import threshold_values
from sqlmine.trees.options import TreeOptions
from sqlmine.trees.prune import prune


@dataclass(frozen=True)
class Learned:
    tree: Table
    attributes: Table
    splits: Table
    data: Encoded
    settings: GrowthSettings
    # C4.5's class distributions, as a subquery.
    distributions: Sql | None


def learn(run: Run, records: Table, schema: Schema, options: TreeOptions, empty: InputError) -> Learned:
    algorithm = schema.algorithm
    settings = GrowthSettings.of(algorithm, options)
    data = encode(run, records, schema, empty)
    grown = grow(run, data, settings)
    should_prune = algorithm.prunes_by_default if options.prune is None else options.prune
    pruning = prune(run, grown.nodes, data.unit) if should_prune else None
    thresholds = threshold_values(run, data, grown.branches) if data.numbers and grown.branches else None
    attributes = run.step(
        "trees/encode/attributes",
        attributes=[
            (a.id, *map(Text, (a.label, a.column, a.other or "", a.type, a.test))) for a in data.attributes
        ],
    )
    nodes = run.step("core/union_all", tables=grown.nodes)
    tree = run.step(
        "trees/tables/tree",
        nodes=nodes,
        attributes=attributes,
        classes=data.classes,
        values=data.values,
        pruning=pruning,
        thresholds=thresholds,
        unit=data.unit if algorithm.distributes_missing else None,
    )
    splits = run.step("core/union_all", tables=grown.splits)
    run.release(nodes, *grown.nodes, *grown.splits, *grown.branches, pruning, thresholds)
    distributions = None
    if algorithm.distributes_missing:
        distributions = run.subquery(
            "trees/tables/distributions", tree=tree, classes=data.classes, unit=data.unit
        )
    return Learned(tree, attributes, splits, data, settings, distributions)
