"""All that `itemsets`, `rules` and `shortlist` take."""

import math
from fractions import Fraction

from sqlmine.association.baskets.options import BasketOptions, DetailOptions, ProductOptions, SegmentOptions
from sqlmine.association.itemsets.options import ItemsetOptions
from sqlmine.association.kind import (
    ASSOCIATION,
    EITHER_RULES,
    ITEM_DETAILS,
    ITEMSET_METRICS,
    ITEMSETS,
    NEGATIVE_RULES,
    RULE_METRICS,
    RULES,
    SEGMENTS,
    level_part,
)
from sqlmine.association.measures.definitions import BASIC, CUSTOMERS, EXCESS_VALUE, METRICS, REVENUE
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.errors import InputError, flag
from sqlmine.core.option_types import CountOption, FlagOption, ListOption
from sqlmine.core.options import Options
from sqlmine.store.kinds import Part
from sqlmine.store.options import PublishOptions

_SHORTLIST_MIN_SUPPORT = Fraction(1, 5000)
_SHORTLIST_MIN_COUNT = 5


class WhichItemsets(Options, panel="Which itemsets"):
    closed: FlagOption = FlagOption(
        "Only the itemsets that have no superset with the same count.", caption="Only closed itemsets"
    )
    maximal: FlagOption = FlagOption(
        "Only the itemsets that have no frequent superset.", caption="Only maximal itemsets"
    )
    containing: ListOption = ListOption(
        "An itemset must hold this item. Repeatable.", metavar="ITEM", caption="Only itemsets with"
    )


class ItemsetsCall(
    BasketOptions, ItemsetOptions, WhichItemsets, SegmentOptions, PublishOptions, command="itemsets"
):
    kind = ASSOCIATION

    def check(self) -> None:
        super().check()
        if self.closed and self.maximal:
            raise InputError("give --closed or --maximal, not both: every maximal itemset is closed")
        for name in filter(self.has, WhichItemsets.declared):
            if self.metrics:
                raise InputError(f"--metrics needs every frequent itemset, and {flag(name)} leaves some out")
        if self.condensed and self.algorithm == "apriori":
            raise InputError(
                f"--algorithm apriori lists every frequent itemset: leave it out with --{self.condensed}"
            )

    @property
    def condensed(self) -> str | None:
        """Which condensed representation of the frequent itemsets is wanted, if any."""
        return "closed" if self.closed else "maximal" if self.maximal else None

    @property
    def parts(self) -> list[Part]:
        """Those that it is sure to write."""
        optional = [
            (level_part(1), not self.condensed),
            (ITEMSET_METRICS, self.metrics),
            (SEGMENTS, self.segment is not None),
        ]
        return [ITEMSETS, *(part for part, is_wanted in optional if is_wanted)]


class RulesCall(BasketOptions, ItemsetOptions, RuleOptions, DetailOptions, PublishOptions, command="rules"):
    kind = ASSOCIATION

    max_size: CountOption[int | None] = ItemsetOptions.max_size.but(
        help="The most items on both sides of a rule together.", minimum=2
    )

    metrics: FlagOption = ItemsetOptions.metrics.but(
        help=f"Also write NAME_rule_metrics, with {', '.join(METRICS)}."
    )

    def check(self) -> None:
        super().check()
        self.require_with("within", "negative")
        self.require_with("min_customers", "customer")
        if self.by in REVENUE | EXCESS_VALUE and not self.value:
            raise InputError(f"--by {self.by} needs --value")
        if self.by in CUSTOMERS and self.customer is None:
            raise InputError(f"--by {self.by} needs --customer")

    @property
    def parts(self) -> list[Part]:
        """Those that it is sure to write."""
        optional = [
            (RULE_METRICS, self.writes_metrics),
            (EITHER_RULES, self.either),
            (NEGATIVE_RULES, self.negative),
            (SEGMENTS, self.segment is not None),
            (ITEM_DETAILS, self.label is not None or bool(self.hierarchy)),
        ]
        always = [level_part(1), ITEMSETS, ITEMSET_METRICS, RULES]
        return always + [part for part, is_wanted in optional if is_wanted]

    @property
    def rule_measures(self) -> list[str]:
        """Those of NAME_rules."""
        return [*BASIC, *(REVENUE if self.value else ()), *(CUSTOMERS if self.customer is not None else ())]

    @property
    def writes_metrics(self) -> bool:
        return self.metrics or self.measure in self.further_measures or self.min_adjusted_lift is not None

    @property
    def further_measures(self) -> list[str]:
        """Those that NAME_rule_metrics adds."""
        return [*METRICS, *(EXCESS_VALUE if self.value else ())]

    @property
    def has_costly_tests(self) -> bool:
        """Whether a rule passes them does not follow from its four counts."""
        return any(map(self.has, ("significant", "min_adjusted_lift", "min_customers", "across")))

    @property
    def needs_all_items(self) -> bool:
        """These count the frequent items, or look beyond the baskets that hold a constraint's."""
        return self.writes_metrics or self.significant is not None or self.either or self.negative


class ShortlistLimit(Options, panel="Shortlist"):
    limit: CountOption[int] = CountOption(
        "How many combinations to list, in each segment.", default=20, maximum=1000
    )


class ShortlistOptions(BasketOptions, ShortlistLimit, ProductOptions):
    """It has no thresholds to give. These are the lowest that it will consider."""

    @property
    def minimums(self) -> tuple[Fraction, int]:
        """Of a segment."""
        return _SHORTLIST_MIN_SUPPORT, _SHORTLIST_MIN_COUNT

    def minimum_count(self, baskets: int) -> int:
        """Small data needs a larger share of its baskets to tell a pair from chance."""
        return max(
            math.ceil(math.sqrt(baskets) / 8),
            math.ceil(baskets * _SHORTLIST_MIN_SUPPORT),
            _SHORTLIST_MIN_COUNT,
        )
