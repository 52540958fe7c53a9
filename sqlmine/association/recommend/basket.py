"""`recommend` for one basket. It only reads, so it needs no right to create tables."""

from dataclasses import dataclass
from typing import Any

from sqlmine.association.baskets.products import as_codes
from sqlmine.association.recommend.model import find_model
from sqlmine.association.recommend.options import RecommendCall
from sqlmine.core.quoting import Name, Sql, Text
from sqlmine.core.trace import open_trace
from sqlmine.engines import open_engine
from sqlmine.steps import Run


@dataclass(frozen=True)
class Recommendations:
    """`rows` have the columns of a stored recommendation, best first."""

    model: str
    by: str
    basket: list[str]
    infrequent: list[str]
    rows: list[dict[str, Any]]


def recommend_for_basket(call: RecommendCall) -> Recommendations:
    db = call.database()
    with (
        open_trace(call.show_sql, inputs=[db]) as trace,
        open_engine(db, trace, read_only=True, clock=call.clock()) as engine,
    ):
        run, model = Run(engine), find_model(engine, call, fills=call.fill)
        if call.segment is not None:
            model.require_segment(run, call.segment)
        items = as_codes(run, model.details, call.items)
        known = run.fetch(
            "association/recommend/known",
            l1=model.l1,
            details=model.details,
            items=list(map(Text, items)),
        )
        held = [name for (name,) in known]
        candidates = Sql(f"({model.candidates(run, [*items, *held], call.segment).text})")
        rows = run.fetch(
            "association/recommend/for_one",
            candidates=candidates,
            limit=call.limit,
            columns=list(map(Name, model.columns[1:])),
        )
    ranked = [dict(zip(model.columns, (rank, *row), strict=True)) for rank, row in enumerate(rows, 1)]
    return Recommendations(model.name, call.by, items, [item for item in items if item not in held], ranked)
