"""All that `itemsets` and `rules` take."""

from sqlmine.association.baskets.options import BasketOptions, DetailOptions
from sqlmine.association.itemsets.options import ItemsetOptions
from sqlmine.association.kind import ASSOCIATION
from sqlmine.association.measures.definitions import CUSTOMERS, MONEY
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.errors import InputError
from sqlmine.core.option_types import CountOption, FlagOption
from sqlmine.store.options import PublishOptions


class ItemsetsCall(BasketOptions, ItemsetOptions, PublishOptions, command="itemsets"):
    kind = ASSOCIATION


class RulesCall(BasketOptions, ItemsetOptions, RuleOptions, DetailOptions, PublishOptions, command="rules"):
    kind = ASSOCIATION

    max_size: CountOption[int | None] = ItemsetOptions.max_size.but(
        help="The most items on both sides of a rule together.", minimum=2
    )

    metrics: FlagOption = ItemsetOptions.metrics.but(help=RuleOptions.metrics.help)

    def check(self) -> None:
        super().check()
        self.require_with("within", "negative")
        if self.by in MONEY and not self.value:
            raise InputError(f"--by {self.by} needs --value")
        if self.by in CUSTOMERS and self.customer is None:
            raise InputError(f"--by {self.by} needs --customer")
