"""A rule is redundant if a more general one, with only some of its antecedent, is at least as confident."""

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


def add_redundancy(run: Run, lattice: Lattice, rules: Table) -> Table:
    """Down the levels from each rule to all that are more general, then up again with the best confidence."""
    steps_down: list[Table] = []
    for level in reversed(lattice.levels[2:]):
        steps_down.append(
            run.step(
                "association/measures/redundancy/more_general",
                rules=rules,
                longer=steps_down[-1] if steps_down else None,
                subsets=lattice.subsets,
                first_id=level.first_id,
                next_id=level.next_id,
            )
        )
    best: list[Table] = []
    for step in reversed(steps_down):
        shorter = best[-1] if best else None
        best.append(run.step("association/measures/redundancy/best_confidence", steps=step, shorter=shorter))
    judged = run.step("association/measures/redundancy/rules", rules=rules, more_general=best)
    run.release(*steps_down, *best)
    return judged
