"""`evaluate` for rules: hide one item of each basket, and see whether the rest brings it back."""

from dataclasses import dataclass

from sqlmine.association.baskets.shapes import basket_rows
from sqlmine.association.recommend.matching import matcher_for
from sqlmine.association.recommend.model import MORE_RULES, find_model
from sqlmine.association.recommend.options import HitRateOptions
from sqlmine.association.recommend.source import item_rule, no_shared_item, read_baskets, segment_column
from sqlmine.core.errors import InputError
from sqlmine.sources.base import Source
from sqlmine.steps import Run


@dataclass(frozen=True)
class HitRate:
    """Each field is a key of the summary. The rates are shares of the `tested_baskets`."""

    by: str
    limit: int
    seed: int
    baskets: int
    tested_baskets: int
    hit_rate: float
    baseline_hit_rate: float
    mean_reciprocal_rank: float
    coverage: float


def hit_rate(run: Run, source: Source, options: HitRateOptions) -> HitRate:
    model = find_model(run.engine, options, fills=True)
    shaped = basket_rows(run, source, options, segment_column(source, options.segment))
    with run.engine.snapshot(), source.error_context():
        baskets = read_baskets(run, source, shaped)
        hidden = run.step(
            "association/recommend/hidden",
            rows=baskets.rows,
            keys=shaped.whole_keys,
            item_rule=item_rule(shaped),
            is_segmented=bool(model.segments),
            seed=options.seed,
        )
        if not hidden.rows:
            raise InputError(
                f"nothing to test: no basket of {source.label} has two items, one to hide and one to go by"
            )
        visible = run.subquery("association/recommend/visible", hidden=hidden)
        matcher = matcher_for(run, model, visible, entries=hidden.rows)
    if matcher.shares_no_item:
        run.notes.append(no_shared_item(source, model))
    by_rule = matcher.by_rules(options.limit)
    tested, hits, reciprocal_ranks, baseline_hits, served = run.fetch_one(
        "association/recommend/hits",
        hidden=hidden,
        lists=matcher.lists,
        candidates=matcher.candidates,
        by_rule=by_rule,
        recommended=matcher.filled(by_rule, options.limit),
        baseline=matcher.filled(None, options.limit),
    )
    if 2 * served < tested and not matcher.shares_no_item:
        run.notes += ["Most baskets got only best-sellers.", MORE_RULES]
    return HitRate(
        by=options.by,
        limit=options.limit,
        seed=options.seed,
        baskets=baskets.count,
        tested_baskets=tested,
        hit_rate=hits / tested,
        baseline_hit_rate=baseline_hits / tested,
        # The order of a sum of floats shows in its last digits.
        mean_reciprocal_rank=round(reciprocal_ranks / tested, 10),
        coverage=served / tested,
    )
