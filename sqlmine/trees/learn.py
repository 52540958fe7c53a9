"""One tree from one set of records: encode, grow, prune, and put into words."""

from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.steps import Run
from sqlmine.trees.encode import Encoded, encode
from sqlmine.trees.grow import Grown, Rules, grow
from sqlmine.trees.options import TreeOptions
from sqlmine.trees.records import Schema


@dataclass(frozen=True)
class Learned:
    tree: Table
    attributes: Table
    scores: Table
    data: Encoded
    # C4.5's, as a SELECT in brackets.
    distributions: Sql | None


def learn(run: Run, records: Table, schema: Schema, options: TreeOptions, empty: InputError) -> Learned:
    data = encode(run, records, schema, empty)
    is_c45 = schema.algorithm == "c45"
    grown = grow(run, data, Rules(is_c45, options.min_leaf or (2 if is_c45 else 1), options.max_depth))
    attributes = run.step(
        "trees/attributes",
        attributes=[
            (a.id, *map(Text, (a.label, a.column, a.other or "", a.reading, a.test))) for a in data.attributes
        ],
    )
    verdicts = _prune(run, grown, data) if (is_c45 if options.prune is None else options.prune) else None
    thresholds = _thresholds(run, grown, data) if data.numbers and grown.branches else None
    nodes = run.step("core/union_all", tables=grown.nodes)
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
    scores = run.step("core/union_all", tables=grown.scores)
    run.release(nodes, *grown.nodes, *grown.scores, *grown.branches, verdicts, thresholds)
    distributions = run.subquery("trees/distributions", tree=tree, classes=data.classes, unit=data.unit or 1)
    return Learned(tree, attributes, scores, data, distributions if is_c45 else None)


def _thresholds(run: Run, grown: Grown, data: Encoded) -> Table:
    branches = run.view("core/union_all", tables=grown.branches)
    tables = [
        run.step("trees/thresholds", branches=branches, values=data.values, is_decimal=reading == "decimal")
        for reading in sorted({a.reading for a in data.attributes if a.test == "threshold"})
    ]
    run.release(branches)
    return tables[0] if len(tables) == 1 else run.step("core/union_all", tables=tables)


def _prune(run: Run, grown: Grown, data: Encoded) -> Table:
    """Whether each node is better as a leaf, decided from the bottom up."""
    by_depth: list[Table] = []
    for nodes in reversed(grown.nodes):
        children = by_depth[-1] if by_depth else None
        by_depth.append(run.step("trees/pruned", nodes=nodes, children=children, unit=data.unit or 1))
    verdicts = run.step("core/union_all", tables=by_depth)
    run.release(*by_depth)
    return verdicts
