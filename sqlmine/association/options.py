"""The options of `itemsets` and `rules`, checked before a database is opened."""

import math
from dataclasses import dataclass
from fractions import Fraction

from sqlmine import thresholds
from sqlmine.errors import InputError
from sqlmine.options import require_choice, require_count
from sqlmine.thresholds import Threshold

SHAPES = ("long", "baskets", "onehot", "attributes")
ALGORITHMS = ("auto", "apriori", "eclat", "fpgrowth")
MAX_ITEMSETS = 10_000_000
MAX_RULES = 20_000_000
_DEFAULT_SUPPORT = Fraction(1, 100)
_LEAST_DEFAULT_COUNT = 2


@dataclass(frozen=True)
class BasketOptions:
    shape: str | None
    basket: object
    item: str | None
    bins: int
    exclude_item: object
    max_basket_size: int | None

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

    def least_count(self, baskets: int) -> int:
        """In how many of `baskets` an itemset must be."""
        if self.min_support is not None:
            return max(math.ceil(thresholds.support(self.min_support) * baskets), int(self.min_count or 1))
        return int(self.min_count or max(math.ceil(_DEFAULT_SUPPORT * baskets), _LEAST_DEFAULT_COUNT))


@dataclass(frozen=True)
class RuleOptions:
    min_confidence: Threshold
    min_lift: Threshold | None
    max_size: int | None
    max_consequent: int | None
    max_rules: int

    def __post_init__(self) -> None:
        require_count("max_size", self.max_size, least=2)
        require_count("max_consequent", self.max_consequent)
        require_count("max_rules", self.max_rules, most=2_000_000_000)
        thresholds.confidence(self.min_confidence)
        if self.min_lift is not None:
            thresholds.lift(self.min_lift)
