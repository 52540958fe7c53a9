"""Values as people read them."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Listing:
    """A small table, ready to print. In each row the texts come before the numbers."""

    title: str
    text_columns: Sequence[str]
    number_columns: Sequence[str]
    rows: list[list[str]]


def printable(value: object) -> str:
    """Users' text, with control characters escaped so that none reaches a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], str(value))


def share(value: float) -> str:
    if 0.9995 <= value < 1:  # rounded, it would claim that there is no exception
        return ">99.9%"
    return f"{value:.1%}" if abs(value) >= 0.001 or not value else f"{100 * value:.2g}%"


def quantity(value: float) -> str:
    """A count. Those of C4.5, and expected ones, have fractions."""
    return "<0.1" if 0 < value < 0.05 else f"{value:,.1f}".removesuffix(".0")


def money(value: float) -> str:
    return f"{value:,.2f}"


def measure(value: float) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    return f"{value:,.2f}" if abs(value) >= 0.1 or not value else f"{value:.2g}"


def p_value(value: float, digits: int = 2) -> str:
    """None is truly 0, but a float cannot hold the smallest."""
    return f"{value:.{digits}g}" if value >= 1e-300 else "<1e-300"


def agreeing(figure: str, caption: str) -> str:
    """A caption in the plural, such as "rules on this page", as it reads after this figure."""
    if figure != "1":
        return caption
    endings = {"aves": "af", "sses": "ss", "s": ""}
    return re.sub(r"(aves|sses|s)\b", lambda match: endings[match[1]], caption, count=1)


def counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def item_list(items: Iterable[object], separator: str = ", ") -> str:
    return separator.join(f'"{text}"' if "," in text else text for text in map(printable, items))
