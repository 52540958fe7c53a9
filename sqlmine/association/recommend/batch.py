"""`recommend --source`: the best next items for every basket of a source."""

from dataclasses import replace

from sqlmine.association.baskets.encode import with_one_spelling
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.baskets.shapes import basket_rows, shape_of
from sqlmine.association.itemsets.containment import search_for
from sqlmine.association.recommend.kind import COLUMNS, RECOMMENDATIONS, RecommendationFigures
from sqlmine.association.recommend.model import Model, find_model
from sqlmine.association.recommend.options import RecommendCall
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Capability, Hint
from sqlmine.pipeline import Pipeline, open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.steps import progress
from sqlmine.store.results import Handle


def recommend_for_source(call: RecommendCall) -> Handle[RecommendationFigures]:
    source = choose_source(call.source, call, call.shape)
    default_name = str(Table(f"{source.default_name}_recommendations"))
    with open_pipeline(call, source, default_name=default_name, reads_db=True) as pipeline:
        run = pipeline.run
        pipeline.reserve(RECOMMENDATIONS)
        model = find_model(run.engine, call)
        rows, keys = _keyed_rows(pipeline, call)
        with (
            run.engine.snapshot(),
            pipeline.source.error_context(),
        ):  # in case the rules are mined anew meanwhile
            candidates = run.engine.create_scratch(run.scratch("candidates"), model.candidates(run.engine))
            names = run.step("association/recommend/names", candidates=candidates)
            lists, baskets = _lists(pipeline, rows, model, names, keys)
        progress.debug("Matching rules")
        search = search_for(
            run,
            run.subquery("association/recommend/antecedent_items", candidates=candidates, names=names),
            lists,
        )
        best = run.step(
            "association/recommend/best",
            masks=search.masks("basket"),
            search=search.values,
            candidates=candidates,
            names=names,
            limit=call.limit,
        )
        [served] = run.fetch_one("association/recommend/served", best=best)
        figures = RecommendationFigures(
            model=model.name,
            baskets=baskets,
            baskets_served=served,
            recommendations=best.rows,
            headline=f"{best.rows:,} recommendations for {served:,} of {baskets:,} baskets",
        )
        select = run.select(
            "association/recommend/table",
            best=best,
            lists=lists,
            candidates=candidates,
            keys=[(Name(alias), Name(name)) for alias, name in keys.items()],
            columns=list(map(Name, model.columns[1:])),
        )
        table = RECOMMENDATIONS.filled(select, model.columns)
        comments = dict.fromkeys(keys.values(), "Identifies the basket.") | dict(table.comments)
        return pipeline.publish([replace(table, comments=comments)], figures)


def _keyed_rows(pipeline: Pipeline, call: RecommendCall) -> tuple[BasketRows, dict[str, str]]:
    """The rows, and for each of their columns that identifies a basket, its name in the result."""
    run, source = pipeline.run, pipeline.source
    carried = {} if call.segment is None else {"segment": source.column(call.segment, "--segment")}
    ids = {}
    if shape_of(source, call) in ("onehot", "baskets"):
        ids = {f"id_{n}": source.column(name, "--basket") for n, name in enumerate(call.basket)}
    # Baskets without a key are known by their position.
    with run.engine.hinted(Hint.NONE if call.basket else Hint.KEEP_ORDER):
        rows = basket_rows(run, source, call, carried | ids)
    keys = {f"basket_{number}": name for number, name in enumerate(rows.key_names, 1)}
    keys = keys or {role: column.name for role, column in ids.items()}
    if not keys and not run.engine.can(Capability.ROW_ORDER):
        raise InputError(
            "on a server, rows have no order: name the column that identifies a basket with --basket"
        )
    keys = (keys or {"basket_1": "basket"}) | dict.fromkeys(carried, "segment")
    for name in keys.values():
        if name.lower() in COLUMNS or list(keys.values()).count(name) > 1:
            raise InputError(
                f"the basket's column {name!r} is named like one of the result: rename it in a view"
            )
    return rows, keys


def _lists(
    pipeline: Pipeline, rows: BasketRows, model: Model, names: Table, keys: dict[str, str]
) -> tuple[Table, int]:
    """The baskets that hold an item of some rule, and the number of all."""
    run, is_segmented = pipeline.run, bool(model.segments)
    # Items keep their spelling, since the rules may have chosen another than these rows would.
    rows = replace(rows, table=with_one_spelling(run, pipeline.source, rows, of_items=False))
    baskets, entries, rows_without_key = run.fetch_one(
        "association/baskets/totals", rows=rows.table, keys=rows.whole_keys
    )
    if not entries:
        raise pipeline.source.empty()
    if rows_without_key:
        run.notes.append(f"Rows left out for having no basket key: {rows_without_key:,}.")
    ids = run.step(
        "association/recommend/ids",
        rows=rows.table,
        names=names,
        details=model.details,
        is_segmented=is_segmented,
    )
    if names.rows and not ids.rows:
        run.notes.append(f"No item of {pipeline.source.label} is in a rule of {model.name}. Check --item.")
    lists = run.step_in_partitions(
        "association/recommend/lists",
        Hint.NONE,
        run.engine.partitions_for(entries),
        entries={"rows": rows.table, "keys": rows.keys, "ids": ids, "is_segmented": is_segmented},
        carried=[Name(alias) for alias in keys if not alias.startswith("basket_")],
    )
    return lists, baskets
