"""The columns of NAME_diff, and its rows in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.association.diff.periods import Period
from sqlmine.output.answer import Answer
from sqlmine.output.layouts import layout_of, printable, share
from sqlmine.output.presentation import Listing
from sqlmine.output.presentation import headline as timed_headline
from sqlmine.output.result import Result

_REAL = ("new", "gone", "rose", "fell")
_WITHIN_CHANCE = ("just over", "just under", "maybe new", "maybe gone")
_UNDECIDED = ("filtered", "unknown")
KINDS = (*_REAL, *_WITHIN_CHANCE, *_UNDECIDED)
COLUMNS = {
    "segment": "The group of baskets that this row is about.",
    "rank": "1 for the strongest sign of change.",
    "change": "More than chance: new, gone, rose, fell. Across a threshold, but within chance: "
    "just over, just under, or maybe new and maybe gone if one count is only bounded. "
    "Left out of one run by another option: filtered, or unknown if it cannot be measured there.",
    "antecedent": "The items on the left (if).",
    "consequent": "The items on the right (then).",
    "antecedent_labels": "The labels of the antecedent, in its order.",
    "consequent_labels": "The labels of the consequent, in its order.",
    "measure": "What changed: confidence, lift, support, or the support of the antecedent or consequent.",
    "p_value": "Fisher's exact test of that change, two-sided. NULL if nothing could be tested.",
    "p_adjusted": "p_value times the number of tests, and at most 1.",
    "is_listed_before": "It is among the rules of the earlier run.",
    "is_listed_after": "It is among the rules of the later run.",
    **{
        f"{value}_{period}": f"Its {value} in the {run} run. NULL if that cannot be known."
        for value in ("count", "support", "confidence", "lift")
        for period, run in (("before", "earlier"), ("after", "later"))
    },
    "count_at_most": "A bound on the count that is NULL, if there is one.",
}


def headline(counts: Mapping[str, int], earlier: Period, later: Period) -> str:
    span = f"since {earlier.label}" if earlier.is_replaced else f"from {earlier.label} to {later.label}"
    return f"{_tallied(counts, _REAL) or 'no change beyond chance'}, {span}"


def answer(result: Result, top: Sequence[Mapping[str, Any]]) -> Answer:
    summary, counts = result.summary, result.summary["changes"]
    before, after = summary["before"], summary["after"]
    sentences = [
        f"{result.name}: {timed_headline(summary)}",
        f"Rules: {before['rules']:,} → {after['rules']:,}, of which {summary['steady']:,} held steady. "
        f"Baskets: {before['baskets']:,} → {after['baskets']:,}.",
    ]
    if within_chance := _tallied(counts, _WITHIN_CHANCE):
        sentences.append(f"Across a threshold, but within chance: {within_chance}.")
    if undecided := _tallied(counts, _UNDECIDED):
        sentences.append(f"Left out of one run by its options: {undecided}.")
    sentences += [*summary["notes"], f"Stored: {result.tables['diff']} in {result.db}"]
    listings = []
    for title, kinds in (("Changes beyond chance", _REAL), ("Other differences", KINDS[len(_REAL) :])):
        if rows := [row for row in top if row["change"] in kinds]:
            total = sum(counts[kind] for kind in kinds)
            listings.append(
                _listing(title + f": the top {len(rows):,} of {total:,}" * (len(rows) < total), rows)
            )
    return Answer(summary, sentences, listings)


def _tallied(counts: Mapping[str, int], kinds: Sequence[str]) -> str:
    return ", ".join(f"{counts[kind]:,} {kind}" for kind in kinds if counts[kind])


def _listing(title: str, rows: Sequence[Mapping[str, Any]]) -> Listing:
    spell_items = layout_of("rules").text_columns["antecedent"]
    leading = ["segment"] * ("segment" in rows[0]) + ["change"]
    cells = [
        [
            *(printable(row[column]) for column in leading),
            *(spell_items(row.get(f"{side}_labels") or row[side]) for side in ("antecedent", "consequent")),
            " → ".join(_count(row, period) for period in ("before", "after")),
            " → ".join(_share(row[f"confidence_{period}"]) for period in ("before", "after")),
            " → ".join(_ratio(row[f"lift_{period}"]) for period in ("before", "after")),
            "?" if row["p_adjusted"] is None else f"{row['p_adjusted']:.2g}",
        ]
        for row in rows
    ]
    return Listing(
        title, [*leading, "antecedent", "consequent"], ["count", "confidence", "lift", "p_adjusted"], cells
    )


def _count(row: Mapping[str, Any], period: str) -> str:
    count, most = row[f"count_{period}"], row["count_at_most"]
    return f"{count:,}" if count is not None else "?" if most is None else f"≤{most:,}"


def _ratio(value: float | None) -> str:
    return "?" if value is None else f"{value:,.2f}"


def _share(value: float | None) -> str:
    return "?" if value is None else share(value)
