"""Rows as the page's script lists them."""

import math
import sys
from decimal import Decimal
from typing import Any

from sqlmine.engines.base import Column
from sqlmine.output.cells import Record, format_cell, spec_of
from sqlmine.output.page import Page
from sqlmine.store.kinds import Part


def as_table(page: Page, which: str | None = None) -> dict[str, Any]:
    """`which` says what rows these are, if they are neither all that match nor simply the first."""
    query, part, noun = page.query, page.query.part, page.query.part.noun
    matching = f"{page.matching:,} {noun}"
    matching += f" with {query.options.filters_in_words}" if query.options.filters else ""
    if len(page.rows) < page.matching:
        which = which or f"the first {query.ranking}".strip()
        subset = f"This page holds {len(page.rows):,} of the {matching}: {which}."
        subset += f" The rest are in {query.table_name}."
    else:
        subset = f"This page holds only the {matching}." if query.options.filters else ""
    return {
        "part": part.suffix,
        "title": part.title or noun.capitalize(),
        "about": part.about + f" Ordered {query.ranking}." * bool(query.ranking),
        "noun": noun,
        "subset": subset,
        "columns": [_heading(part, column) for column in query.shown],
        "rows": [_row(page, row) for row in page.rows],
    }


def _heading(part: Part, column: Column) -> dict[str, Any]:
    """A user's own column keeps its name. One with a heading of its own is explained, if it is a measure."""
    spec = spec_of(part, column.name)
    plain = column.name.replace("_", " ").capitalize() if column.name in part.columns else column.name
    return {
        "name": column.name,
        "heading": spec.heading or plain,
        "meaning": spec.description if spec.heading and spec.format else "",
        "isNumber": column.is_numeric,
    }


def segment_of(row: Record) -> str | None:
    return None if "segment" not in row else "(none)" if row["segment"] is None else str(row["segment"])


def _row(page: Page, row: Record) -> dict[str, Any]:
    shown, part = page.query.shown, page.query.part
    codes = [
        str(item) for name, spec in part.columns.items() if spec.labels in row for item in row.get(name) or ()
    ]
    return {
        "cells": [format_cell(part, row, column.name) for column in shown],
        "numbers": [_sort_key(row[column.name]) for column in shown],
        "codes": " ".join(codes),
        "segment": segment_of(row) if "segment" in part.columns else None,
    }


def _sort_key(value: object) -> float | None:
    """JSON has neither infinity nor NaN."""
    if not isinstance(value, int | float | Decimal) or math.isnan(value):
        return None
    return math.copysign(sys.float_info.max, value) if math.isinf(value) else float(value)
