"""`--customer`: how many different customers are behind a rule."""

from sqlmine.association.baskets.encode import Baskets, in_lists
from sqlmine.association.itemsets.containment import items_of_rules, search_for
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


def read_customer_lists(run: Run, baskets: Baskets, items: Table, keys: int) -> Table:
    customers = run.step("association/measures/customers/numbers", rows=baskets.rows)
    return in_lists(
        run, "association/measures/customers/lists", baskets, items, customers=customers, keys=keys
    )


def add_customers(run: Run, lattice: Lattice, rules: Table, lists: Table) -> Table:
    search = search_for(run, items_of_rules(run, rules, lattice.subsets, "itemset"), lists)
    counts = run.step(
        "association/measures/customers/counts", masks=search.masks("customer"), search=search.values
    )
    return run.step("association/measures/customers/rules", rules=rules, counts=counts)
