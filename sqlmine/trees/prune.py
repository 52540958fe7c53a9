"""C4.5's pessimistic pruning, also called error-based pruning. It replaces subtrees, and raises none."""

from collections.abc import Sequence

from sqlmine.core.quoting import Table
from sqlmine.steps import Run


def prune(run: Run, nodes_by_depth: Sequence[Table], unit: int) -> Table:
    """Whether each node `is_pruned` to a leaf, decided from the bottom up. A record weighs `unit`."""
    by_depth: list[Table] = []
    for nodes in reversed(nodes_by_depth):
        children = by_depth[-1] if by_depth else None
        by_depth.append(
            run.step("trees/prune/pessimistic_pruning", nodes=nodes, children=children, unit=unit)
        )
    pruning = run.step("core/union_all", tables=by_depth)
    run.release(*by_depth)
    return pruning
