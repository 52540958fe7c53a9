"""What the analysis options need of the baskets themselves. It is read with the rest, so that all agree."""

from dataclasses import dataclass, replace

from sqlmine.association.baskets.encode import Baskets, as_lists, encode_items, in_lists
from sqlmine.association.baskets.options import DetailOptions
from sqlmine.association.baskets.shapes import BasketRows
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Kind
from sqlmine.sources.base import Source
from sqlmine.steps import Run


@dataclass(frozen=True)
class Evidence:
    """Tables in the forms of association/baskets/lists, association/measures/evidence/spending, association/measures/evidence/buyers and association/measures/evidence/chances."""

    lists: Table | None = None
    spending: Table | None = None
    buyers: Table | None = None
    chances: Table | None = None


def require_usable(run: Run, source: Source, rows: BasketRows, options: DetailOptions) -> None:
    named = options.row_columns | options.item_columns
    for role, column in rows.carried.items():
        option = named[role][1]
        if role not in ("segment", "customer") and not rows.has_row_per_item:
            advice = "" if option == "--value" else ", or a product table (--items) with that column"
            raise InputError(f"{option} needs a source with a row per basket and item{advice}")
        if option == "--value" and not column.is_numeric:
            with source.error_context():
                stray, filled = run.fetch_one(
                    "association/measures/evidence/not_a_number", rows=rows.table, column=Name(role)
                )
            why = f"it holds {stray!r}" if stray else "its type is not numeric" if filled else "it is empty"
            raise InputError(f"--value takes a column of numbers, and {column.name!r} is not one: {why}")


def gather(
    run: Run,
    source: Source,
    rows: BasketRows,
    baskets: Baskets,
    items: Table,
    *,
    with_lists: bool,
    with_chances: bool,
) -> Evidence:
    return Evidence(
        as_lists(run, baskets, items) if with_lists else None,
        _spending(run, source, rows, baskets, items),
        _buyers(run, baskets, items, rows.whole_keys) if "customer" in rows.carried else None,
        _chances(run, baskets, items) if with_chances else None,
    )


def _spending(run: Run, source: Source, rows: BasketRows, baskets: Baskets, items: Table) -> Table | None:
    factors = [
        {"name": Name(role), "is_float": column.kind is Kind.FLOAT}
        for role, column in rows.carried.items()
        if role.startswith("factor")
    ]
    if not factors:
        return None
    with source.error_context("--value must be under 9 trillion in each row"):
        blank, negative = run.fetch_one(
            "association/measures/evidence/odd_values", rows=baskets.rows, factors=factors
        )
        spending = in_lists(run, "association/measures/evidence/spending", baskets, items, factors=factors)
    if blank:
        run.notes.append(f"Rows with no --value, which count as 0: {blank:,}.")
    if negative:
        run.notes.append(
            f"Rows with a negative --value, such as returns, which --where can leave out: {negative:,}."
        )
    return spending


def _buyers(run: Run, baskets: Baskets, items: Table, keys: int) -> Table:
    customers = run.step("association/measures/evidence/customers", rows=baskets.rows)
    return in_lists(
        run, "association/measures/evidence/buyers", baskets, items, customers=customers, keys=keys
    )


def _chances(run: Run, baskets: Baskets, items: Table) -> Table:
    """From all items, so that no threshold changes it."""
    everything = encode_items(run, replace(baskets, min_count=0), rarest_first=False)
    lists = in_lists(
        run,
        "association/measures/evidence/sized_lists",
        baskets,
        everything,
        has_categories=bool(baskets.lineage),
    )
    chances = run.step(
        "association/measures/evidence/chances",
        lists=lists,
        everything=everything,
        items=items,
        lineage=baskets.lineage,
    )
    run.release(lists, everything)
    return chances
