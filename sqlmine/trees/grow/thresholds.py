"""C4.5's thresholds for numeric attributes.

A threshold is chosen by information gain, and its gain is then lessened by an MDL (minimum description
length) penalty, as in J. R. Quinlan, "Improved Use of Continuous Attributes in C4.5", Journal of Artificial
Intelligence Research 4, 77-90, 1996.
"""

from collections.abc import Sequence
from functools import partial

from sqlmine.core.quoting import Table
from sqlmine.steps import Run
from sqlmine.trees.encode.codes import Encoded

# Records times numeric attributes, at one depth.
_BUCKETED_FROM_VALUES = 200_000
# The bound that rules a bucket out looks at 2 to this power corners.
_MAX_CLASSES_FOR_BUCKETS = 6


def best_thresholds(run: Run, data: Encoded, records: Table, nodes: Table, min_leaf: int) -> Table:
    """Sorting is the cost, so many records are first counted in buckets, most of which can be ruled out."""
    classes = data.classes.rows
    is_bucketed = (
        records.rows * len(data.numbers) >= _BUCKETED_FROM_VALUES and classes <= _MAX_CLASSES_FOR_BUCKETS
    )
    step = partial(
        run.step, records=records, numbers=data.numbers, classes=classes, is_weighted=data.is_weighted
    )
    totals = step(
        "trees/grow/thresholds/totals",
        nodes=nodes,
        unit=data.unit,
        min_leaf=min_leaf,
        is_bucketed=is_bucketed,
    )
    buckets = step("trees/grow/thresholds/buckets", totals=totals)
    candidates = None
    if is_bucketed:
        candidates = step("trees/grow/thresholds/candidate_buckets", totals=totals, buckets=buckets)
    best = step("trees/grow/thresholds/best", totals=totals, buckets=buckets, candidates=candidates)
    run.release(totals, buckets, candidates)
    return best


def threshold_values(run: Run, data: Encoded, branches_by_depth: Sequence[Table]) -> Table:
    """The tree is grown on ranks. This gives each of its thresholds as a value."""
    branches = run.view("core/union_all", tables=branches_by_depth)
    tables = [
        run.step(
            "trees/grow/thresholds/threshold_values",
            branches=branches,
            values=data.values,
            is_decimal=attribute_type == "decimal",
        )
        for attribute_type in sorted({a.type for a in data.attributes if a.test == "threshold"})
    ]
    run.release(branches)
    return tables[0] if len(tables) == 1 else run.step("core/union_all", tables=tables)
