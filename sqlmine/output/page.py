"""The first rows of a query, fetched to be shown."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sqlmine.engines.base import Engine
from sqlmine.output.query import Query


@dataclass(frozen=True)
class Page:
    query: Query
    rows: list[dict[str, Any]]
    matching: int
    # Some rows between these were passed over.
    skips_rows: bool = False

    def as_json(self) -> dict[str, Any]:
        return {"part": self.query.part.suffix, "matching": self.matching, "rows": json_value(self.rows)}


def first_page(engine: Engine, query: Query, limit: int) -> Page:
    rows = query.records(engine, query.select(engine, limit))
    return Page(query, rows, len(rows) if len(rows) < limit else query.count(engine))


def json_value(value: object) -> object:
    """JSON has no infinity, so that is text, as in an export."""
    match value:
        case list() | tuple():
            return list(map(json_value, value))
        case dict():
            return {str(key): json_value(element) for key, element in value.items()}
        case Decimal():
            return int(value) if value.is_finite() and value == int(value) else json_value(float(value))
        case float() if not math.isfinite(value):
            return str(Decimal(value))
        case None | int() | float() | str():
            return value
    return str(value)
