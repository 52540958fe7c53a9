"""All that `tree` and `predict` take."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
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
from sqlmine.core.options import Option, Options, argument
from sqlmine.core.thresholds import ShareOption, Threshold
from sqlmine.sources.options import SOURCE, SourceOption, SourceOptions
from sqlmine.store.options import NameOrHandle, PublishOptions, ResultOption
from sqlmine.trees.kinds import PREDICTION, TREE

BALANCED = "balanced"


class ClassOption(Option[object, str | None]):
    """A class, which may be a number or a truth value as well as text."""

    toml_types = (str, int, float, bool)

    def convert(self, given: object) -> str:
        if len(as_texts(given)) != 1:
            raise InputError(f"{self.label} takes one class")
        return as_texts(given)[0]

    def plain(self, given: object, value: str | None) -> object:
        return value


class ClassWeightOption(ListOption):
    accepts = str | Sequence[str] | Mapping[object, float] | None

    def convert(self, given: object) -> list[str]:
        if isinstance(given, Mapping):
            given = [f"{label}={weight}" for label, weight in given.items()]
        texts = as_texts(given)
        if texts != [BALANCED]:
            for text in texts:
                class_and_weight(text)
        return texts


def class_and_weight(text: str) -> tuple[str, float]:
    label, equals, weight = text.rpartition("=")
    with suppress(ValueError):
        if equals and 0 < float(weight) < math.inf:
            return label, float(weight)
    raise InputError(
        f"--class-weight takes {BALANCED} alone, or CLASS=WEIGHT with a weight above 0, not {text!r}"
    )


class TreeOptions(Options, panel="Learning"):
    target: ColumnOption = ColumnOption("The column to predict.", caption="Predicts")
    positive: ClassOption = ClassOption(
        "Learn a tree that scores rows by their chance of this class.",
        metavar="CLASS",
        caption="Scores the chance of",
    )
    class_weight: ClassWeightOption = ClassWeightOption(
        "balanced, so that each class weighs the same in all; or CLASS=WEIGHT, repeatable.",
        metavar="WEIGHTS",
        caption="Class weights",
    )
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
        "id3, c45, or auto: c45 with --positive or a numeric attribute.",
        metavar="NAME",
        choices=("auto", "id3", "c45"),
        default="auto",
    )
    max_depth: CountOption[int | None] = CountOption(
        "The maximum number of tests on the way to a leaf.", minimum=0, caption="Maximum depth"
    )
    min_leaf: CountOption[int | None] = CountOption(
        "The minimum number of rows in every branch (id3, default 1) or in two (c45, default 2). "
        "With --positive the default grows with the rows.",
        caption="Minimum rows in a branch",
    )
    prune: SwitchOption[bool | None] = SwitchOption(
        "Prune the grown tree. Default: on for c45 and with --positive."
    )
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
    seed: CountOption[int] = CountOption(
        "Seeds the choice of rows for --holdout, --folds and --positive.", default=0, minimum=0, maximum=2**63
    )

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
    probabilities: FlagOption = FlagOption("Add a column probability_CLASS for each class.")
    into: TableOption = PublishOptions.into.but(
        help="The table to write. Default: the source's name and _predictions."
    )

    def check(self) -> None:
        super().check()
        if not self.has("model"):
            raise InputError("name the tree to apply with --model")
