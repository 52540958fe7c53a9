"""The options of rule generation, and those that choose among the rules."""

import math
from fractions import Fraction

from sqlmine.association.measures.definitions import RANKABLE
from sqlmine.core.option_types import ChoiceOption, CountOption, FlagOption, ListOption
from sqlmine.core.options import Diff, Options
from sqlmine.core.thresholds import AlphaOption, ConfidenceOption, LiftOption, Threshold, in_whole_numbers

MAX_RULES = 20_000_000
DEFAULT_CONFIDENCE = Fraction(1, 2)
_DEFAULT_MEASURE = "lift"
_DEFAULT_ALPHA = 0.05


class RuleOptions(Options, panel="Rules"):
    min_confidence: ConfidenceOption = ConfidenceOption(
        "The minimum confidence: 0.5 or 50%. Default: 0.5; none with --top.", caption="Minimum confidence"
    )
    min_lift: LiftOption = LiftOption("The minimum lift.", caption="Minimum lift")
    min_adjusted_lift: LiftOption = LiftOption(
        "The minimum lift, allowing for the sizes of the baskets.", caption="Minimum adjusted lift"
    )
    min_customers: CountOption[int | None] = CountOption(
        "With --customer: the fewest different customers behind a rule.", caption="Minimum customers"
    )
    max_consequent: CountOption[int | None] = CountOption(
        "The most items on the right of a rule.", caption="Most products in a rule's second half"
    )
    consequent: ListOption = ListOption(
        "Only these items may stand on the right. Repeatable.",
        metavar="ITEM",
        caption="Second half only from",
    )
    antecedent: ListOption = ListOption(
        "Only these items may stand on the left. Repeatable.", metavar="ITEM", caption="First half only from"
    )
    containing: ListOption = ListOption(
        "A rule must hold this item. Repeatable.", metavar="ITEM", caption="Only rules with"
    )
    top: CountOption[int | None] = CountOption(
        "Keep only the best N rules, in each segment.", caption="Only the best"
    )
    by: ChoiceOption[str | None] = ChoiceOption(
        f"What --top ranks by: {', '.join(RANKABLE)}. Default: {_DEFAULT_MEASURE}.",
        metavar="MEASURE",
        choices=RANKABLE,
        caption="Best by",
    )
    significant: AlphaOption[Threshold | None] = AlphaOption(
        "Keep the rules that neither chance nor basket size explains, at a level such as 0.05.",
        caption="Significant at",
    )
    non_redundant: FlagOption = FlagOption(
        "Drop a rule if a more general one is as confident.", caption="Redundant rules left out"
    )
    either: FlagOption = FlagOption("Also write NAME_either_rules: A => B or C.", diff=Diff.IGNORED)
    negative: FlagOption = FlagOption("Also write NAME_negative_rules: A => not C.", diff=Diff.IGNORED)
    max_rules: CountOption[int] = CountOption(
        "Stop, and publish nothing, past this many rules.",
        default=MAX_RULES,
        maximum=2_000_000_000,
        diff=Diff.IGNORED,
    )

    def check(self) -> None:
        super().check()
        self.require_with("by", "top")

    @property
    def confidence(self) -> Fraction:
        """The minimum confidence of rules that are not ranked."""
        return DEFAULT_CONFIDENCE if self.min_confidence is None else self.min_confidence

    def minimum_confidence(self, baskets: int, *, is_ranked: bool = True) -> dict[str, int]:
        """No default applies to the rules that --top ranks."""
        has_none = is_ranked and self.top and self.min_confidence is None
        return in_whole_numbers(Fraction(0) if has_none else self.confidence, baskets)

    def minimum_lift(self, baskets: int) -> dict[str, int] | None:
        if self.min_lift is None:
            return None
        unreachable = Fraction(baskets + 1)
        return in_whole_numbers(min(self.min_lift, unreachable), baskets**2)

    @property
    def measure(self) -> str | None:
        """What --top ranks by."""
        return (self.by or _DEFAULT_MEASURE) if self.top else None

    @property
    def log_alpha(self) -> float:
        return math.log(self.significant or _DEFAULT_ALPHA)
