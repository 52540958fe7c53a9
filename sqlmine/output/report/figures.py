"""The figures at the top of a page: those of the run, and those of each segment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.core.formatting import agreeing
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.output.cells import segment_of
from sqlmine.output.options import RowOptions
from sqlmine.output.query import plan
from sqlmine.output.result import Result

Captioned = list[tuple[str, str]]

_BUNDLES = "bundles on this page"


def figures_of(
    engine: Engine, result: Result, segments: Sequence[str], bundles: Sequence[Mapping[str, Any]]
) -> tuple[Captioned, list[tuple[str, Captioned]]]:
    """For the whole page, and for each of these segments."""
    counts = _by_segment(engine, result) if segments or result.rows.segment else {}
    whole = result.stored.summary.figures.highlights()
    if result.rows.segment:
        whole = [(f"{each.total():,}", caption) for caption, each in counts.items()]
    if bundles:
        whole.append((f"{len(bundles):,}", _BUNDLES))
        counts[_BUNDLES] = Counter(bundle["segment"] for bundle in bundles)
    return _worded(whole), [
        (segment, _worded([(f"{each[segment]:,}", caption) for caption, each in counts.items()]))
        for segment in segments
    ]


def _worded(figures: Captioned) -> Captioned:
    return [(figure, agreeing(figure, caption)) for figure, caption in figures]


def _by_segment(engine: Engine, result: Result) -> dict[str, Counter[str | None]]:
    """By caption."""
    chosen, counts = RowOptions(segment=result.rows.segment), {}
    if "segments" in result.tables:
        query = plan(engine, result.stored, "segments", chosen)
        rows = query.records(engine, query.select(engine, None))
        counts["baskets"] = Counter({segment_of(row): row["baskets"] for row in rows})
    captions = {result.main_part.suffix: result.main_part.noun, "itemsets": "frequent combinations"}
    for suffix, caption in captions.items():
        if suffix in result.tables:
            table = plan(engine, result.stored, suffix, chosen).rows
            found = engine.fetch(render(engine.dialect, "output/count", table=table, by_segment=True))
            counts[caption] = Counter({segment_of({"segment": name}): count for name, count in found})
    return counts
