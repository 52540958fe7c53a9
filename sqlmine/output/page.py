"""The first rows of a query, fetched to be shown."""

from dataclasses import dataclass
from typing import Any

from sqlmine.engines.base import Engine
from sqlmine.output.query import Query
from sqlmine.store.summary import json_value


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
