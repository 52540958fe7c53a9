"""C4.5's thresholds for numeric attributes.

A threshold is chosen by information gain, and its gain is then lessened by an MDL (minimum description
length) penalty, as in J. R. Quinlan, "Improved Use of Continuous Attributes in C4.5", Journal of Artificial
Intelligence Research 4, 77-90, 1996.
"""

from functools import partial

from sqlmine.core.quoting import Table
from sqlmine.steps import Run
from sqlmine.trees.encode.codes import Encoded
from sqlmine.trees.grow.settings import GrowthSettings

# Records times numeric attributes, at one depth.
_BUCKETED_FROM_VALUES = 200_000
# The bound that rules a bucket out looks at 2 to this power corners.
_MAX_CLASSES_FOR_BUCKETS = 6


def best_thresholds(run: Run, data: Encoded, settings: GrowthSettings, records: Table, nodes: Table) -> Table:
    """Sorting is the cost, so many records are first counted in buckets, most of which can be ruled out."""
    step = partial(
        run.step,
        records=records,
        nodes=nodes,
        numbers=data.numbers,
        classes=data.class_count,
        is_weighted=data.is_weighted,
        rows_per_weight=data.rows_per_weight,
        **_limits(data, settings),
    )
    if (
        records.rows * len(data.numbers) < _BUCKETED_FROM_VALUES
        or data.class_count > _MAX_CLASSES_FOR_BUCKETS
    ):
        return step("trees/grow/thresholds/sorted")
    totals = step("trees/grow/thresholds/totals")
    buckets = step("trees/grow/thresholds/buckets", totals=totals)
    candidates = step("trees/grow/thresholds/candidate_buckets", totals=totals, buckets=buckets)
    best = step("trees/grow/thresholds/best", totals=totals, buckets=buckets, candidates=candidates)
    run.release(totals, buckets, candidates)
    return best


def with_equalities(
    run: Run, data: Encoded, settings: GrowthSettings, contingency: Table, thresholds: Table | None
) -> Table:
    """Every split in two: the best test X = value of each categorical attribute, and the best thresholds."""
    equalities = run.subquery(
        "trees/grow/equalities",
        contingency=contingency,
        attributes=data.attribute_ids,
        **_limits(data, settings),
    )
    both = run.step("core/union_all", tables=[equalities, *filter(None, [thresholds])])
    run.release(contingency, thresholds)
    return both


def _limits(data: Encoded, settings: GrowthSettings) -> dict[str, float]:
    return {
        "unit": data.unit,
        "penalty_unit": settings.algorithm.mdl_share * data.unit,
        "min_leaf": settings.min_leaf * data.unit,
    }


def threshold_values(run: Run, data: Encoded, nodes: Table) -> Table:
    """The tree is grown on ranks. This gives each of its thresholds as a value."""
    tables = [
        run.step(
            "trees/grow/thresholds/threshold_values",
            branches=nodes,
            values=data.values,
            is_decimal=attribute_type == "decimal",
        )
        for attribute_type in sorted({a.type for a in data.attributes if a.test == "threshold"})
    ]
    return tables[0] if len(tables) == 1 else run.step("core/union_all", tables=tables)
