"""The measures of one rule, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.association.check.check import CheckedRule
from sqlmine.association.check.rule_text import Side
from sqlmine.core.formatting import Listing, p_value, printable, share
from sqlmine.output.answer import Answer

_SHOWN = ("support", "coverage", "confidence", "lift", "leverage", "conviction", "odds_ratio", "p_value")
_ALPHA = 0.05


def answer(rule: CheckedRule) -> Answer:
    sides, found = rule.sides, rule.measures
    sentence = _sentence(sides, found, rule.expected[0][0], rule.baskets)
    summary = {
        "command": "check",
        "source": rule.source,
        "rule": f"{sides[0]} => {sides[1]}",
        "baskets": rule.baskets,
        **found,
        "observed": rule.observed,
        "expected": rule.expected,
        "sentence": sentence,
        "notes": rule.notes,
    }
    values = [[name, _spelled(name, found[name])] for name in _SHOWN]
    listings = [
        _contingency_table(sides, rule.observed, rule.expected),
        Listing("Measures", ["measure"], ["value"], values),
    ]
    return Answer(summary, [sentence, *rule.notes], listings)


def _spelled(name: str, value: float | None) -> str:
    return "none" if value is None else p_value(value, 4) if name == "p_value" else f"{value:.4g}"


def _sentence(sides: Sequence[Side], found: Mapping[str, Any], expected: float, baskets: int) -> str:
    left, right = (f"“{side}”" for side in sides)
    for side, count in ((left, found["antecedent_count"]), (right, found["consequent_count"])):
        if not count:
            return f"None of the {baskets:,} baskets fits {side}, so the rule cannot be measured."
    seen = (
        f"Of the {found['antecedent_count']:,} baskets that fit {left}, {found['count']:,} "
        f"({share(found['confidence'])}) also fit {right}; by chance, {expected:,.1f} would."
    )
    is_more = found["lift"] >= 1
    p = found["p_value" if is_more else "p_value_less"]
    chance = "p < 0.001" if p < 0.001 else f"p = {p:.2g}"
    verdict = (
        f"{'more' if is_more else 'less'} than chance explains"
        if p <= _ALPHA
        else "within the reach of chance"
    )
    ratio = f"That is {found['lift']:,.2f} times as often"
    return f"{seen} {ratio}, which is {verdict} ({chance}, for this rule alone)."


def _contingency_table(
    sides: Sequence[Side], observed: list[list[int]], expected: list[list[float]]
) -> Listing:
    left, right = map(printable, sides)
    rows = [
        [name, *(f"{count:,} ({chance:,.1f})" for count, chance in zip(counts, chances, strict=True))]
        for name, counts, chances in zip((left, "the others"), observed, expected, strict=True)
    ]
    return Listing("Baskets: observed (expected)", [""], [right, "the others"], rows)
