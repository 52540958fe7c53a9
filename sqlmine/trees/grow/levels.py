"""The loop over depths: count the classes, choose each node's split, and route the records."""

from dataclasses import dataclass, field

from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.steps import Run, progress
from sqlmine.trees.c45 import MAX_SHARING_BRANCHES
from sqlmine.trees.encode.codes import Encoded
from sqlmine.trees.grow.contingency import contingency_tables
from sqlmine.trees.grow.settings import GrowthSettings
from sqlmine.trees.grow.splits import choose_splits
from sqlmine.trees.grow.thresholds import best_thresholds, with_equalities

MAX_DEPTH = 250


@dataclass(frozen=True)
class Grown:
    """A table for each depth, from `choose_splits` or from the template of that name in trees/grow."""

    class_counts: list[Table] = field(default_factory=list)
    nodes: list[Table] = field(default_factory=list)
    splits: list[Table] = field(default_factory=list)
    branches: list[Table] = field(default_factory=list)


def grow(run: Run, data: Encoded, settings: GrowthSettings, roots: int = 1) -> Grown:
    """Uses up `data.records`. With several `roots`, which are the first nodes, as many trees grow at once."""
    grown, records, first_node = Grown(), data.records, 1
    min_leaf = settings.min_leaf * data.unit
    while True:
        depth = len(grown.nodes)
        grown.class_counts.append(count_classes(run, data, records))
        nodes = _nodes(run, data, settings, grown)
        grown.nodes.append(nodes)
        progress.debug("Depth %d: %s nodes", depth, f"{nodes.rows:,}")
        # The root goes on even so, since NAME_gains needs a table of splits, if only an empty one.
        if depth and depth == settings.max_depth:
            run.release(records)
            return grown
        contingency = contingency_tables(run, data, records, nodes, first_node) if data.packs else None
        thresholds = best_thresholds(run, data, settings, records, nodes) if data.numbers else None
        if contingency and settings.algorithm.is_binary:
            thresholds = with_equalities(run, data, settings, contingency, thresholds)
            contingency = None
        splits = choose_splits(run, data, settings.algorithm, min_leaf, nodes, contingency, thresholds)
        grown.splits.append(splits)
        finished = (contingency, thresholds, records)
        if not splits.rows:
            run.release(*finished)
            return grown
        if depth == MAX_DEPTH:
            raise LimitError(
                f"the tree is deeper than the limit of {MAX_DEPTH}: set --max-depth or raise --min-leaf"
            )
        first_node += grown.branches[-1].rows if depth else roots
        branches = run.step(
            "trees/grow/branches",
            splits=splits,
            contingency=contingency,
            thresholds=thresholds,
            first_node=first_node,
            distributes_missing=settings.algorithm.distributes_missing,
        )
        grown.branches.append(branches)
        records = route(run, data, settings, records, branches)
        run.release(*finished)


def count_classes(run: Run, data: Encoded, records: Table) -> Table:
    return run.step("trees/grow/class_counts", records=records, is_weighted=data.is_weighted)


def _nodes(run: Run, data: Encoded, settings: GrowthSettings, above: Grown) -> Table:
    depth = len(above.nodes)
    return run.step(
        "trees/grow/nodes",
        class_counts=above.class_counts[-1],
        branches=above.branches[-1] if depth else None,
        parents=above.nodes[-1] if depth else None,
        depth=depth,
        rows_per_weight=data.rows_per_weight,
        min_split_weight=None if depth == settings.max_depth else settings.min_split * data.unit,
    )


def route(run: Run, data: Encoded, settings: GrowthSettings, records: Table, branches: Table) -> Table:
    return run.step(
        "trees/grow/routed",
        records=records,
        branches=branches,
        digits=data.digits,
        packs=len(data.packs),
        numbers=data.numbers,
        codes=data.codes,
        is_weighted=data.is_weighted,
        is_divisible=data.is_divisible,
        is_binary=settings.algorithm.is_binary,
        max_branches=MAX_SHARING_BRANCHES if data.may_pool else None,
    )
