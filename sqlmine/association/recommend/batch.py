"""`recommend --source`: the best next items for every basket of a source."""

from dataclasses import dataclass, replace

from sqlmine.association.baskets.rows import BasketRows
from sqlmine.association.baskets.shapes import basket_rows, shape_of
from sqlmine.association.recommend.kind import COLUMNS, RECOMMENDATIONS, RecommendationFigures
from sqlmine.association.recommend.matching import Matcher, matcher_for
from sqlmine.association.recommend.model import MORE_RULES, Model, find_model
from sqlmine.association.recommend.options import RecommendCall
from sqlmine.association.recommend.source import no_shared_item, read_baskets, segment_column
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.engines.base import Capability, Hint
from sqlmine.pipeline import Pipeline, open_pipeline
from sqlmine.sources.choose import choose_source
from sqlmine.store.results import Handle


@dataclass(frozen=True)
class RankedTable:
    """The rows to publish. `filled` of them are best-sellers, and `served` baskets have any."""

    select: Sql
    rows: int
    served: int
    filled: int | None

    def headline(self, subject: str) -> str:
        filled = f", of which {self.filled:,} are best-sellers" if self.filled else ""
        return f"{self.rows:,} recommendations for {subject}{filled}"


def recommend_for_source(call: RecommendCall) -> Handle[RecommendationFigures]:
    source = choose_source(call.source, call, call.shape)
    default_name = str(Table(f"{source.default_name}_recommendations"))
    with open_pipeline(call, source, default_name=default_name, reads_db=True) as pipeline:
        run = pipeline.run
        pipeline.reserve(RECOMMENDATIONS)
        model = find_model(run.engine, call, fills=call.fill)
        rows, keys = _keyed_rows(pipeline, call)
        with run.engine.snapshot(), pipeline.source.error_context():
            baskets = read_baskets(run, pipeline.source, rows)
            ids = [alias for alias in keys if alias.startswith("id_")]
            matcher = matcher_for(
                run, model, baskets.rows, entries=baskets.entries, keys=rows.keys, carried=ids
            )
        if matcher.shares_no_item:
            run.notes.append(no_shared_item(pipeline.source, model))
        ranked = ranked_table(matcher, model, keys, call.limit)
        figures = RecommendationFigures(
            model=model.name,
            baskets=baskets.count,
            baskets_served=ranked.served,
            recommendations=ranked.rows,
            filled=ranked.filled,
            headline=ranked.headline(f"{ranked.served:,} of {baskets.count:,} baskets"),
        )
        table = RECOMMENDATIONS.filled(ranked.select, model.columns)
        comments = dict.fromkeys(keys.values(), "Identifies the basket.") | dict(table.comments)
        return pipeline.publish([replace(table, comments=comments)], figures)


def ranked_table(matcher: Matcher, model: Model, keys: dict[str, str], limit: int) -> RankedTable:
    """`keys` are the columns of the lists that identify a basket, with their names in the result."""
    run = matcher.run
    best = by_rules = matcher.by_rules(limit)
    if model.fills:
        best = run.engine.create_scratch(run.scratch("filled"), matcher.filled(by_rules, limit))
        if 2 * by_rules.rows < best.rows and not matcher.shares_no_item:
            run.notes.append(f"Most of these are best-sellers. {MORE_RULES}")
    [served] = run.fetch_one("association/recommend/served", best=best)
    select = run.select(
        "association/recommend/table",
        best=best,
        lists=matcher.lists,
        candidates=matcher.candidates,
        keys=[(Name(alias), Name(name)) for alias, name in keys.items()],
        columns=list(map(Name, model.columns[1:])),
    )
    return RankedTable(select, best.rows, served, best.rows - by_rules.rows if model.fills else None)


def _keyed_rows(pipeline: Pipeline, call: RecommendCall) -> tuple[BasketRows, dict[str, str]]:
    """The rows, and for each of their columns that identifies a basket, its name in the result."""
    run, source = pipeline.run, pipeline.source
    carried = segment_column(source, call.segment)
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
