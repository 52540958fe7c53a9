"""The order of each part's rows, and how its values are spelled for people."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlmine.publishing import PREDICTIONS


def printable(value: object) -> str:
    """Users' text, with control characters spelled out so that none reaches a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], str(value))


def share(value: float) -> str:
    return f"{value:.1%}" if value >= 0.001 or not value else f"{100 * value:.2g}%"


def item_list(items: list[object]) -> str:
    return ", ".join(f'"{text}"' if "," in text else text for text in map(printable, items))


@dataclass(frozen=True)
class Layout:
    """`order` is total, so that the top rows are the same every time. A leading minus descends."""

    order: tuple[str, ...]
    title: str = ""
    text_columns: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    number_columns: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)


_ITEMSETS = Layout(
    ("-count", "size", "items"),
    "Top itemsets by count",
    {"items": item_list},
    {"count": "{:,}".format, "support": share},
)
# The first that a result has is its main part.
LAYOUTS = {
    "rules": Layout(
        ("-lift", "-confidence", "-count", "antecedent", "consequent"),
        "Top rules by lift",
        {"antecedent": item_list, "consequent": item_list},
        {"count": "{:,}".format, "support": share, "confidence": share, "lift": "{:,.2f}".format},
    ),
    "itemsets": _ITEMSETS,
    "itemset_metrics": _ITEMSETS,
    "tree": Layout(("node_id",)),
    "tree_rules": Layout(("-count", "node_id")),
    "gains": Layout(("node_id", "-gain", "attribute")),
    "attributes": Layout(
        ("-importance", "attribute_id"),
        "Most important attributes",
        {"attribute": printable},
        {"importance": share},
    ),
    "confusion": Layout(("actual", "prediction")),
    PREDICTIONS: Layout(()),
    "recommendations": Layout(()),
    "diff": Layout(
        ("rank",), "Changes", {"change": printable, "antecedent": item_list, "consequent": item_list}
    ),
    "rule_metrics": Layout(("-lift", "-confidence", "-count", "antecedent", "consequent")),
    "either_rules": Layout(("-lift", "-confidence", "-count", "antecedent", "consequent")),
    "negative_rules": Layout(("p_value", "-expected", "antecedent", "consequent")),
    "items": Layout(("item",)),
    "segments": Layout(("-baskets", "segment")),
}


def layout_of(part: str) -> Layout:
    if part in LAYOUTS:
        return LAYOUTS[part]
    size = int(part[1:]) if part[1:].isdigit() else 0
    return Layout(tuple(f"item_{place}" for place in range(1, size + 1)))
