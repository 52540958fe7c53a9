"""`--value`: the revenue of a rule's items, and what the baskets that lack its consequent might add."""

from sqlmine.association.baskets.encode import Baskets, in_lists
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.itemsets.containment import items_of_rules, search_for
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Kind
from sqlmine.sources.base import Source
from sqlmine.steps import Run


def require_numbers(run: Run, source: Source, rows: BasketRows) -> None:
    for role, column in rows.factors.items():
        if not column.is_numeric:
            with source.error_context():
                stray, filled = run.fetch_one(
                    "association/measures/revenue/not_a_number", rows=rows.table, column=Name(role)
                )
            why = f"it holds {stray!r}" if stray else "its type is not numeric" if filled else "it is empty"
            raise InputError(f"--value takes a column of numbers, and {column.name!r} is not one: {why}")


def read_revenue_lists(run: Run, source: Source, rows: BasketRows, baskets: Baskets, items: Table) -> Table:
    factors = [
        {"name": Name(role), "is_float": column.kind is Kind.FLOAT} for role, column in rows.factors.items()
    ]
    with source.error_context("--value must be under 9 trillion in each row"):
        blank, negative = run.fetch_one(
            "association/measures/revenue/odd_values", rows=baskets.rows, factors=factors
        )
        lists = in_lists(run, "association/measures/revenue/lists", baskets, items, factors=factors)
    if blank:
        run.notes.append(f"Rows with no --value, which count as 0: {blank:,}.")
    if negative:
        run.notes.append(
            f"Rows with a negative --value, such as returns, which --where can leave out: {negative:,}."
        )
    return lists


def add_revenue(run: Run, lattice: Lattice, rules: Table, lists: Table) -> Table:
    search = search_for(run, items_of_rules(run, rules, lattice.subsets, "consequent", "itemset"), lists)
    by_mask = search.project("association/measures/revenue/by_mask")
    revenue = run.step("association/measures/revenue/by_itemset", by_mask=by_mask, search=search.values)
    return run.step("association/measures/revenue/rules", rules=rules, revenue=revenue)
