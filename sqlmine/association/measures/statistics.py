"""Fisher's exact test, and the significance of a rule that a search has found.

The correction for the search is that of Webb, "Layered critical values: a powerful direct-adjustment
approach to discovering significant patterns", Machine Learning, 2008.
"""

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run


def fisher_tails(run: Run, tables: Table) -> Table:
    """log_p for each different contingency table, which is a row of the four counts."""
    return run.step("association/measures/statistics/fisher", tables=tables)


def affinity_changes(run: Run, samples: Table | Sql) -> Sql:
    """The rows whose two samples may differ in affinity, each with its log_p."""
    return run.subquery("association/measures/statistics/affinity_change", samples=samples)


def add_significance(run: Run, lattice: Lattice, rules: Table) -> Table:
    return run.step(
        "association/measures/statistics/significance",
        rules=rules,
        tails=fisher_tails(run, rules),
        itemsets=lattice.decoded,
        l1=lattice.l1,
    )


def beyond_basket_size(run: Run, rules: Table, log_alpha: float) -> Table:
    """The rules that stay significant once the baskets' sizes are allowed for."""
    tables = run.step("association/measures/statistics/size_adjusted_tables", rules=rules)
    tails = fisher_tails(run, tables)
    return run.step(
        "association/measures/statistics/beyond_basket_size",
        rules=rules,
        tables=tables,
        tails=tails,
        log_alpha=log_alpha,
    )
