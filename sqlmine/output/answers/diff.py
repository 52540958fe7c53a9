"""The changes between two runs, in words."""

from collections.abc import Sequence

from sqlmine.association.diff.compare import Changes, FirstRun
from sqlmine.association.diff.kind import BEYOND_CHANCE, CHANGES, UNDECIDED, WITHIN_CHANCE, tallied
from sqlmine.core.formatting import Listing, p_value
from sqlmine.output.answer import Answer
from sqlmine.output.cells import Record, format_cell

_MEASURES = ("count", "confidence", "lift")


def answer(found: Changes | FirstRun) -> Answer:
    if isinstance(found, FirstRun):
        said = f"{found.name} has no previous run of rules, so there is nothing to compare yet."
        return Answer({"command": "diff", "name": found.name, "before": None, "notes": [said]}, [said])
    summary = found.result.stored.summary
    figures, before, after = summary.figures, summary.figures.before, summary.figures.after
    sentences = [
        f"{summary.name}: {summary.headline}",
        f"Rules: {before['rules']:,} → {after['rules']:,}, of which {figures.steady:,} held steady. "
        f"Baskets: {before['baskets']:,} → {after['baskets']:,}.",
    ]
    if within_chance := tallied(figures.changes, WITHIN_CHANCE):
        sentences.append(f"Across a threshold, but within chance: {within_chance}.")
    if undecided := tallied(figures.changes, UNDECIDED):
        sentences.append(f"Left out of one run by its options: {undecided}.")
    sentences += [*summary.notes, f"Stored: {summary.tables[CHANGES.suffix]} in {found.result.db}"]
    listings = []
    groups = {"Changes beyond chance": BEYOND_CHANCE, "Other differences": (*WITHIN_CHANCE, *UNDECIDED)}
    for title, changes in groups.items():
        if rows := [row for row in found.strongest if row["change"] in changes]:
            total = sum(figures.changes[change] for change in changes)
            listings.append(
                _listing(title + f": the top {len(rows):,} of {total:,}" * (len(rows) < total), rows)
            )
    return Answer(summary.as_dict(), sentences, listings)


def _listing(title: str, rows: Sequence[Record]) -> Listing:
    texts = [*["segment"] * ("segment" in rows[0]), "change", "antecedent", "consequent"]
    cells = [
        [
            *(format_cell(CHANGES, row, column) for column in texts),
            *(f"{_known(row, f'{name}_before')} → {_known(row, f'{name}_after')}" for name in _MEASURES),
            "?" if row["p_adjusted"] is None else p_value(row["p_adjusted"]),
        ]
        for row in rows
    ]
    return Listing(title, texts, [*_MEASURES, "p_adjusted"], cells)


def _known(row: Record, column: str) -> str:
    """Its value, or else the bound on a count."""
    has_bound = column.startswith("count") and row["count_at_most"] is not None
    return format_cell(CHANGES, row, column) or (f"≤{row['count_at_most']:,}" if has_bound else "?")
