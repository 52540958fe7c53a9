"""A tree for --positive: its size and its smoothing are those that rank held-out records best.

The smoothing is hierarchical shrinkage, as in A. Agarwal and others, "Hierarchical Shrinkage: Improving the
Accuracy and Interpretability of Tree-Based Methods", ICML 2022.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.core.quoting import Name, Table
from sqlmine.steps import Run
from sqlmine.trees.encode.codes import Encoded
from sqlmine.trees.grow.levels import Grown, count_classes, grow, route
from sqlmine.trees.grow.settings import GrowthSettings
from sqlmine.trees.options import TreeOptions

# Each fold costs about one more tree, and many records need few folds.
_FOLDS, _FOLDS_OF_MANY, _MANY_RECORDS = 5, 3, 10_000
# In records. The first is taken where the folds cannot tell.
_SMOOTHINGS = (1, 10, 30, 100, 300, 1000, 3000)
# In bits: each is about 1.4 times the one before.
_MIN_GAINS = sorted({0, *(round(2 ** (power / 2)) for power in range(41))})
# A smaller tree is preferred if its AUC is this close to the best.
_AUC_TOLERANCE = 0.0005


@dataclass(frozen=True)
class Scoring:
    """`class_counts` has the target's own classes, where the trees were grown on only two."""

    grown: Grown
    pruning: Table
    class_counts: Table
    smoothing: int


def grow_for_scores(run: Run, data: Encoded, settings: GrowthSettings, options: TreeOptions) -> Scoring:
    """The tree of all records has the root 1. Beside it grows a tree for each fold, without that fold."""
    folds = _FOLDS if data.records.rows < _MANY_RECORDS else _FOLDS_OF_MANY
    names = ["weight"] * data.is_weighted + [f"pack_{pack}" for pack in range(len(data.packs))]
    columns = list(map(Name, [*names, *(f"number_{number}" for number in data.numbers)]))
    folded = run.step(
        "trees/evaluate/folds",
        records=data.records,
        columns=[(column, False) for column in [Name("class"), *columns]],
        seed=options.seed,
        folds=folds,
        holdout=None,
    )
    shared = {"folded": folded, "folds": folds, "columns": columns, "positive": data.classes.positive}
    training = run.step("trees/scoring/roots", is_for_growth=True, **shared)
    tested = run.step("trees/scoring/roots", is_for_growth=False, **shared)
    run.release(data.records, folded)
    grown = grow(run, replace(data, records=training, class_count=2), settings, roots=1 + folds)
    reached = _class_counts(run, data, settings, tested, grown.branches)
    nodes = run.step("core/union_all", tables=grown.nodes)
    gains = run.step(
        "trees/scoring/subtree_gains",
        nodes=nodes,
        splits=run.subquery("core/union_all", tables=grown.splits),
        unit=data.unit,
    )
    chances = run.step(
        "trees/scoring/chances",
        nodes=nodes,
        class_counts=run.subquery("core/union_all", tables=grown.class_counts),
        classes=[1],
        smoothings=_SMOOTHINGS,
        unit=data.unit,
    )
    scored = run.subquery(
        "trees/scoring/held_out_scores",
        nodes=nodes,
        gains=gains,
        chances=chances,
        reached=reached,
        positive=data.classes.positive,
        min_gains=_MIN_GAINS[:1] if options.prune is False else _MIN_GAINS,
    )
    aucs = run.subquery(
        "trees/evaluate/auc", scored=scored, keys=list(map(Name, ("root", "min_gain", "smoothing")))
    )
    best = run.fetch("trees/scoring/best_size", aucs=aucs, tolerance=_AUC_TOLERANCE)
    min_gain, smoothing = best[0] if best else (_MIN_GAINS[0], _SMOOTHINGS[0])
    pruning = run.step("trees/scoring/pruning", gains=gains, min_gain=min_gain)
    run.release(nodes, gains, chances)
    return Scoring(grown, pruning, reached, smoothing)


def smoothed_shares(run: Run, data: Encoded, scoring: Scoring, nodes: Table) -> Table:
    chances = run.subquery(
        "trees/scoring/chances",
        nodes=nodes,
        class_counts=scoring.class_counts,
        classes=list(range(data.class_count)),
        smoothings=[scoring.smoothing],
        unit=data.unit,
    )
    return run.step("trees/scoring/shares", chances=chances, class_weights=data.classes.weights)


def _class_counts(
    run: Run, data: Encoded, settings: GrowthSettings, records: Table, branches_by_depth: Sequence[Table]
) -> Table:
    """Of these records, at every node that they reach."""
    by_depth = [count_classes(run, data, records)]
    for branches in branches_by_depth:
        above, records = records, route(run, data, settings, records, branches)
        by_depth.append(count_classes(run, data, records))
        run.release(above)
    counts = run.step("core/union_all", tables=by_depth)
    run.release(records, *by_depth)
    return counts
