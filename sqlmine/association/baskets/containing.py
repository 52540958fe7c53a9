"""`itemsets --containing`. Only the baskets that hold the items are searched."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmine.association.baskets.encode import Baskets
from sqlmine.core.quoting import Table, Text
from sqlmine.steps import Run


def baskets_containing(run: Run, baskets: Baskets, names: Sequence[str]) -> Baskets:
    """Supports remain shares of all the baskets."""
    shared = {"rows": baskets.rows, "keys": baskets.keys}
    keys = run.step("association/baskets/containing/keys", items=list(map(Text, names)), **shared)
    return replace(baskets, rows=run.view("association/baskets/containing/rows", baskets=keys, **shared))


def itemsets_containing(run: Run, decoded: Table, items: Table, names: Sequence[str]) -> Table:
    """The others have been counted in only some of their baskets."""
    return run.step(
        "association/baskets/containing/itemsets", itemsets=decoded, items=items, names=list(map(Text, names))
    )
