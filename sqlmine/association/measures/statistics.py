"""Fisher's exact test, and the significance of a rule that a search has found.

The correction for the search is that of Webb, "Layered critical values: a powerful direct-adjustment
approach to discovering significant patterns", Machine Learning, 2008.
"""

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


def fisher_tails(run: Run, tables: Table) -> Table:
    """log_p for each different contingency table, which is a row of the four counts."""
    return run.step("association/measures/statistics/fisher", tables=tables)


def add_significance(run: Run, lattice: Lattice, rules: Table) -> Table:
    return run.step(
        "association/measures/statistics/significance",
        rules=rules,
        tails=fisher_tails(run, rules),
        itemsets=lattice.decoded,
        l1=lattice.l1,
    )
