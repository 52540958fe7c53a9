"""C4.5's thresholds for numeric attributes.

A threshold is chosen by information gain, and its gain is then lessened by an MDL (minimum description
length) penalty, as in J. R. Quinlan, "Improved Use of Continuous Attributes in C4.5", Journal of Artificial
Intelligence Research 4, 77-90, 1996.
"""

from sqlmine.core.quoting import Table
from sqlmine.engines.base import Hint
from sqlmine.steps import Run
from sqlmine.trees.encode.codes import Encoded
from sqlmine.trees.encode.columns import BLOCK_SIZE
from sqlmine.trees.grow.settings import GrowthSettings

# Records times numeric attributes, at one depth.
_BUCKETED_FROM_VALUES = 100_000
# The bound that rules a bucket out looks at 2 to this power corners.
_MAX_CLASSES_FOR_BUCKETS = 6
_PARTS = 8


def best_thresholds(run: Run, data: Encoded, settings: GrowthSettings, records: Table, nodes: Table) -> Table:
    """Sorting is the cost, so many records are first counted in buckets, most of which can be ruled out."""
    shared = {
        "records": records,
        "nodes": nodes,
        "numbers": data.numbers,
        "classes": data.class_count,
        "is_weighted": data.is_weighted,
        "rows_per_weight": data.rows_per_weight,
        **_limits(data, settings),
    }
    if (
        records.rows * len(data.numbers) < _BUCKETED_FROM_VALUES
        or data.class_count > _MAX_CLASSES_FOR_BUCKETS
    ):
        return run.step("trees/grow/thresholds/sorted", **shared)
    return _best_in_buckets(run, shared | {"repeating": data.repeating, "parts": _PARTS})


def _best_in_buckets(run: Run, shared: dict[str, object]) -> Table:
    """The buckets that remain are cut into parts, and the parts that remain into single values."""
    made: list[Table] = []

    def step(template: str, hint: Hint = Hint.NONE, /, **values: object) -> Table:
        made.append(run.step(f"trees/grow/thresholds/{template}", hint, **shared, **values))
        return made[-1]

    def boundaries_inside(parents: Table, candidates: Table | None) -> Table:
        smaller = run.subquery(
            "trees/grow/thresholds/smaller_buckets", values=values, candidates=candidates, **shared
        )
        return step("boundaries", buckets=smaller, parents=parents, totals=totals)

    def candidates_among(found: Table) -> Table:
        return step("candidate_buckets", boundaries=found, shared_boundaries=run.shared(found), totals=totals)

    ranges = step("ranges")
    buckets = step("buckets", Hint.DENSE_JOINS, ranges=ranges)
    totals = step("totals", buckets=buckets, ranges=ranges)
    boundaries = [step("boundaries", buckets=buckets, parents=None, totals=totals)]
    candidates = candidates_among(boundaries[-1])
    if candidates.rows:
        values = step("candidate_values", Hint.DENSE_JOINS, ranges=ranges, candidates=candidates)
        boundaries.append(boundaries_inside(candidates, None))
        parts = candidates_among(boundaries[-1])
        boundaries.append(boundaries_inside(parts, parts))
    best = step("best", boundaries=boundaries, totals=totals)
    run.release(*made[:-1])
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
            nodes=nodes,
            sorted_values=run.subquery("core/union_all", tables=sorted_values),
            is_decimal=number_type == "decimal",
            block_size=BLOCK_SIZE,
        )
        for number_type, sorted_values in data.sorted_values.items()
    ]
    return tables[0] if len(tables) == 1 else run.step("core/union_all", tables=tables)
