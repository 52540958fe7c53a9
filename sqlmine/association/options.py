"""The options of `itemsets` and `rules`, checked before a database is opened."""

import math
from dataclasses import dataclass
from fractions import Fraction

from sqlmine.core import thresholds
from sqlmine.core.errors import InputError
from sqlmine.core.options import require_choice, require_count
from sqlmine.core.thresholds import Threshold

SHAPES = ("long", "baskets", "onehot", "attributes")
ALGORITHMS = ("auto", "apriori", "eclat", "fpgrowth")
BINS = 3
MAX_ITEMSETS = 10_000_000
MAX_RULES = 20_000_000
DEFAULT_CONFIDENCE = 0.5
_DEFAULT_SUPPORT = Fraction(1, 100)
_LEAST_DEFAULT_COUNT = 2


@dataclass(frozen=True)
class BasketOptions:
    shape: str | None
    basket: object
    item: str | None
    bins: int = BINS
    exclude_item: object = None
    max_basket_size: int | None = None

    def __post_init__(self) -> None:
        require_choice("shape", self.shape, SHAPES)
        require_count("bins", self.bins, least=2)
        require_count("max_basket_size", self.max_basket_size)


@dataclass(frozen=True)
class ItemsetOptions:
    min_support: Threshold | None
    min_count: int | None
    max_size: int | None
    algorithm: str
    keep_candidates: bool
    max_itemsets: int

    def __post_init__(self) -> None:
        require_count("min_count", self.min_count)
        require_count("max_size", self.max_size)
        require_count("max_itemsets", self.max_itemsets, most=2_000_000_000)
        require_choice("algorithm", self.algorithm, ALGORITHMS)
        self.least_count(baskets=1)
        if self.keep_candidates and self.algorithm != "apriori":
            raise InputError(
                "--keep-candidates needs --algorithm apriori: only that one prunes every candidate"
            )

    @property
    def floors(self) -> tuple[Fraction, int]:
        """The least support and the least count. An itemset must reach both."""
        if self.min_support is not None:
            return thresholds.support(self.min_support), int(self.min_count or 1)
        if self.min_count:
            return Fraction(0), int(self.min_count)
        return _DEFAULT_SUPPORT, _LEAST_DEFAULT_COUNT

    def least_count(self, baskets: int) -> int:
        """In how many of `baskets` an itemset must be."""
        support, count = self.floors
        return max(math.ceil(support * baskets), count)


@dataclass(frozen=True)
class RuleOptions:
    min_confidence: Threshold | None
    min_lift: Threshold | None
    max_size: int | None
    max_consequent: int | None
    max_rules: int
    top: int | None

    def __post_init__(self) -> None:
        require_count("max_size", self.max_size, least=2)
        require_count("max_consequent", self.max_consequent)
        require_count("max_rules", self.max_rules, most=2_000_000_000)
        require_count("top", self.top)
        thresholds.confidence(self.confidence)
        if self.min_lift is not None:
            thresholds.lift(self.min_lift)

    @property
    def confidence(self) -> Threshold:
        """What --min-confidence is, or means by its absence."""
        return DEFAULT_CONFIDENCE if self.min_confidence is None else self.min_confidence

    def least_confidence(self, baskets: int, *, is_ranked: bool = False) -> dict[str, int]:
        given = 0 if is_ranked and self.min_confidence is None else self.confidence
        return thresholds.in_whole_numbers(thresholds.confidence(given), baskets)

    def least_lift(self, baskets: int) -> dict[str, int] | None:
        if self.min_lift is None:
            return None
        unreachable = Fraction(baskets + 1)
        return thresholds.in_whole_numbers(min(thresholds.lift(self.min_lift), unreachable), baskets**2)
