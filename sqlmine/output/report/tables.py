"""Rows as the page's script lists them."""

import math
import sys
from decimal import Decimal
from typing import Any

from sqlmine.output.layouts import LABELS_OF, Record
from sqlmine.output.page import Page
from sqlmine.output.report.words import COLUMNS, PARTS, TREE_COLUMNS


def as_table(page: Page, which: str | None = None) -> dict[str, Any]:
    """`which` says what rows these are, if they are neither all that match nor simply the first."""
    query, noun = page.query, page.query.layout.noun
    words = TREE_COLUMNS if query.part == "tree_rules" else COLUMNS
    if query.layout.has_users_columns or query.part in ("tree", "gains", "confusion"):
        words = {}
    columns = []
    for column in query.shown:
        plain = column.name if query.layout.has_users_columns else column.name.replace("_", " ").capitalize()
        heading, meaning = words.get(column.name, (plain, ""))
        if column.name == "consequent" and query.layout.is_negated:
            heading = "Then"
        columns.append(
            {"name": column.name, "heading": heading, "meaning": meaning, "isNumber": column.is_numeric}
        )
    title, about = PARTS.get(query.part, (noun.capitalize(), ""))
    matching = f"{page.matching:,} {noun}"
    matching += f" with {query.selection.spelled_filters}" if query.selection.filters else ""
    if len(page.rows) < page.matching:
        which = which or f"the first {query.ranking}".strip()
        subset = f"This page holds {len(page.rows):,} of the {matching}: {which}."
        subset += f" The rest are in {query.table_name}."
    else:
        subset = f"This page holds only the {matching}." if query.selection.filters else ""
    return {
        "part": query.part,
        "title": title,
        "about": about + f" Ordered {query.ranking}." * bool(query.ranking),
        "noun": noun,
        "subset": subset,
        "columns": columns,
        "rows": [_row(page, row) for row in page.rows],
    }


def segment_of(row: Record) -> str | None:
    return None if "segment" not in row else "(none)" if row["segment"] is None else str(row["segment"])


def _row(page: Page, row: Record) -> dict[str, Any]:
    shown, layout = page.query.shown, page.query.layout
    codes = [
        str(item) for items, labels in LABELS_OF.items() if labels in row for item in row.get(items) or ()
    ]
    return {
        "cells": [layout.spell(row, column.name) for column in shown],
        "numbers": [_sort_key(row[column.name]) for column in shown],
        "codes": " ".join(codes),
        "segment": None if layout.has_users_columns else segment_of(row),
    }


def _sort_key(value: object) -> float | None:
    """JSON has neither infinity nor NaN."""
    if not isinstance(value, int | float | Decimal) or math.isnan(value):
        return None
    return math.copysign(sys.float_info.max, value) if math.isinf(value) else float(value)
