"""One tree from one set of records: encode, grow, prune, and put into words."""

from dataclasses import dataclass

from sqlmine.errors import InputError
from sqlmine.quoting import Table, Text
from sqlmine.steps import Run
from sqlmine.trees.encoding import Encoded, encode
from sqlmine.trees.growth import Grown, Rules, grow
from sqlmine.trees.options import TreeOptions
from sqlmine.trees.records import Schema


@dataclass(frozen=True)
class Learned:
    tree: Table
    attributes: Table
    scores: Table
    data: Encoded


def learn(run: Run, records: Table, schema: Schema, options: TreeOptions, empty: InputError) -> Learned:
    data = encode(run, records, schema, empty)
    is_c45 = schema.algorithm == "c45"
    grown = grow(run, data, Rules(is_c45, int(options.min_leaf or (2 if is_c45 else 1)), options.max_depth))
    attributes = run.step(
        "trees/attributes",
        attributes=[
            (a.id, *map(Text, (a.label, a.column, a.other or "", a.reading, a.test))) for a in data.attributes
        ],
    )
    verdicts = _prune(run, grown, data) if (is_c45 if options.prune is None else options.prune) else None
    thresholds = None
    if data.numbers and grown.branches:
        branches = run.view("results/together", tables=grown.branches)
        thresholds = run.step("trees/thresholds", branches=branches, values=data.values)
        run.release(branches)
    nodes = run.step("results/together", tables=grown.nodes)
    tree = run.step(
        "trees/tree",
        nodes=nodes,
        attributes=attributes,
        classes=data.classes,
        values=data.values,
        verdicts=verdicts,
        thresholds=thresholds,
        unit=(data.unit or 1) if is_c45 else None,
    )
    scores = run.step("results/together", tables=grown.scores)
    run.release(nodes, *grown.nodes, *grown.scores, *grown.branches, verdicts, thresholds)
    return Learned(tree, attributes, scores, data)


def _prune(run: Run, grown: Grown, data: Encoded) -> Table:
    """Whether each node is better as a leaf, decided from the bottom up."""
    by_depth: list[Table] = []
    for nodes in reversed(grown.nodes):
        children = by_depth[-1] if by_depth else None
        by_depth.append(run.step("trees/pruned", nodes=nodes, children=children, unit=data.unit or 1))
    verdicts = run.step("results/together", tables=by_depth)
    run.release(*by_depth)
    return verdicts
