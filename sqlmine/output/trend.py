"""The changes that `trend` found, in a few words each."""

from sqlmine.association.trend.kind import TREND_CHANGES, TrendFigures
from sqlmine.core.formatting import Listing
from sqlmine.output.cells import Record, format_cell, told_apart


def changes_listing(figures: TrendFigures) -> Listing:
    rows, total = told_apart(TREND_CHANGES, figures.strongest), sum(figures.changes.values())
    title = "Changes of affinity" + f": {len(rows):,} that differ, of {total:,}" * (len(rows) < total)
    return Listing(
        title, ["rule", "change"], ["lift", f"by {figures.every}"], [_row(row, figures.every) for row in rows]
    )


def _row(row: Record, every: str) -> list[str]:
    def cell(column: str) -> str:
        return format_cell(TREND_CHANGES, row, column)

    first, last = (day and _period(day, every) for day in (row["first_period"], row["last_period"]))
    when = f"from {first}" if last is None else f"in {first}" if first == last else f"{first} to {last}"
    return [
        (f"{cell('segment')}: " if "segment" in row else "") + f"{cell('antecedent')} ⇒ {cell('consequent')}",
        f"{row['change']} {when}",
        f"{cell('lift_otherwise')} → {cell('lift_during')}",
        cell("lifts"),
    ]


def _period(first_day: str, every: str) -> str:
    """
    >>> [_period("2024-04-01", every) for every in ("week", "month", "quarter")]
    ['2024-04-01', '2024-04', '2024-Q2']
    """
    year, month, _ = first_day.split("-")
    return {"month": f"{year}-{month}", "quarter": f"{year}-Q{int(month) // 3 + 1}"}.get(every, first_day)
