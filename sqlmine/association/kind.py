"""The result of `itemsets` and `rules`: its tables, their columns, and its figures."""

from dataclasses import dataclass, replace

from sqlmine.association.baskets.window import Window
from sqlmine.association.measures.definitions import (
    BASIC,
    CUSTOMERS,
    EXCESS_VALUE,
    METRICS,
    NEGATIVE,
    REVENUE,
)
from sqlmine.core.formatting import counted, measure, quantity, share
from sqlmine.store.kinds import ColumnSpec, Figures, Part, ResultKind

SEGMENT = {"segment": ColumnSpec("The group of baskets that this row is about.")}
SIDES = {
    "antecedent": ColumnSpec(
        "The items on the left (if), ascending.",
        heading="If a basket has",
        holds_items=True,
        labels="antecedent_labels",
    ),
    "consequent": ColumnSpec(
        "The items on the right (then), ascending.",
        heading="Then it has",
        holds_items=True,
        labels="consequent_labels",
    ),
}
SIDE_LABELS = {f"{side}_labels": ColumnSpec(f"The labels of the {side}, in its order.") for side in SIDES}
FREQUENCY = {
    "count": ColumnSpec("How many baskets hold all of the items.", quantity, "Baskets"),
    "support": ColumnSpec("The share of all baskets that hold all of the items.", share, "Support"),
}
ITEMSET_MEASURES = {
    "all_confidence": ColumnSpec(
        "The support over the largest support of one item: the confidence of its weakest rule.", share
    ),
    "collective_strength": ColumnSpec(
        "How much more often than by chance a basket holds all or none of the items; 1 is chance. "
        "NULL for one item, or if every basket holds them all.",
        measure,
    ),
    "is_closed": ColumnSpec("No superset has the same count. NULL where not all supersets were searched."),
    "is_maximal": ColumnSpec("No superset is frequent. NULL where not all supersets were searched."),
}
_RULE = ("segment", *SIDES)


def _rule_columns(**consequent: str) -> dict[str, ColumnSpec]:
    """Where a table's consequent means something else, its labels are joined in the same way."""
    columns = SEGMENT | SIDES | SIDE_LABELS | BASIC
    columns["consequent"] = replace(columns["consequent"], **consequent)  # type: ignore[arg-type]
    words = {key: value for key, value in consequent.items() if key in ("prefix", "separator")}
    columns["consequent_labels"] = replace(columns["consequent_labels"], **words)  # type: ignore[arg-type]
    return columns


RULES = Part(
    suffix="rules",
    description="Association rules.",
    noun="rules",
    columns=_rule_columns() | REVENUE | CUSTOMERS,
    order=("-lift", "-confidence", "-count", *_RULE),
    shown=(*_RULE, "count", "support", "confidence", "lift", "value", "opportunity", "customers"),
    form="rules",
    is_varied=True,
    metrics="rule_metrics",
    is_kept=True,
)
RULE_METRICS = replace(
    RULES,
    suffix="rule_metrics",
    description="Association rules and their further measures.",
    columns={**RULES.columns, **METRICS, **EXCESS_VALUE},
    shown=(*RULES.shown, "adjusted_lift", "p_adjusted"),
    metrics="",
    is_kept=False,
)
EITHER_RULES = Part(
    suffix="either_rules",
    description="Rules with two alternatives.",
    noun="either-or rules",
    columns=_rule_columns(description="Two items, of which a basket holds one or both.", separator=" or "),
    order=RULES.order,
    shown=RULES.shown,
    title="One or the other",
    about="Neither of the two products is likely enough alone, but one of them is.",
    is_in_summary=True,
    is_in_report=True,
)
NEGATIVE_RULES = Part(
    suffix="negative_rules",
    description="Items that avoid each other.",
    noun="negative rules",
    columns=NEGATIVE
    | _rule_columns(
        description="The item that a basket lacks, as the measures count it.", heading="Then", prefix="not "
    ),
    order=("p_value", "-expected", *_RULE),
    shown=(*_RULE, "together", "expected", "confidence", "p_adjusted"),
    title="Products that avoid each other",
    about="These meet less than by chance: possible substitutes.",
    is_in_summary=True,
    is_in_report=True,
)
ITEMSETS = Part(
    suffix="itemsets",
    description="Frequent itemsets.",
    noun="itemsets",
    columns={
        **SEGMENT,
        "items": ColumnSpec("The items, ascending.", holds_items=True, labels="labels"),
        "labels": ColumnSpec("The labels of the items, in their order."),
        "size": ColumnSpec("How many items.", quantity),
        **FREQUENCY,
    },
    order=("-count", "size", "segment", "items"),
    shown=("segment", "items", "count", "support"),
    metrics="itemset_metrics",
    is_kept=True,
)
ITEMSET_METRICS = Part(
    suffix="itemset_metrics",
    description="Frequent itemsets and their measures.",
    noun="itemsets",
    columns={**ITEMSETS.columns, **ITEMSET_MEASURES},
    order=ITEMSETS.order,
)
SEGMENTS = Part(
    suffix="segments",
    description="The groups of baskets.",
    noun="segments",
    columns={
        **SEGMENT,
        "baskets": ColumnSpec("How many baskets it has.", quantity),
        "min_count": ColumnSpec("In how many of them an itemset must be.", quantity, "Minimum count"),
        "is_mined": ColumnSpec("It has enough baskets to be mined.", heading="Mined"),
    },
    order=("-baskets", "segment"),
    is_in_report=True,
    is_kept=True,
)
ITEM_DETAILS = Part(
    suffix="item_details",
    description="Labels and categories.",
    noun="items",
    columns={
        "item": ColumnSpec("An item, or a category as the rules name it.", holds_items=True),
        "label": ColumnSpec("Its most frequent label, or else its code.", holds_items=True),
        "level": ColumnSpec("For a category, the column that it is from."),
        "categories": ColumnSpec("The categories that it is in, narrowest first."),
    },
    order=("item",),
)


