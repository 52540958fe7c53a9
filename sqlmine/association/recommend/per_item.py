"""`recommend --per-item`: the best next items for each item on its own."""

from sqlmine.association.baskets.rows import BasketRows, choose, unnested
from sqlmine.association.baskets.shapes import basket_rows, shape_of
from sqlmine.association.recommend.batch import ranked_table
from sqlmine.association.recommend.kind import RECOMMENDATIONS, RecommendationFigures
from sqlmine.association.recommend.matching import matcher_for
from sqlmine.association.recommend.model import Model, find_model
from sqlmine.association.recommend.options import RecommendCall
from sqlmine.association.recommend.source import item_rule, no_shared_item, segment_column
from sqlmine.core.errors import InputError
from sqlmine.core.formatting import counted
from sqlmine.core.quoting import Table, Text
from sqlmine.pipeline import Pipeline, open_pipeline
from sqlmine.sources.base import Source, name_key
from sqlmine.sources.choose import choose_source
from sqlmine.steps import Run
from sqlmine.store.results import Handle, name_of


def recommend_per_item(call: RecommendCall) -> Handle[RecommendationFigures]:
    source = None if call.source is None else choose_source(call.source, call, call.shape)
    rules = Table.parse(name_of(call.model))
    default_name = str(Table(f"{rules.name}_per_item", rules.schema))
    with open_pipeline(call, source, default_name=default_name, reads_db=True) as pipeline:
        run = pipeline.run
        pipeline.reserve(RECOMMENDATIONS)
        model = find_model(run.engine, call, fills=True, needs_segment=False)
        listed = _source_rows(run, pipeline.source, call) if source else None
        with run.engine.snapshot():
            rows = (
                _source_items(pipeline, listed, model) if listed else _model_items(run, model, call.segment)
            )
            matcher = matcher_for(run, model, rows, entries=rows.rows, carried=["for_label"])
        if source and matcher.shares_no_item:
            run.notes.append(no_shared_item(pipeline.source, model))
        if not source and not model.details:
            run.notes.append(
                f"{model.name} stores only its frequent items. For the others too, give --source."
            )
        keys = {"segment": "segment"} if model.segments else {}
        keys |= {"basket_1": "for_item"} | ({"for_label": "for_label"} if model.is_labelled else {})
        ranked = ranked_table(matcher, model, keys, call.limit)
        subject = (
            counted(rows.rows, "pair of segment and item", "pairs of segment and item")
            if model.segments
            else counted(rows.rows, "item")
        )
        figures = RecommendationFigures(
            model=model.name,
            items=rows.rows,
            recommendations=ranked.rows,
            filled=ranked.filled,
            headline=ranked.headline(subject),
        )
        table = RECOMMENDATIONS.filled(ranked.select, [*keys.values(), *model.columns])
        return pipeline.publish([table], figures)


def _source_rows(run: Run, source: Source, call: RecommendCall) -> BasketRows:
    carried = segment_column(source, call.segment)
    is_catalog = shape_of(source, call) == "long" and not (
        call.basket or call.split or call.present or call.time
    )
    if is_catalog and call.item and name_key(call.item) in map(name_key, source.column_names):
        # A product table has no baskets, so the item stands in for their key.
        chosen = choose(run, source, call, [source.column(call.item, "--item")], carried)
        return unnested(run, chosen, [chosen.fields[0].alias], chosen.fields[0])
    return basket_rows(run, source, call, carried)


def _source_items(pipeline: Pipeline, listed: BasketRows, model: Model) -> Table:
    has_segment = "segment" in listed.carried
    with pipeline.source.error_context():
        rows = pipeline.run.step(
            "association/recommend/per_item_rows",
            rows=listed.table,
            item_rule=item_rule(listed),
            has_segment=has_segment,
            details=model.details,
            segments=None if has_segment else model.segments,
            segment=None,
        )
    if not rows.rows:
        raise InputError(f"nothing to recommend for: {pipeline.source.label} has no items")
    return rows


def _model_items(run: Run, model: Model, segment: str | None) -> Table:
    if segment is not None:
        model.require_segment(run, segment)
    return run.step(
        "association/recommend/per_item_rows",
        rows=None,
        has_segment=False,
        l1=model.l1,
        details=model.details,
        segments=model.segments,
        segment=None if segment is None else Text(segment),
    )
