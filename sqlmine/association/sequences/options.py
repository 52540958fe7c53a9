"""All that `sequences` takes."""

from sqlmine.association.baskets.options import BasketOptions, ProductOptions
from sqlmine.association.baskets.window_options import DurationOption
from sqlmine.association.itemsets.options import ItemsetOptions
from sqlmine.association.rules.options import RuleOptions
from sqlmine.association.sequences.kind import SEQUENCES_KIND
from sqlmine.core.errors import InputError
from sqlmine.core.option_types import ChoiceOption, ColumnOption, CountOption, ListOption, as_texts
from sqlmine.core.options import Options
from sqlmine.core.thresholds import ConfidenceOption, LiftOption, SupportOption
from sqlmine.sources.options import TableSourceOption
from sqlmine.store.options import PublishOptions

MAX_STEPS = 100
_RANKABLE = ("excess_customers", "adjusted_lift", "lift", "confidence", "count", "support")


class SequenceOptions(Options, panel="Sequences"):
    customer: ColumnOption = ColumnOption("Whose rows make a sequence.", caption="A customer is one")
    within: DurationOption = DurationOption(
        "Each step is at most this long after the one before, such as 30d.", caption="Each step within"
    )
    min_support: SupportOption = ItemsetOptions.min_support.but(
        help="The minimum share of customers: 0.01 or 1%. Default: 1%, and at least 2 customers."
    )
    min_count: CountOption[int | None] = ItemsetOptions.min_count.but(
        help="The minimum number of customers. With --min-support, the larger applies."
    )
    max_size: CountOption[int | None] = ItemsetOptions.max_size.but(
        help="The most steps in a sequence.", caption="Most steps", minimum=2, maximum=MAX_STEPS
    )
    max_itemsets: CountOption[int] = ItemsetOptions.max_itemsets.but(
        help="Stop, and publish nothing, past this many sequences."
    )
    max_comparisons: CountOption[int | None] = CountOption(
        "Stop, and publish nothing, rather than compare more pairs of purchases than this. "
        "Default: a billion, or 100 for each purchase if that is more.",
        maximum=2**62,
    )
    min_confidence: ConfidenceOption = RuleOptions.min_confidence.but(
        help="The minimum confidence: 0.1 or 10%. Default: 10%; none with --top."
    )
    min_lift: LiftOption = RuleOptions.min_lift.but()
    min_adjusted_lift: LiftOption = RuleOptions.min_adjusted_lift.but(
        help="The minimum lift, allowing for how much each customer buys."
    )
    antecedent: ListOption = RuleOptions.antecedent.but(
        help="Only these items may be the steps so far. Repeatable."
    )
    consequent: ListOption = RuleOptions.consequent.but(help="Only these items may come next. Repeatable.")
    containing: ListOption = RuleOptions.containing.but()
    top: CountOption[int | None] = RuleOptions.top.but(help="Keep only the best N rules.")
    by: ChoiceOption[str | None] = RuleOptions.by.but(
        help=f"What --top ranks by: {', '.join(_RANKABLE)}. Default: the first.", choices=_RANKABLE
    )
    max_rules: CountOption[int] = RuleOptions.max_rules.but()
    items: TableSourceOption = ProductOptions.items.but()
    items_key: ColumnOption = ProductOptions.items_key.but()
    label: ColumnOption = ProductOptions.label.but()
    level: ColumnOption = ProductOptions.level.but()


class SequencesCall(BasketOptions, SequenceOptions, PublishOptions, command="sequences"):
    kind = SEQUENCES_KIND

    basket: ListOption = BasketOptions.basket.but(
        help="The column that identifies a basket, whose rows then all take its earliest time. Repeatable."
    )
    time: ColumnOption = BasketOptions.time.but(help="When a row happened, or a number that gives the order.")
    max_basket_size: CountOption[int | None] = BasketOptions.max_basket_size.but(
        help="Leave out customers with more different items than this.", caption="Most products of a customer"
    )

    def check(self) -> None:
        super().check()
        if self.customer is None or self.time is None:
            raise InputError(
                "a sequence is one customer's rows in the order of time: give --customer and --time"
            )
        self.require_with("by", "top")
        self.details = ProductOptions.among(self.given)

    @property
    def named_columns(self) -> list[str]:
        return [*super().named_columns, *as_texts(self.customer)]

    @property
    def key_columns(self) -> list[str]:
        customers = as_texts(self.customer) if self.shape == "baskets" else []
        return list(dict.fromkeys([*super().key_columns, *customers]))

    @property
    def default_key(self) -> list[str]:
        return [*as_texts(self.customer), *as_texts(self.time)]

    @property
    def needs_dates(self) -> bool:
        return bool(self.has_window or self.within)

    @property
    def rule_options(self) -> RuleOptions:
        """Few customers take any one next step, so the default confidence of `rules` would leave nothing."""
        given = self.given | {"by": None}
        return RuleOptions.among(given if self.top else {"min_confidence": "10%"} | given)

    @property
    def measure(self) -> str | None:
        """What --top ranks by."""
        return (self.by or _RANKABLE[0]) if self.top else None

    def minimum_count(self, customers: int) -> int:
        return ItemsetOptions.among(self.given).minimum_count(customers)
