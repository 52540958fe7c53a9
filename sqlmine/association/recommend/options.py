"""All that `recommend` takes."""

from sqlmine.association.baskets.options import ShapeOptions
from sqlmine.association.recommend.kind import RECOMMENDATION
from sqlmine.core.errors import InputError
from sqlmine.core.option_types import ChoiceOption, CountOption, ListOption, TableOption, TextOption
from sqlmine.core.options import Options, argument
from sqlmine.sources.options import SOURCE, SourceOption
from sqlmine.store.options import NameOrHandle, PublishOptions, ResultOption

_MEASURES = ("confidence", "lift", "count", "leverage", "conviction", "value", "opportunity")


class RecommendOptions(Options, panel="Recommending"):
    items: ListOption = argument(
        ListOption("The items of one basket.", metavar="ITEM"), default=None, kw_only=False
    )
    model: ResultOption[NameOrHandle] = ResultOption("The stored rules to recommend by.", caption="Model")
    by: ChoiceOption[str] = ChoiceOption(
        f"What ranks the items: {', '.join(_MEASURES)}.",
        metavar="MEASURE",
        choices=_MEASURES,
        default="confidence",
    )
    limit: CountOption[int] = CountOption("The most items for a basket.", default=5)
    segment: TextOption = TextOption(
        "For rules by segment: the basket's segment, or with --source the column.", metavar="NAME"
    )
    source: SourceOption = SOURCE.but(help="Recommend for every basket of this table or file.")


class RecommendCall(RecommendOptions, ShapeOptions, PublishOptions, command="recommend"):
    kind = RECOMMENDATION

    into: TableOption = PublishOptions.into.but(
        help="The table to write. Default: the source's name and _recommendations."
    )

    def check(self) -> None:
        super().check()
        if not self.has("model"):
            raise InputError("name the rules to recommend by with --model")
        if bool(self.items) == (self.source is not None):
            raise InputError(
                "give the items of one basket, or --source for every basket of a table, but not both"
            )
        for name in (*ShapeOptions.declared, "into"):
            self.require_with(name, "source")
        if self.shape == "attributes":
            raise InputError("recommend takes baskets, not --shape attributes")
