"""The options that make baskets of a source, and those that describe their items."""

from sqlmine.association.baskets.window_options import WindowOptions
from sqlmine.core.errors import InputError, flag
from sqlmine.core.option_types import (
    ChoiceOption,
    ColumnOption,
    CountOption,
    ListOption,
    TextOption,
    as_texts,
)
from sqlmine.core.options import Diff, Options, argument
from sqlmine.sources.options import SEPARATOR_NAMES, SOURCE, SourceOption, SourceOptions, TableSourceOption

SHAPES = ("long", "baskets", "onehot", "attributes")
DEFAULT_BINS = 3


class SplitOption(TextOption):
    def convert(self, given: object) -> str:
        if not (name := super().convert(given)):
            raise InputError(f"{self.label} takes the text between two items, such as a comma")
        return SEPARATOR_NAMES.get(name, name)


class ShapeOptions(SourceOptions, WindowOptions, panel="Source"):
    shape: ChoiceOption[str | None] = ChoiceOption(
        f"{', '.join(SHAPES)}. Default: long, a row per basket and item.", metavar="SHAPE", choices=SHAPES
    )
    basket: ListOption = ListOption(
        "The column that identifies a basket. Repeat it for a compound key. "
        "With a row per basket, a column that holds no items.",
        metavar="COL",
        caption="A basket is one",
    )
    item: ColumnOption = ColumnOption(
        "The column of items, or of lists of items. COL.FIELD takes a field of records.",
        caption="A product is one",
    )
    split: SplitOption = SplitOption("A cell holds several items, with this text between them.")
    present: ListOption = ListOption("With --shape onehot: only this text means present. Repeatable.")

    @property
    def named_columns(self) -> list[str]:
        return [*self.basket, *as_texts(self.item), *as_texts(self.time)]

    @property
    def key_columns(self) -> list[str]:
        """In a file with a basket per line, the time too is a cell that holds no item."""
        times = as_texts(self.time) if self.shape == "baskets" else []
        return list(dict.fromkeys([*self.basket, *times]))

    @property
    def default_key(self) -> list[str]:
        """What identifies a basket among long rows, if --basket does not say."""
        return []

    @property
    def has_item_column(self) -> bool:
        return self.item is not None


class BasketOptions(ShapeOptions, panel="Source"):
    source: SourceOption = argument(SOURCE, kw_only=False)
    exclude_item: ListOption = ListOption(
        "Leave this item out. Repeatable.",
        metavar="ITEM",
        caption="Products left out",
        diff=Diff.CHOOSES_ITEMS,
    )
    max_basket_size: CountOption[int | None] = CountOption(
        "Leave out baskets with more items than this.", caption="Largest basket"
    )
    bins: CountOption[int] = CountOption(
        "With --shape attributes: how many ranges each numeric column is cut into.",
        default=DEFAULT_BINS,
        minimum=2,
    )


class SegmentOptions(Options, panel="Segments"):
    segment: ColumnOption = ColumnOption(
        "Mine each group of baskets on its own.", caption="Mined apart for each"
    )
    min_segment_baskets: CountOption[int] = CountOption("Skip the segments with fewer baskets.", default=100)

    def check(self) -> None:
        super().check()
        self.require_with("min_segment_baskets", "segment")


class ProductOptions(SegmentOptions, panel="Products and money"):
    """The further columns that describe a basket, a row or an item."""

    items: TableSourceOption = TableSourceOption(
        "A product table or file, with the columns of names and categories."
    )
    items_key: ColumnOption = ColumnOption("Its column of items. Default: the one named like --item.")
    label: ColumnOption = ColumnOption(
        "Names to show for the items.", caption="Names from", diff=Diff.IGNORED
    )
    level: ColumnOption = ColumnOption(
        "Mine this column, such as a category, in the place of the item.",
        caption="Mined at the level of",
        diff=Diff.CHOOSES_ITEMS,
    )
    across: ColumnOption = ColumnOption(
        "Leave out what lies within one category of this column.", caption="Only across"
    )
    value: ListOption = ListOption(
        "Money per row. Repeat it to multiply: quantity and price.",
        metavar="COL",
        caption="Money from",
        joiner=" \u00d7 ",
    )
    customer: ColumnOption = ColumnOption(
        "Count the different customers behind each rule.", caption="A customer is one"
    )

    def check(self) -> None:
        super().check()
        self.require_with("items_key", "items")
        if self.items is not None and not self.item_columns:
            raise InputError("--items needs an option that names one of its columns, such as --label")
        if self.level is not None and self.label is not None:
            raise InputError("--label names the items, and --level mines something else: give only one")

    @property
    def item_columns(self) -> dict[str, tuple[str, str]]:
        """By role, the columns that describe an item, each with the option that names it."""
        return _by_role(label=self.label, level=self.level, across=self.across)

    @property
    def taxonomy_columns(self) -> list[str]:
        return []

    @property
    def row_columns(self) -> dict[str, tuple[str, str]]:
        """Likewise, those that describe a row."""
        factors = {f"factor_{n}": (name, "--value") for n, name in enumerate(self.value, 1)}
        return _by_role(segment=self.segment, customer=self.customer) | factors


class DetailOptions(ProductOptions, panel="Products and money"):
    hierarchy: ListOption = ListOption(
        "A taxonomy: the item's category. Repeat it for ever wider ones.",
        metavar="COL",
        caption="Categories from",
        diff=Diff.CHOOSES_ITEMS,
    )
    within: ColumnOption = ColumnOption(
        "With --negative: compare only items of one category.", diff=Diff.IGNORED
    )

    def check(self) -> None:
        super().check()
        if len(set(self.hierarchy)) < len(self.hierarchy):
            raise InputError("--hierarchy names a column twice")

    @property
    def item_columns(self) -> dict[str, tuple[str, str]]:
        levels = {f"category_{n}": (name, "--hierarchy") for n, name in enumerate(self.hierarchy, 1)}
        return super().item_columns | _by_role(within=self.within) | levels

    @property
    def taxonomy_columns(self) -> list[str]:
        return self.hierarchy


def _by_role(**columns: str | None) -> dict[str, tuple[str, str]]:
    return {role: (name, flag(role)) for role, name in columns.items() if name is not None}
