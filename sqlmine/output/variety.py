"""A few rules that differ. The very best tend to be one family of products, in every order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlmine.engines.base import Engine
from sqlmine.output.cells import as_list
from sqlmine.output.page import Page, first_page
from sqlmine.output.query import Query

_CANDIDATES = 2_000
# In a sequence, buying the same again counts as one more item, or the list would hold nothing else.
_REPEAT = object()


def varied_page(engine: Engine, query: Query, limit: int) -> Page:
    page = first_page(engine, query, _CANDIDATES)
    if len(page.rows) <= limit:
        return page
    chosen = _varied(page.rows, limit)
    return replace(page, rows=[page.rows[place] for place in chosen], skips_rows=chosen[-1] >= len(chosen))


def _varied(rules: Sequence[dict[str, Any]], limit: int) -> list[int]:
    """Each next rule is the best of those whose items were shown least. No two have the same items."""
    waiting: dict[tuple[object, frozenset[object]], int] = {}
    for place, rule in enumerate(rules):
        held = frozenset(rule["antecedent"] + as_list(rule["consequent"]))
        if rule["consequent"] in rule["antecedent"]:
            held |= {_REPEAT}
        waiting.setdefault((rule.get("segment"), held), place)
    shown: Counter[object] = Counter()
    chosen: list[int] = []
    while waiting and len(chosen) < limit:
        segment, items = min(waiting, key=lambda key: max(shown[item] for item in key[1]))
        chosen.append(waiting.pop((segment, items)))
        shown.update(items)
    return sorted(chosen)
