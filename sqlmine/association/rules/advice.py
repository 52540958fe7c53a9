"""Notes on what to try: which threshold let nothing pass, or which top rules may mislead."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.rules.filters import RuleFilters
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.command_line import with_changes
from sqlmine.core.options import Options
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run

_PAIRS_AMONG = 100
_TOP_RULES = 20
_FEW_CUSTOMERS = 10
_MIN_TELLING_COUNT = 2
_MIN_BASKETS_TO_REPEAT = 10


@dataclass(frozen=True)
class Advice:
    reason: str
    changes: Mapping[str, object]

    def note(self, call: Options) -> str:
        return self.reason + (f" Try: {with_changes(call, self.changes)}" if self.changes else "")


def on_support(run: Run, baskets: Baskets, *, for_pairs: bool) -> Advice:
    def best(pairs_among: int | None) -> int:
        where = {"rows": baskets.rows, "keys": baskets.keys, "segments": baskets.segments}
        return int(
            run.fetch_one(
                "association/rules/advice/best_counts",
                item_rule=baskets.item_rule,
                pairs_among=pairs_among,
                **where,
            )[0]
        )

    def support(count: int) -> str:
        return f"{count} baskets of one segment" if baskets.segments else f"{count}/{baskets.count}"

    asked = "baskets" if baskets.segments else f"{baskets.min_count:,} baskets"
    in_the_way = f"is in the {asked} that --min-support or --min-count asks for"
    pair = best(_PAIRS_AMONG) if for_pairs else 0
    item = best(None) if pair < _MIN_TELLING_COUNT else pair
    if item == 1 and baskets.count >= _MIN_BASKETS_TO_REPEAT:
        return Advice("No item is in two baskets, as if the items were ids. Check --item and --basket.", {})
    if pair:
        seen = f"the best support of a pair of the {_PAIRS_AMONG} commonest items is {support(pair)}"
        return Advice(f"No pair of items {in_the_way}; {seen}.", {"min_support": None, "min_count": pair})
    if not item:
        return Advice("The baskets hold no items. Check --item and --exclude-item.", {})
    if item >= baskets.min_count:
        return Advice("No basket holds two of the commonest items. Check --basket and --shape.", {})
    seen = f"the best support is {support(item)}"
    return Advice(f"No item {in_the_way}; {seen}.", {"min_support": None, "min_count": item})


def on_rules(run: Run, lattice: Lattice, filters: RuleFilters, options: RuleOptions) -> Advice:
    """Where a lower support would do too, it lowers the threshold that misses by the smaller share."""
    advice, share_kept = _on_measures(run, lattice, filters, options)
    baskets = lattice.baskets
    count = 0 if filters.constraints else _best_passing_pair(run, baskets, options)
    # Nearly any item that is in one basket gives a confident rule.
    if count < _MIN_TELLING_COUNT:
        return advice
    reason = (
        f"{advice.reason} Support is in the way too: a rule that passes is in {count:,} baskets, "
        "which is under --min-support or --min-count."
    )
    is_nearer = Fraction(count, baskets.min_count) > share_kept
    return Advice(reason, {"min_support": None, "min_count": count} if is_nearer else advice.changes)


def on_customers(run: Run, rules: Sequence[Table], ranked_by: str | None) -> list[str]:
    """A note, if some of the top rules are a few customers' habits."""
    top, habits = run.fetch_one(
        "association/rules/advice/habits",
        rules=rules,
        by=Sql(ranked_by or "lift"),
        top=_TOP_RULES,
        few=_FEW_CUSTOMERS,
    )
    note = (
        f"Top rules that rest on fewer than {_FEW_CUSTOMERS} customers, and may be only their habits: "
        f"{habits} of {top}. --min-customers {_FEW_CUSTOMERS} leaves those out."
    )
    return [note] if habits else []


def _best_passing_pair(run: Run, baskets: Baskets, options: RuleOptions) -> int:
    [count] = run.fetch_one(
        "association/rules/advice/best_passing_pair",
        rows=baskets.rows,
        keys=baskets.keys,
        segments=baskets.segments,
        item_rule=baskets.item_rule,
        pairs_among=_PAIRS_AMONG,
        baskets=baskets.count,
        min_confidence=options.minimum_confidence(baskets.count),
        min_lift=options.minimum_lift(baskets.count),
    )
    return int(count)


def _on_measures(
    run: Run, lattice: Lattice, filters: RuleFilters, options: RuleOptions
) -> tuple[Advice, Fraction]:
    """With the best value seen, as a share of its threshold."""
    if options.min_lift is not None and any(table.rows for table in filters.before_lift):
        confident = run.subquery("core/union_all", tables=filters.before_lift)
        value, antecedent, consequent = run.fetch_one("association/rules/advice/best_lift", rules=confident)
        lift = _as_fraction(value, antecedent * consequent)
        best = _rounded_down(lift)
        reason = f"No frequent rule reaches --min-lift {options.min_lift}; the best lift is {best}."
        return Advice(reason, {"min_lift": best}), lift / options.min_lift
    any_confidence = {"numerator": 0, "denominator": 1}
    rules: Table | Sql = run.subquery(
        "association/rules/generate/one_item_consequents",
        subsets=lattice.subsets,
        l1=lattice.l1,
        min_confidence=any_confidence,
        limit=None,
    )
    if filters.constraints:
        rules = filters.constraints.met_by(rules)
    for value, count, antecedent in run.fetch("association/rules/advice/best_confidence", rules=rules):
        confidence = _as_fraction(value, antecedent)
        best = _rounded_down(confidence)
        asked = options.min_confidence or float(options.confidence)
        reason = (
            f"No frequent rule reaches --min-confidence {asked}; "
            f"the best confidence is {count}/{antecedent}, or {best}."
        )
        return Advice(reason, {"min_confidence": best}), confidence / options.confidence
    reason = (
        "No rule of the items that --antecedent, --consequent and --containing allow is frequent and "
        "confident enough. Lower --min-support or --min-count; `sqlmine check` measures any one rule."
    )
    return Advice(reason, {}), Fraction(0)


def _as_fraction(value: float, largest_denominator: int) -> Fraction:
    """The ratio of counts that a double stands for: 0.6 is 3/5, not the double just under it."""
    return Fraction(value).limit_denominator(largest_denominator)


def _rounded_down(value: Fraction) -> str:
    """Three figures, and never above the value, so that it works as a threshold."""
    places = max(2 - math.floor(math.log10(value)), 0)
    return f"{math.floor(value * 10**places) / 10**places:g}"
