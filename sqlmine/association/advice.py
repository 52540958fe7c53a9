"""When nothing passes: which threshold was in the way, the best value seen, and what to try."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from sqlmine.association.baskets import Baskets
from sqlmine.association.options import RuleOptions
from sqlmine.association.rule_search import Rules
from sqlmine.quoting import Table
from sqlmine.steps import Run

_PAIRS_AMONG = 100


@dataclass(frozen=True)
class Advice:
    reason: str
    changes: Mapping[str, object]


def on_support(run: Run, baskets: Baskets, *, for_pairs: bool) -> Advice:
    def best(pairs_among: int | None) -> int:
        rows, keys, item_rule = baskets.rows, baskets.keys, baskets.item_rule
        return int(
            run.fetch_one(
                "advice/best_counts", rows=rows, keys=keys, item_rule=item_rule, pairs_among=pairs_among
            )[0]
        )

    in_the_way = f"is in the {baskets.min_count:,} baskets that --min-support or --min-count asks for"
    pair = best(_PAIRS_AMONG) if for_pairs else 0
    if pair:
        seen = f"the best support of a pair of the {_PAIRS_AMONG} commonest items is {pair}/{baskets.count}"
        return Advice(f"No pair of items {in_the_way}; {seen}.", {"min_support": None, "min_count": pair})
    single = best(None)
    if not single:
        return Advice("The baskets hold no items. Check --item and --exclude-item.", {})
    if single >= baskets.min_count:
        return Advice("No basket holds two of the commonest items. Check --basket and --shape.", {})
    seen = f"the best support is {single}/{baskets.count}"
    return Advice(f"No item {in_the_way}; {seen}.", {"min_support": None, "min_count": single})


def on_rules(run: Run, subsets: Table, rules: Rules, baskets: int, options: RuleOptions) -> Advice:
    if rules.confident[0].rows:
        confident = run.view("results/together", tables=rules.confident)
        count, antecedent, consequent = run.fetch_one("advice/best_lift", rules=confident)
        best = _rounded_down(Fraction(count * baskets, antecedent * consequent))
        return Advice(
            f"No rule reaches --min-lift {options.min_lift}; the best lift is {best}.", {"min_lift": best}
        )
    count, antecedent = run.fetch_one("advice/best_confidence", subsets=subsets)
    best = _rounded_down(Fraction(count, antecedent))
    return Advice(
        f"No rule reaches --min-confidence {options.min_confidence}; "
        f"the best confidence is {count}/{antecedent}, or {best}.",
        {"min_confidence": best},
    )


def _rounded_down(value: Fraction) -> str:
    """Three figures, and never above the value, so that it works as a threshold."""
    places = max(2 - math.floor(math.log10(value)), 0)
    return f"{math.floor(value * 10**places) / 10**places:g}"
