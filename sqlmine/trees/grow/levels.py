"""The loop over depths: count the classes, choose each node's split, and route the records."""

from dataclasses import dataclass, field

from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.engines.base import SMALL_TABLE, Hint
from sqlmine.steps import Run, progress
from sqlmine.trees.c45 import MAX_SHARING_BRANCHES
from sqlmine.trees.encode.codes import Encoded
from sqlmine.trees.grow.contingency import class_columns, contingency_tables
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
    _add_nodes(run, data, settings, grown, count_classes(run, data, records))
    while True:
        nodes, depth = grown.nodes[-1], len(grown.nodes) - 1
        progress.debug("Depth %d: %s nodes", depth, f"{nodes.rows:,}")
        # The root goes on even so, since NAME_gains needs a table of splits, if only an empty one.
        if depth and (depth == settings.max_depth or not records.rows):
            run.release(records)
            return grown
        contingency = contingency_tables(run, data, records, nodes, first_node) if data.packs else None
        thresholds = best_thresholds(run, data, settings, records, nodes) if data.numbers else None
        if contingency and settings.algorithm.is_binary:
            thresholds = with_equalities(run, data, settings, contingency, thresholds)
            contingency = None
        splits = choose_splits(run, data, settings, nodes, contingency, thresholds)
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
        if contingency and not thresholds and not data.is_divisible:
            # The new nodes are known before any record moves, so those of the leaves need not.
            counts = run.step(
                "trees/grow/branch_class_counts",
                contingency=contingency,
                branches=branches,
                class_columns=class_columns(data),
            )
            _add_nodes(run, data, settings, grown, counts)
            records = route(run, data, settings, records, branches, only_open=grown.nodes[-1])
        else:
            records = route(run, data, settings, records, branches)
            _add_nodes(run, data, settings, grown, count_classes(run, data, records))
        run.release(*finished)


def count_classes(run: Run, data: Encoded, records: Table) -> Table:
    return run.step("trees/grow/class_counts", records=records, is_weighted=data.is_weighted)


def _add_nodes(run: Run, data: Encoded, settings: GrowthSettings, grown: Grown, class_counts: Table) -> None:
    depth = len(grown.nodes)
    nodes = run.step(
        "trees/grow/nodes",
        class_counts=class_counts,
        branches=grown.branches[-1] if depth else None,
        parents=grown.nodes[-1] if depth else None,
        depth=depth,
        rows_per_weight=data.rows_per_weight,
        min_split_weight=None if depth == settings.max_depth else settings.min_split * data.unit,
    )
    grown.class_counts.append(class_counts)
    grown.nodes.append(nodes)


def route(
    run: Run,
    data: Encoded,
    settings: GrowthSettings,
    records: Table,
    branches: Table,
    only_open: Table | None = None,
) -> Table:
    return run.step(
        "trees/grow/routed",
        Hint.DENSE_JOINS if records.rows > SMALL_TABLE else Hint.NONE,
        nodes=only_open,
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
