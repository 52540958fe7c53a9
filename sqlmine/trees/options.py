"""All that `tree` and `predict` take."""

from fractions import Fraction

from sqlmine.core.errors import InputError
from sqlmine.core.option_types import (
    ChoiceOption,
    ColumnOption,
    CountOption,
    FlagOption,
    ListOption,
    SwitchOption,
    TableOption,
    as_texts,
)
from sqlmine.core.options import Options, argument
from sqlmine.core.thresholds import ShareOption, Threshold
from sqlmine.sources.options import SOURCE, SourceOption, SourceOptions
from sqlmine.store.options import NameOrHandle, PublishOptions, ResultOption
from sqlmine.trees.kinds import PREDICTION, TREE


class TreeOptions(Options, panel="Learning"):
    target: ColumnOption = ColumnOption("The column to predict.", caption="Predicts")
    attributes: ListOption = ListOption(
        "Predict from only these columns. Repeat it, or use commas.", metavar="COL", caption="From only"
    )
    exclude: ListOption = ListOption(
        "Leave these columns out. Repeat it, or use commas.", metavar="COL", caption="Columns left out"
    )
    missing: ListOption = ListOption(
        "A value that means missing, such as ?. Repeatable.", caption="Counted as missing"
    )
    algorithm: ChoiceOption[str] = ChoiceOption(
        "id3, c45, or auto: c45 if an attribute is numeric.",
        metavar="NAME",
        choices=("auto", "id3", "c45"),
        default="auto",
    )
    max_depth: CountOption[int | None] = CountOption(
        "The maximum number of tests on the way to a leaf.", minimum=0, caption="Maximum depth"
    )
    min_leaf: CountOption[int | None] = CountOption(
        "The minimum number of rows in every branch (id3, default 1) or in two (c45, default 2).",
        caption="Minimum rows in a branch",
    )
    prune: SwitchOption[bool | None] = SwitchOption("Pessimistic pruning. Default: on for c45.")
    compare_columns: FlagOption = FlagOption("Also try tests such as X = Y and X < Y.")
    holdout: ShareOption[Threshold | None] = ShareOption(
        "Keep this share of the rows back, and test on them.",
        noun="a share of the rows",
        example="0.3, 30% or 1/3",
        caption="Held back for testing",
    )
    folds: CountOption[int | None] = CountOption(
        "Cross-validate in this many folds.", metavar="K", minimum=2, caption="Folds of cross-validation"
    )
    seed: CountOption[int] = CountOption("Seeds --holdout and --folds.", default=0, minimum=0, maximum=2**63)

    def check(self) -> None:
        super().check()
        if self.attributes and self.exclude:
            raise InputError("give --attributes or --exclude, not both")
        if self.holdout and self.folds:
            raise InputError("give --holdout or --folds, not both")

    @property
    def held_out(self) -> Fraction | None:
        return None if self.holdout is None else Fraction(self.holdout).limit_denominator(10**6)


class TreeCall(TreeOptions, SourceOptions, PublishOptions, command="tree"):
    kind = TREE

    source: SourceOption = argument(SOURCE, kw_only=False)

    @property
    def named_columns(self) -> list[str]:
        return as_texts(self.target)


class PredictCall(SourceOptions, PublishOptions, command="predict", panel="Source"):
    kind = PREDICTION

    source: SourceOption = argument(SOURCE, kw_only=False)
    model: ResultOption[NameOrHandle] = ResultOption("The stored tree to apply.", caption="Model")
    into: TableOption = PublishOptions.into.but(
        help="The table to write. Default: the source's name and _predictions."
    )

    def check(self) -> None:
        super().check()
        if not self.has("model"):
            raise InputError("name the tree to apply with --model")
