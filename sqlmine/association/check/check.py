"""`check`: the measures of one given rule, frequent or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.association.baskets.encode import Baskets, as_spelled, count_baskets
from sqlmine.association.baskets.shapes import basket_rows
from sqlmine.association.check.options import CheckCall
from sqlmine.association.check.rule_text import SYNTAX, Side
from sqlmine.association.measures import definitions as measures
from sqlmine.core.errors import not_found
from sqlmine.core.quoting import Sql, Table, Text
from sqlmine.pipeline import open_without_publishing
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run

_MEASURES = [*measures.BASIC, *measures.RATIOS]
_MAX_SUGGESTED_FROM = 10_000


@dataclass(frozen=True)
class CheckedRule:
    """In its contingency table the rows are with and without the antecedent; the columns, the consequent."""

    sides: tuple[Side, Side]
    source: str
    baskets: int
    measures: dict[str, Any]
    notes: list[str]

    @property
    def observed(self) -> list[list[int]]:
        both, left, right = (
            self.measures[name] for name in ("count", "antecedent_count", "consequent_count")
        )
        return [[both, left - both], [right - both, self.baskets - left - right + both]]

    @property
    def expected(self) -> list[list[float]]:
        columns = [sum(column) for column in zip(*self.observed, strict=True)]
        return [[sum(row) * column / self.baskets for column in columns] for row in self.observed]


def check_rule(call: CheckCall) -> CheckedRule:
    sides = call.rule
    with open_without_publishing(call, choose_source(call.source, call, call.shape)) as (run, source):
        rows = basket_rows(run, source, call, bins=call.bins)
        with run.engine.snapshot():
            baskets = count_baskets(run, source, rows, call, lambda _: 1)
            names = list(dict.fromkeys(item for side in sides for item in side.items))
            spellings = as_spelled(run, source, rows, baskets.rows, names)
            counts = _counts(run, baskets, sides, dict(zip(names, spellings, strict=True)))
        tails = run.subquery(
            "association/measures/statistics/fisher",
            tables=run.subquery("association/check/both_ways", counts=counts),
        )
        values = run.fetch_one(
            "association/check/measures", counts=counts, tails=tails, measures=list(map(Sql, _MEASURES))
        )
        notes = [*run.all_notes, *baskets.left_out]
    found = dict(zip([*_MEASURES, "p_value", "p_value_less"], values, strict=True))
    return CheckedRule(sides, source.label, baskets.count, found, notes)


def _counts(run: Run, baskets: Baskets, sides: Sequence[Side], spellings: Mapping[str, str]) -> Table:
    names = list(dict.fromkeys(spellings.values()))
    known = run.step(
        "association/check/items",
        rows=baskets.rows,
        item_rule=baskets.item_rule,
        names=list(map(Text, names)),
    )
    present = {position for (position,) in run.fetch("association/check/positions", items=known)}
    for position, name in enumerate(names):
        if position not in present:
            commonest = [
                item
                for (item,) in run.fetch(
                    "association/check/commonest", items=known, limit=_MAX_SUGGESTED_FROM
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
