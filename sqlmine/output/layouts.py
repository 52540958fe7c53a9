"""How each part of a result is ordered and shown to people."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlmine.summary import Summary


def printable(value: object) -> str:
    """Users' text, with control characters spelled out so that none reaches a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], str(value))


def _items(items: list[object]) -> str:
    return ", ".join(f'"{text}"' if "," in text else text for text in map(printable, items))


def _share(value: float) -> str:
    return f"{value:.1%}" if value >= 0.01 else f"{100 * value:.2g}%"


def _ratio(value: float) -> str:
    return "inf" if math.isinf(value) else f"{value:,.2f}"


@dataclass(frozen=True)
class Layout:
    """`order` is total, so that the top rows are the same every time. A leading minus descends."""

    order: tuple[str, ...]
    title: str = ""
    text_columns: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    number_columns: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)

    def cells(self, row: Mapping[str, Any]) -> list[str]:
        return [spell(row[column]) for column, spell in {**self.text_columns, **self.number_columns}.items()]


_ITEMSETS = Layout(
    ("-count", "size", "items"),
    "Top itemsets by count",
    {"items": _items},
    {"count": "{:,}".format, "support": _share},
)
_LAYOUTS = {
    "rules": Layout(
        ("-lift", "-confidence", "-count", "antecedent", "consequent"),
        "Top rules by lift",
        {"antecedent": _items, "consequent": _items},
        {"count": "{:,}".format, "support": _share, "confidence": _share, "lift": _ratio},
    ),
    "itemsets": _ITEMSETS,
    "itemset_metrics": _ITEMSETS,
}


def layout_of(part: str) -> Layout:
    if part in _LAYOUTS:
        return _LAYOUTS[part]
    return Layout(tuple(f"item_{place}" for place in range(1, int(part[1:]) + 1)))


def main_part(summary: Summary) -> str:
    return next(part for part in _LAYOUTS if part in summary.tables)


def headline(summary: Summary) -> str:
    figures = summary.figures
    found = " and ".join(_counted(figures[key], key) for key in ("rules", "itemsets") if key in figures)
    return (
        f"{found} from {_counted(figures['baskets'], 'baskets')}, "
        f"each in at least {figures['min_count']:,} ({summary.seconds:.2f} s)"
    )


def _counted(number: int, plural: str) -> str:
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"
