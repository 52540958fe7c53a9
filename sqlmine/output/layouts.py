"""The order of each part's rows, and how its values are spelled for people."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from sqlmine.store.publish import PREDICTIONS

Record = Mapping[str, Any]

RECOMMENDATION = "recommendation"
LABELS_OF = {"antecedent": "antecedent_labels", "consequent": "consequent_labels", "items": "labels"}
# The table that has a part's columns and more measures.
METRICS_OF = {"rules": "rule_metrics", "itemsets": "itemset_metrics"}


def printable(value: object) -> str:
    """Users' text, with control characters spelled out so that none reaches a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], str(value))


def share(value: float) -> str:
    return f"{value:.1%}" if abs(value) >= 0.001 or not value else f"{100 * value:.2g}%"


def quantity(value: float) -> str:
    """A count. Those of C4.5, and expected ones, have fractions."""
    return f"{value:,.1f}".removesuffix(".0")


def measure(value: float) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    return f"{value:,.2f}" if abs(value) >= 0.1 or not value else f"{value:.2g}"


def counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def item_list(items: Iterable[object], separator: str = ", ") -> str:
    return separator.join(f'"{text}"' if "," in text else text for text in map(printable, items))


def item_names(row: Record, column: str) -> list[str]:
    """What people call the items of a list: their labels, where they have any."""
    labels = row.get(LABELS_OF.get(column, "")) or [None] * len(row[column])
    return [str(item) if label is None else label for item, label in zip(row[column], labels, strict=True)]


_SPELLERS: dict[str, Callable[[Any], str]] = {
    r"support|coverage|(all_)?confidence|importance|probability": share,
    r"(\w+_)?(count|baskets)|customers|together|expected": quantity,
    r"value|opportunity": "{:,.2f}".format,
}


@dataclass(frozen=True)
class Layout:
    """`order` is total, so that the top rows are the same every time. A leading minus descends.

    A listing has those of the `shown` columns that the table has; without any, it has them all.
    """

    noun: str
    order: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    separator: str = ", "
    is_negated: bool = False
    has_users_columns: bool = False

    def words_of(self, column: str) -> tuple[str, str]:
        """What goes before the items of a list, and what goes between them."""
        if column in ("consequent", "consequent_labels"):
            return "not " * self.is_negated, self.separator
        return "", " and " if column == "conditions" else ", "

    @property
    def text_columns(self) -> dict[str, Callable[[Iterable[object]], str]]:
        """The speller of each column of items."""

        def speller(prefix: str, separator: str) -> Callable[[Iterable[object]], str]:
            return lambda items: prefix + item_list(items, separator)

        return {column: speller(*self.words_of(column)) for column in (*LABELS_OF, "conditions")}

    def spell(self, row: Record, column: str) -> str:
        value = row[column]
        if value is None:
            return ""
        if isinstance(value, list):
            return self.text_columns.get(column, item_list)(item_names(row, column))
        if isinstance(value, bool):
            return str(value).lower()
        is_data = self.has_users_columns or re.fullmatch(r"segment|item(_\d+)?|actual|prediction", column)
        if isinstance(value, int | float | Decimal) and (not is_data or column == "probability"):
            for names, speller in _SPELLERS.items():
                if re.fullmatch(rf"({names})(_before|_after|_at_most)?", column):
                    return speller(value)
            if isinstance(value, float):
                return measure(value)
        return printable(value)


_SIDES = ("segment", "antecedent", "consequent")
_RULES = Layout(
    "rules",
    ("-lift", "-confidence", "-count", *_SIDES),
    (*_SIDES, "count", "support", "confidence", "lift", "value", "opportunity", "customers"),
)
_ITEMSETS = Layout(
    "itemsets", ("-count", "size", "segment", "items"), ("segment", "items", "count", "support")
)
_RECOMMENDATIONS = Layout("recommendations")
# The first that a result has is its main part.
LAYOUTS = {
    "rules": _RULES,
    "itemsets": _ITEMSETS,
    "itemset_metrics": replace(_ITEMSETS, shown=()),
    "tree": Layout("nodes", ("node_id",)),
    "tree_rules": Layout("leaves", ("-count", "node_id")),
    "gains": Layout("gains", ("node_id", "-gain", "attribute")),
    "attributes": Layout("attributes", ("-importance", "attribute_id"), ("attribute", "importance")),
    "confusion": Layout("outcomes", ("actual", "prediction")),
    "distributions": Layout("classes", ("node_id", "class_id")),
    PREDICTIONS: Layout("predictions", has_users_columns=True),
    "diff": Layout(
        "changes",
        ("rank",),
        (
            "change",
            *_SIDES,
            "count_before",
            "count_after",
            "confidence_before",
            "confidence_after",
            "p_adjusted",
        ),
    ),
    "rule_metrics": replace(_RULES, shown=(*_RULES.shown, "adjusted_lift", "p_adjusted")),
    "either_rules": replace(_RULES, noun="either-or rules", separator=" or "),
    "negative_rules": Layout(
        "negative rules",
        ("p_value", "-expected", *_SIDES),
        (*_SIDES, "together", "expected", "confidence", "p_adjusted"),
        is_negated=True,
    ),
    "item_details": Layout("items", ("item",)),
    "segments": Layout("segments", ("-baskets", "segment")),
}


def layout_of(part: str, family: str = "") -> Layout:
    if part.endswith("_before"):
        layout = layout_of(part.removesuffix("_before"))
        return replace(layout, noun=f"{layout.noun} of the run before")
    if family == RECOMMENDATION:
        return _RECOMMENDATIONS
    if part in LAYOUTS:
        return LAYOUTS[part]
    size = int(part[1:]) if part[1:].isdigit() else 0
    return Layout("itemsets", ("segment", *(f"item_{place}" for place in range(1, size + 1))))
