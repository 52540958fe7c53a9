"""Rows as the page's script lists them."""

import math
import sys
from decimal import Decimal
from typing import Any

from sqlmine.core.formatting import agreeing
from sqlmine.engines.base import Column
from sqlmine.output.cells import Record, as_list, format_cell, segment_of, spec_of, told_apart
from sqlmine.output.isolation import isolated
from sqlmine.output.page import Page
from sqlmine.store.kinds import Part


def as_table(page: Page, which: str | None = None) -> dict[str, Any]:
    """`which` says what rows these are, if they are neither all that match nor simply the first."""
    query, part, noun = page.query, page.query.part, page.query.part.noun
    matching = f"{page.matching:,} {agreeing(str(page.matching), noun)}"
    matching += f" with {query.options.filters_in_words}" if query.options.filters else ""
    if len(page.rows) < page.matching:
        which = which or f"the first {query.ranking}".strip()
        subset = f"This page holds {len(page.rows):,} of the {matching}: {which}."
        subset += f" The rest are in {query.table_name}."
    else:
        subset = f"This page holds only the {matching}." if query.options.filters else ""
    return {
        "part": part.suffix,
        "title": noun.capitalize() if part.sentence else part.title or noun.capitalize(),
        "about": "" if part.sentence else part.about,  # the list above the table has said it
        "order": f"Ordered {query.ranking}." * bool(query.ranking),
        "rest": _rest(page),
        "noun": noun,
        "subset": subset,
        "columns": [_heading(part, column) for column in query.shown],
        "rows": [_row(page, row) for row in told_apart(part, page.rows)],
    }


def _rest(page: Page) -> str:
    """What a search of the page cannot find."""
    rest = f"{page.matching - len(page.rows):,}"
    if rest == "0":
        return ""
    return f"Not searched: {rest} more {agreeing(rest, page.query.part.noun)} in {page.query.table_name}."


def _heading(part: Part, column: Column) -> dict[str, Any]:
    """A user's own column keeps its name. One with a heading of its own is explained, if it is a measure."""
    spec = spec_of(part, column.name)
    plain = column.name.replace("_", " ").capitalize() if column.name in part.columns else column.name
    return {
        "name": column.name,
        "heading": spec.heading or plain,
        "meaning": spec.description if spec.heading and (spec.format or spec.is_series) else "",
        "isNumber": column.is_numeric,
        "isSeries": spec.is_series,
    }


def _row(page: Page, row: Record) -> dict[str, Any]:
    shown, part = page.query.shown, page.query.part
    codes = [
        str(item)
        for name, spec in part.columns.items()
        if spec.labels in row
        for item in as_list(row.get(name))
    ]
    return {
        "cells": [format_cell(part, row, column.name, isolated) for column in shown],
        "numbers": [
            row[column.name] if spec_of(part, column.name).is_series else _sort_key(row[column.name])
            for column in shown
        ],
        "codes": " ".join(codes),
        "segment": segment_of(row) if "segment" in part.columns else None,
    }


def _sort_key(value: object) -> float | None:
    """JSON has neither infinity nor NaN."""
    if not isinstance(value, int | float | Decimal) or math.isnan(value):
        return None
    return math.copysign(sys.float_info.max, value) if math.isinf(value) else float(value)
