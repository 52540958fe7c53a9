"""Growing a tree a depth at a time: count, score, choose, route."""

from dataclasses import dataclass, field
from functools import partial

from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.engines.base import DENSE_KEY_LIMIT, Hint
from sqlmine.steps import Run, progress
from sqlmine.trees.encode import Encoded

MAX_DEPTH = 250
_MOST_LANES = 8
_COARSE_FROM_CELLS = 200_000
# A bucket has 2 to this power corners.
_MOST_CLASSES_FOR_CORNERS = 6


@dataclass(frozen=True)
class Rules:
    """What decides a split. `min_leaf` is in records."""

    is_c45: bool
    min_leaf: int
    max_depth: int | None


@dataclass(frozen=True)
class Grown:
    """A table per depth, in the forms of trees/nodes, trees/scores and trees/branches."""

    nodes: list[Table] = field(default_factory=list)
    scores: list[Table] = field(default_factory=list)
    branches: list[Table] = field(default_factory=list)


def grow(run: Run, data: Encoded, rules: Rules) -> Grown:
    grown, records, first_node = Grown(), data.records, 1
    min_leaf = rules.min_leaf * (data.unit or 1)
    while True:
        depth = len(grown.nodes)
        nodes = run.step(
            "trees/nodes",
            records=records,
            branches=grown.branches[-1] if depth else None,
            parents=grown.nodes[-1] if depth else None,
            depth=depth,
            has_distributions=rules.is_c45,
            is_weighted=bool(data.unit),
            least_to_split=None if depth == rules.max_depth else 2 * min_leaf,
        )
        grown.nodes.append(nodes)
        progress.debug("Depth %d: %s nodes", depth, f"{nodes.rows:,}")
        counts = _counts(run, data, records, nodes, first_node) if data.packs else None
        cuts = _cuts(run, data, records, nodes, min_leaf) if data.numbers else None
        shared = {"counts": counts, "cuts": cuts, "shares_missing": rules.is_c45}
        scores = run.step(
            "trees/scores",
            nodes=nodes,
            is_c45=rules.is_c45,
            min_leaf=min_leaf,
            attributes=len(data.attributes) + 1,
            lanes=_lanes(data),
            **shared,
        )
        grown.scores.append(scores)
        if not scores.rows:
            run.release(counts, cuts, records if depth else None)
            return grown
        if depth == MAX_DEPTH:
            raise LimitError(
                f"the tree is deeper than the limit of {MAX_DEPTH}: set --max-depth or raise --min-leaf"
            )
        first_node += grown.branches[-1].rows if depth else 1
        grown.branches.append(run.step("trees/branches", scores=scores, first_node=first_node, **shared))
        routed = _routed(run, data, records, grown.branches[-1])
        run.release(counts, cuts, records if depth else None)
        records = routed


def _lanes(data: Encoded) -> int:
    """A few classes are cheaper side by side than a row each."""
    return data.classes.rows if data.classes.rows <= _MOST_LANES else 1


def _counts(run: Run, data: Encoded, records: Table, nodes: Table, first_node: int) -> Table:
    packs = len(data.packs)
    slots = nodes.rows * data.classes.rows * packs * data.pack_size
    is_dense = slots <= min(DENSE_KEY_LIMIT, records.rows * packs) and not data.unit
    return run.step(
        "trees/counts",
        Hint.DENSE_KEYS if is_dense else Hint.NONE,
        records=records,
        nodes=nodes,
        digits=data.digits,
        first_node=first_node,
        classes=data.classes.rows,
        packs=packs,
        pack_size=data.pack_size,
        attributes=len(data.attributes) + 1,
        codes=data.codes,
        lanes=_lanes(data),
        slots=slots if is_dense else None,
        is_weighted=bool(data.unit),
    )


def _cuts(run: Run, data: Encoded, records: Table, nodes: Table, min_leaf: int) -> Table:
    """Sorting is the cost, so many records are first counted in buckets, most of which can be ruled out."""
    classes = data.classes.rows
    is_coarse = (
        records.rows * len(data.numbers) >= _COARSE_FROM_CELLS and classes <= _MOST_CLASSES_FOR_CORNERS
    )
    step = partial(
        run.step, records=records, numbers=data.numbers, classes=classes, is_weighted=bool(data.unit)
    )
    series = step("trees/series", nodes=nodes, unit=data.unit, min_leaf=min_leaf, is_coarse=is_coarse)
    buckets = step("trees/buckets", series=series)
    doubtful = step("trees/doubtful", series=series, buckets=buckets) if is_coarse else None
    cuts = step("trees/cuts", series=series, buckets=buckets, doubtful=doubtful)
    run.release(series, buckets, doubtful)
    return cuts


def _routed(run: Run, data: Encoded, records: Table, branches: Table) -> Table:
    return run.step(
        "trees/routed",
        records=records,
        branches=branches,
        digits=data.digits,
        packs=len(data.packs),
        numbers=data.numbers,
        codes=data.codes,
        is_weighted=bool(data.unit),
    )
