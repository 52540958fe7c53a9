"""What `diff` and `trend` share: reading a ranked table of changes for a summary."""

from collections.abc import Sequence
from typing import Any

from sqlmine.core.quoting import Name, Table
from sqlmine.steps import Run

Change = dict[str, Any]

# Among how many rows to look for each different change.
_ROWS_PER_CHANGE = 50


def tally(run: Run, changes: Table, column: str, values: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = dict(run.fetch("association/changes/tally", changes=changes, column=Name(column)))
    return {value: found.get(value, 0) for value in values}


def strongest(run: Run, changes: Table, limit: int, skipped: int = 0) -> list[Change]:
    if not limit:
        return []
    columns = [column.name for column in run.engine.columns(changes)]
    rows = run.fetch("association/changes/strongest", changes=changes, skipped=skipped, limit=limit)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def strongest_different(run: Run, changes: Table, limit: int, among: int, skipped: int = 0) -> list[Change]:
    """Of the next `among` rules. One change of affinity shows in every rule that holds its two items."""
    shown: list[Change] = []
    for rule in strongest(run, changes, min(among, limit * _ROWS_PER_CHANGE), skipped):
        if len(shown) < limit and not any(_share_a_pair(rule, other) for other in shown):
            shown.append(rule)
    return shown


def _share_a_pair(one: Change, other: Change) -> bool:
    shared = {*one["antecedent"], *one["consequent"]} & {*other["antecedent"], *other["consequent"]}
    return len(shared) > 1 and one.get("segment") == other.get("segment")