def candidates_part(size: int) -> Part:
    items = {
        f"item_{position}": ColumnSpec(f"Item {position} of {size}, in ascending order.", holds_items=True)
        for position in range(1, size + 1)
    }
    return Part(
        suffix=f"c{size}",
        description=f"Candidates of size {size} that the prune step left.",
        noun="itemsets",
        columns=SEGMENT | items,
        order=("segment", *items),
    )


def level_part(size: int) -> Part:
    part = candidates_part(size)
    description = f"Frequent itemsets of size {size}."
    return replace(part, suffix=f"l{size}", description=description, columns={**part.columns, **FREQUENCY})


@dataclass(kw_only=True)
class WindowFigures(Figures):
    """With --time. Both ends of the window are included, as --since and --until would give them."""

    since: str | None = None
    until: str | None = None
    rows_without_time: int | None = None

    def set_window(self, window: Window | None) -> None:
        if window:
            self.since, self.until = window.since, window.until
            self.rows_without_time = window.rows_without_time


@dataclass(kw_only=True)
class AssociationFigures(WindowFigures):
    algorithm: str
    baskets: int
    rows_without_key: int
    oversized_baskets: int
    min_count: int
    levels: list[int]
    itemsets: int
    # "closed" or "maximal", if only those itemsets are kept.
    condensed: str | None = None
    # Some frequent itemsets are left out: they are not wanted, or no wanted rule needs them.
    is_narrowed: bool | None = None
    # --max-size stopped the search.
    is_capped: bool | None = None
    # With --shape attributes, the ranges of each numeric column.
    bins: dict[str, list[str]] | None = None
    segments: int | None = None
    skipped_segments: list[str] | None = None
    rules: int | None = None
    top: int | None = None
    by: str | None = None
    either_rules: int | None = None
    negative_rules: int | None = None

    def findings(self) -> str:
        def found(*counts: tuple[int | None, str]) -> str:
            return " and ".join(counted(count, noun) for count, noun in counts if count is not None)

        segments = f" in {counted(self.segments, 'segment')}" if self.segments else ""
        others = found((self.either_rules, "either-or rule"), (self.negative_rules, "negative rule"))
        main = found((self.rules, "rule"), (self.itemsets, f"{self.condensed or ''} itemset".lstrip()))
        return (
            f"{main} from {counted(self.baskets, 'basket')}{segments}, "
            f"each in at least {self.min_count:,}{others and '; ' + others}"
        )

    def highlights(self) -> list[tuple[str, str]]:
        counts = {
            "baskets": self.baskets,
            "segments": self.segments,
            "rules": self.rules,
            "frequent combinations": self.itemsets,
        }
        return [(f"{count:,}", caption) for caption, count in counts.items() if count is not None]

    def ranked_by(self, part: Part) -> str | None:
        return self.by if part.form == "rules" else None


ASSOCIATION = ResultKind(
    family="association",
    noun="rules",
    figures=AssociationFigures,
    parts=(
        RULES,
        ITEMSETS,
        RULE_METRICS,
        ITEMSET_METRICS,
        EITHER_RULES,
        NEGATIVE_RULES,
        SEGMENTS,
        ITEM_DETAILS,
    ),
    series={"l": level_part, "c": candidates_part},
)
