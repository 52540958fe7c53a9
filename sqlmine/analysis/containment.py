"""Finding the baskets that hold given sets of items, frequent or not."""

from sqlmine.engines.base import SMALL_TABLE
from sqlmine.quoting import Sql, Table
from sqlmine.steps import Run


def search_for(run: Run, members: Table | Sql, largest: int, lists: Table) -> dict[str, object]:
    """What the macro in containment/_words needs. `members` has id and item; no set has over `largest`."""
    sets = run.step("containment/sets", members=members, largest=max(largest, 2))
    return {"sets": sets, "largest": largest, "lists": lists, "is_small": lists.rows < SMALL_TABLE}


def count_sets(run: Run, members: Table | Sql, largest: int, lists: Table) -> Table:
    """id and count of each set that occurs."""
    return run.step("containment/counts", search=search_for(run, members, largest, lists))
