"""The changes between two runs, in words."""

from collections.abc import Sequence

from sqlmine.association.diff.compare import Changes, FirstRun
from sqlmine.association.diff.kind import CHANGES, PRODUCTS, UNDECIDED, WITHIN_CHANCE, tallied
from sqlmine.core.formatting import Listing, p_value
from sqlmine.output.answer import Answer
from sqlmine.output.cells import Record, format_cell, told_apart
from sqlmine.store.kinds import Part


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
    if causes := figures.causes_in_words:
        sentences.append(f"Beyond chance: {causes}.")
    if within_chance := tallied(figures.changes, WITHIN_CHANCE):
        sentences.append(f"Across a threshold, but within chance: {within_chance}.")
    if undecided := tallied(figures.changes, UNDECIDED):
        sentences.append(f"Left out of one run by its options: {undecided}.")
    sentences += [*summary.notes, f"Stored: {', '.join(summary.tables.values())} in {found.result.db}"]
    others = sum(figures.changes[change] for change in (*WITHIN_CHANCE, *UNDECIDED))
    groups = [
        ("Changes of affinity", CHANGES, found.affinities, figures.causes["affinity"], "p_affinity"),
        (PRODUCTS.title, PRODUCTS, found.products, figures.products, "p_adjusted"),
        ("Other changes beyond chance", CHANGES, found.unclear, figures.causes["unclear"], "p_adjusted"),
        ("Other differences", CHANGES, found.within_chance, others, "p_adjusted"),
    ]
    listings = [
        _listing(title + f": the top {len(rows):,} of {total:,}" * (len(rows) < total), part, rows, test)
        for title, part, rows, total, test in groups
        if rows
    ]
    return Answer(summary.as_dict(), sentences, listings)


def _listing(title: str, part: Part, rows: Sequence[Record], test: str) -> Listing:
    texts = [
        name for name in ("segment", "change", "antecedent", "consequent", "item", "label") if name in rows[0]
    ]
    measures = ("count", "support") if part is PRODUCTS else ("count", "confidence", "lift")
    cells = [
        [
            *(format_cell(part, row, column) for column in texts),
            *(
                f"{_known(part, row, f'{name}_before')} → {_known(part, row, f'{name}_after')}"
                for name in measures
            ),
            "?" if row[test] is None else p_value(row[test]),
        ]
        for row in told_apart(part, rows)
    ]
    return Listing(title, texts, [*measures, test], cells)


def _known(part: Part, row: Record, column: str) -> str:
    """Its value, or else the bound on a count."""
    has_bound = column.startswith("count") and row["count_at_most"] is not None
    return format_cell(part, row, column) or (f"≤{row['count_at_most']:,}" if has_bound else "?")
