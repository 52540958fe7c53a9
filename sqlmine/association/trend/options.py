"""What `trend` takes, but for the filters that choose its rules."""

from sqlmine.association.baskets.options import BasketOptions, ProductOptions
from sqlmine.association.trend.kind import TREND_KIND
from sqlmine.core.errors import InputError
from sqlmine.core.option_types import ChoiceOption, ColumnOption, TableOption
from sqlmine.core.options import Options
from sqlmine.core.thresholds import AlphaOption, Threshold
from sqlmine.sources.options import TableSourceOption
from sqlmine.store.options import NameOrHandle, PublishOptions, ResultOption

PERIODS = ("day", "week", "month", "quarter")


class PeriodOptions(Options, panel="Trend"):
    model: ResultOption[NameOrHandle] = ResultOption("The stored rules to follow.", caption="Rules from")
    every: ChoiceOption[str] = ChoiceOption(
        f"The period: {', '.join(PERIODS)}.",
        metavar="PERIOD",
        choices=PERIODS,
        default="month",
        caption="Every",
    )
    alpha: AlphaOption[Threshold] = AlphaOption(
        "The accepted chance that any change is wrongly called real.", default=0.05, caption="Significant at"
    )


class TrendOptions(PeriodOptions, BasketOptions, PublishOptions):
    kind = TREND_KIND

    items: TableSourceOption = ProductOptions.items.but(
        help="The product table, if the rules took their categories from one."
    )
    items_key: ColumnOption = ProductOptions.items_key.but()
    into: TableOption = PublishOptions.into.but(help="Store it as NAME_trend. Default: the model's name.")

    def check(self) -> None:
        super().check()
        if not self.has("model"):
            raise InputError("name the rules to follow with --model")
        if self.time is None:
            raise InputError("name the column of dates or times with --time")
        self.require_with("items_key", "items")
