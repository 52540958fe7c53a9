"""The list of sentences that a page opens with."""

from typing import Any

from sqlmine.association.shortlist.kind import SHORTLIST, SHORTLIST_KIND
from sqlmine.engines.base import Engine
from sqlmine.output.cells import segment_of
from sqlmine.output.options import RowOptions
from sqlmine.output.page import first_page
from sqlmine.output.query import Query, plan
from sqlmine.output.result import Result
from sqlmine.output.sentences import sentences_of
from sqlmine.store.results import results_in


def opening_list(engine: Engine, result: Result, query: Query, limit: int) -> dict[str, Any] | None:
    """That of the page's own rows, or for rules, the shortlist that goes with them."""
    listed = query if query.part.sentence else _shortlist(engine, result, query)
    if listed is None:
        return None
    page = first_page(engine, listed, limit)
    return {
        "part": listed.part,
        "entries": [(each.number, each.text, segment_of(each.row)) for each in sentences_of(page)],
        "matching": page.matching,
        # It has options of its own, so its counts need not be those of the rules.
        "other_table": None if listed is query else listed.table_name,
    }


def _shortlist(engine: Engine, result: Result, query: Query) -> Query | None:
    if query.part.form != "rules" or result.rows.filters:
        return None
    own = result.stored
    for other in results_in(engine, own.destination.schema):
        is_namesake = other.kind is SHORTLIST_KIND and other.destination.is_named(own.destination.given.name)
        if is_namesake and other.summary.source == own.summary.source:
            return plan(engine, other, SHORTLIST.suffix, RowOptions())
    return None
