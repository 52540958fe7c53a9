"""`check`: the measures of one given rule, frequent or not."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.association.baskets.encode import Baskets, as_spelled, count_baskets
from sqlmine.association.baskets.shapes import basket_rows
from sqlmine.association.check.rule_text import SYNTAX, Side, parse_rule
from sqlmine.association.measures import definitions as measures
from sqlmine.association.options import BasketOptions
from sqlmine.core.call import Call
from sqlmine.core.errors import not_found
from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.output.answer import Answer
from sqlmine.output.layouts import printable, share
from sqlmine.output.presentation import Listing
from sqlmine.pipeline import reading_source
from sqlmine.sources.base import SourceOptions
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run

_MEASURES = [*measures.BASIC, *measures.RATIOS]
_SHOWN = ("support", "coverage", "confidence", "lift", "leverage", "conviction", "odds_ratio", "p_value")
_ALPHA = 0.05
_MOST_SUGGESTED_FROM = 10_000


def check_rule(call: Call) -> Answer:
    sides, shape = parse_rule(str(call.arguments["rule"])), call.take(BasketOptions)
    source = choose_source(call.arguments["source"], call.take(SourceOptions), shape.shape)
    with reading_source(call, source) as (run, source):
        rows = basket_rows(run, source, shape)
        with run.engine.snapshot():
            baskets = count_baskets(run, source, rows, shape, lambda _: 1)
            names = list(dict.fromkeys(item for side in sides for item in side.items))
            spelled = as_spelled(run, source, rows, baskets.rows, names)
            counts = _counts(run, baskets, sides, dict(zip(names, spelled, strict=True)))
        tails = run.subquery(
            "association/measures/statistics/fisher",
            tables=run.subquery("association/check/both_ways", counts=counts),
        )
        values = run.fetch_one(
            "association/check/measures", counts=counts, tails=tails, measures=list(map(Sql, _MEASURES))
        )
        notes = [*run.notes, *baskets.left_out]
    found = dict(zip([*_MEASURES, "p_value", "p_value_less"], values, strict=True))
    observed, expected = _tables(found, baskets.count)
    sentence = _sentence(sides, found, expected[0][0], baskets.count)
    summary = {
        "command": call.command,
        "source": source.label,
        "rule": f"{sides[0]} => {sides[1]}",
        "baskets": baskets.count,
        **found,
        "observed": observed,
        "expected": expected,
        "sentence": sentence,
        "notes": notes,
    }
    values_shown = [[name, "none" if found[name] is None else f"{found[name]:.4g}"] for name in _SHOWN]
    listings = [
        _two_by_two(sides, observed, expected),
        Listing("Measures", ["measure"], ["value"], values_shown),
    ]
    return Answer(summary, [sentence, *notes], listings)


def _counts(run: Run, baskets: Baskets, sides: Sequence[Side], spellings: Mapping[str, str]) -> Table:
    names = list(dict.fromkeys(spellings.values()))
    known = run.step(
        "association/check/items",
        rows=baskets.rows,
        item_rule=baskets.item_rule,
        names=list(map(Text, names)),
    )
    present = {place for (place,) in run.fetch("association/check/places", items=known)}
    for place, name in enumerate(names):
        if place not in present:
            commonest = [
                item
                for (item,) in run.fetch(
                    "association/check/commonest", items=known, most=_MOST_SUGGESTED_FROM
                )
            ]
            advice = f". {SYNTAX}" if " " in name else ""
            raise not_found(f"no basket holds {name!r}{advice}", name, "Items", commonest)
    left, right = (
        [[(names.index(spellings[term.item]), term.is_negated) for term in clause] for clause in side.clauses]
        for side in sides
    )
    return run.step(
        "association/check/counts", rows=baskets.rows, keys=baskets.keys, items=known, left=left, right=right
    )


def _tables(found: Mapping[str, Any], baskets: int) -> tuple[list[list[int]], list[list[float]]]:
    """Observed and expected. The rows are with and without the antecedent; the columns, the consequent."""
    both, left, right = found["count"], found["antecedent_count"], found["consequent_count"]
    expected = [
        [row * column / baskets for column in (right, baskets - right)] for row in (left, baskets - left)
    ]
    return [[both, left - both], [right - both, baskets - left - right + both]], expected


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


def _two_by_two(sides: Sequence[Side], observed: list[list[int]], expected: list[list[float]]) -> Listing:
    left, right = map(printable, sides)
    rows = [
        [name, *(f"{count:,} ({chance:,.1f})" for count, chance in zip(counts, chances, strict=True))]
        for name, counts, chances in zip((left, "the others"), observed, expected, strict=True)
    ]
    return Listing("Baskets: observed (expected)", [""], [right, "the others"], rows)
