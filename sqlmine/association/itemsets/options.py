"""The options of the search for frequent itemsets."""

import math
from fractions import Fraction

from sqlmine.core.errors import InputError
from sqlmine.core.option_types import ChoiceOption, CountOption, FlagOption
from sqlmine.core.options import Diff, Options
from sqlmine.core.thresholds import SupportOption

ALGORITHMS = ("auto", "apriori", "eclat", "fpgrowth")
MAX_ITEMSETS = 10_000_000
_DEFAULT_SUPPORT = Fraction(1, 100)
_DEFAULT_COUNT = 2


class ItemsetOptions(Options, panel="Mining"):
    min_support: SupportOption = SupportOption(
        "The minimum share of baskets: 0.01 or 1%. Default: 1%, and at least 2 baskets.",
        caption="Minimum support",
    )
    min_count: CountOption[int | None] = CountOption(
        "The minimum number of baskets. With --min-support, the larger applies.", caption="Minimum count"
    )
    max_size: CountOption[int | None] = CountOption(
        "The most items in an itemset.", caption="Most products together"
    )
    metrics: FlagOption = FlagOption("Also write NAME_itemset_metrics.", diff=Diff.IGNORED)
    algorithm: ChoiceOption[str] = ChoiceOption(
        f"{', '.join(ALGORITHMS)}. All give the same tables.",
        metavar="NAME",
        choices=ALGORITHMS,
        default="auto",
        diff=Diff.IGNORED,
    )
    keep_candidates: FlagOption = FlagOption(
        "With apriori, also write NAME_c2, NAME_c3, ...", diff=Diff.IGNORED
    )
    max_itemsets: CountOption[int] = CountOption(
        "Stop, and publish nothing, past this many itemsets.",
        default=MAX_ITEMSETS,
        maximum=2_000_000_000,
        diff=Diff.IGNORED,
    )

    def check(self) -> None:
        super().check()
        if self.keep_candidates and self.algorithm != "apriori":
            raise InputError(
                "--keep-candidates needs --algorithm apriori: only that one prunes every candidate"
            )

    @property
    def searches_rarest_first(self) -> bool:
        """Few extensions then follow any prefix. Apriori keeps to ascending order, as its paper does."""
        return self.algorithm != "apriori"

    @property
    def minimums(self) -> tuple[Fraction, int]:
        """The minimum support and the minimum count. An itemset must reach both."""
        if self.min_support is None and self.min_count is None:
            return _DEFAULT_SUPPORT, _DEFAULT_COUNT
        return self.min_support or Fraction(0), self.min_count or 1

    def minimum_count(self, baskets: int) -> int:
        """In how many of `baskets` an itemset must be."""
        support, count = self.minimums
        return max(math.ceil(support * baskets), count)
