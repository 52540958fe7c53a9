"""All that `recommend` takes, and what `evaluate` takes for rules."""

from sqlmine.association.baskets.options import ShapeOptions
from sqlmine.association.recommend.kind import RECOMMENDATION
from sqlmine.core.errors import InputError
from sqlmine.core.option_types import (
    ChoiceOption,
    CountOption,
    FlagOption,
    ListOption,
    TableOption,
    TextOption,
)
from sqlmine.core.options import Options, argument
from sqlmine.sources.options import SOURCE, SourceOption
from sqlmine.store.options import NameOrHandle, PublishOptions, ResultOption

_MEASURES = (
    *("asymmetric_cosine", "smoothed_confidence", "confidence", "cosine", "lift", "count"),
    *("leverage", "conviction", "value", "opportunity"),
)


class RankingOptions(Options, panel="Recommending"):
    model: ResultOption[NameOrHandle] = ResultOption("The stored rules to recommend by.", caption="Model")
    by: ChoiceOption[str] = ChoiceOption(
        f"What ranks the items: {', '.join(_MEASURES)}.",
        metavar="MEASURE",
        choices=_MEASURES,
        default="asymmetric_cosine",
    )
    limit: CountOption[int] = CountOption("The most items for a basket.", default=5)
    segment: TextOption = TextOption(
        "For rules by segment: the basket's segment, or with --source the column.", metavar="NAME"
    )


class HitRateOptions(RankingOptions, ShapeOptions, panel="Recommending"):
    limit: CountOption[int] = RankingOptions.limit.but(help="How many items to recommend.", default=10)
    segment: TextOption = RankingOptions.segment.but(help="For rules by segment: the column.", metavar="COL")
    seed: CountOption[int] = CountOption(
        "Chooses the item to hide in each basket.", default=0, minimum=0, maximum=2**63
    )

    def check(self) -> None:
        super().check()
        if self.shape == "attributes":
            raise InputError("evaluate takes baskets, not --shape attributes")


class RecommendOptions(RankingOptions, panel="Recommending"):
    items: ListOption = argument(
        ListOption("The items of one basket.", metavar="ITEM"), default=None, kw_only=False
    )
    source: SourceOption = SOURCE.but(help="Recommend for every basket of this table or file.")
    per_item: FlagOption = FlagOption(
        "Store the next items for each item on its own: those of --source, or else of the model."
    )
    fill: FlagOption = FlagOption("Add best-sellers where the rules give fewer items than --limit.")


class RecommendCall(RecommendOptions, ShapeOptions, PublishOptions, command="recommend"):
    kind = RECOMMENDATION

    into: TableOption = PublishOptions.into.but(
        help="The table to write. Default: the source's name and _recommendations, "
        "or the model's and _per_item."
    )

    def check(self) -> None:
        super().check()
        if not self.has("model"):
            raise InputError("name the rules to recommend by with --model")
        if self.items and self.per_item:
            raise InputError("--per-item is for every item: leave it out to recommend for one basket")
        if not self.per_item and bool(self.items) == (self.source is not None):
            raise InputError(
                "give the items of one basket, or --source for every basket of a table, but not both. "
                "For every item, give --per-item"
            )
        for name in ShapeOptions.declared:
            self.require_with(name, "source")
        if self.items and self.has("into"):
            raise InputError("--into needs --source or --per-item")
        if self.shape == "attributes":
            raise InputError("recommend takes baskets, not --shape attributes")
