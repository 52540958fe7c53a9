"""The loop over depths: count the classes, choose each node's split, and route the records."""

from dataclasses import dataclass, field

from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.steps import Run, progress
from sqlmine.trees.encode.codes import Encoded
from sqlmine.trees.grow.contingency import contingency_tables
from sqlmine.trees.grow.settings import GrowthSettings
from sqlmine.trees.grow.splits import choose_splits
from sqlmine.trees.grow.thresholds import best_thresholds

MAX_DEPTH = 250


@dataclass(frozen=True)
class Grown:
    """A table for each depth, from trees/grow/nodes, from `choose_splits` and from trees/grow/branches."""

    nodes: list[Table] = field(default_factory=list)
    splits: list[Table] = field(default_factory=list)
    branches: list[Table] = field(default_factory=list)


def grow(run: Run, data: Encoded, settings: GrowthSettings) -> Grown:
    grown, records, first_node = Grown(), data.records, 1
    min_leaf = settings.min_leaf * data.unit
    while True:
        depth = len(grown.nodes)
        nodes = _nodes(run, data, settings, records, grown)
        grown.nodes.append(nodes)
        progress.debug("Depth %d: %s nodes", depth, f"{nodes.rows:,}")
        # The root goes on even so, since NAME_gains needs a table of splits, if only an empty one.
        if depth and depth == settings.max_depth:
            run.release(records)
            return grown
        contingency = contingency_tables(run, data, records, nodes, first_node) if data.packs else None
        thresholds = best_thresholds(run, data, records, nodes, min_leaf) if data.numbers else None
        splits = choose_splits(run, data, settings.algorithm, min_leaf, nodes, contingency, thresholds)
        grown.splits.append(splits)
        finished = (contingency, thresholds, records if depth else None)
        if not splits.rows:
            run.release(*finished)
            return grown
        if depth == MAX_DEPTH:
            raise LimitError(
                f"the tree is deeper than the limit of {MAX_DEPTH}: set --max-depth or raise --min-leaf"
            )
        first_node += grown.branches[-1].rows if depth else 1
        branches = run.step(
            "trees/grow/branches",
            splits=splits,
            contingency=contingency,
            thresholds=thresholds,
            first_node=first_node,
            distributes_missing=settings.algorithm.distributes_missing,
        )
        grown.branches.append(branches)
        records = _route(run, data, records, branches)
        run.release(*finished)


def _nodes(run: Run, data: Encoded, settings: GrowthSettings, records: Table, above: Grown) -> Table:
    depth = len(above.nodes)
    return run.step(
        "trees/grow/nodes",
        records=records,
        branches=above.branches[-1] if depth else None,
        parents=above.nodes[-1] if depth else None,
        depth=depth,
        has_distributions=settings.algorithm.distributes_missing,
        is_weighted=data.is_weighted,
        min_split_weight=None if depth == settings.max_depth else settings.min_split * data.unit,
    )


def _route(run: Run, data: Encoded, records: Table, branches: Table) -> Table:
    return run.step(
        "trees/grow/routed",
        records=records,
        branches=branches,
        digits=data.digits,
        packs=len(data.packs),
        numbers=data.numbers,
        codes=data.codes,
        is_weighted=data.is_weighted,
    )
