"""`--segment`: groups of baskets, each with its own number of baskets and its own minimum count."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from sqlmine.association.baskets.encode import Baskets
from sqlmine.core import thresholds
from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Table
from sqlmine.pipeline import Pipeline
from sqlmine.steps import Run

_MAX_LISTED = 1000


def segmented(
    pipeline: Pipeline, baskets: Baskets, min_support: Fraction, min_count: int, min_baskets: int
) -> Baskets:
    """An itemset must reach both minimums in its own segment. Segments under `min_baskets` are skipped."""
    run = pipeline.run
    segments = run.step(
        "association/baskets/segments/sizes",
        rows=baskets.rows,
        keys=baskets.keys,
        support=thresholds.in_whole_numbers(min_support, baskets.count),
        min_count=min_count,
        min_baskets=min_baskets,
    )
    mined, count, lowest_minimum, skipped, largest, unplaced = run.fetch_one(
        "association/baskets/segments/totals", segments=segments
    )
    if not mined:
        raise InputError(
            f"no segment has the {min_baskets:,} baskets that --min-segment-baskets asks for; "
            f"the largest has {largest:,}"
        )
    names = [
        name
        for (name,) in run.fetch("association/baskets/segments/skipped", segments=segments, limit=_MAX_LISTED)
    ]
    if skipped:
        run.notes.append(
            f"Segments left out for having under {min_baskets:,} baskets ({skipped:,}, all in "
            f"{pipeline.destination.typed('segments')}): {listed(names)}."
        )
    if unplaced:
        [in_part] = run.fetch_one(
            "association/baskets/segments/in_part", rows=baskets.rows, keys=baskets.keys
        )
        counts = {
            "Baskets left out for having no segment": unplaced - in_part,
            "Baskets that were mined without those of their rows that have no segment": in_part,
        }
        run.notes += [f"{what}: {count:,}." for what, count in counts.items() if count]
    return replace(
        baskets,
        count=count,
        min_count=lowest_minimum,
        segments=segments,
        mined_segments=mined,
        skipped_segments=names,
    )


def busiest_root(run: Run, baskets: Baskets, tables: Sequence[Table], l1: Table) -> int:
    """The root of the segment with the most of these itemsets or rules."""
    return (
        int(run.fetch_one("association/baskets/segments/busiest", tables=tables, l1=l1)[0])
        if baskets.segments
        else 0
    )


def describe_minimum(run: Run, baskets: Baskets, root: int) -> str:
    """For an error: the threshold, and the segment that is to blame if there are any."""
    if not baskets.segments:
        return f"at a count of {baskets.min_count:,} in {baskets.count:,} baskets"
    name, count, min_count = run.fetch_one(
        "association/baskets/segments/one", segments=baskets.segments, root=root
    )
    return f"(the most in segment {name!r}, at a count of {min_count:,} in {count:,} baskets)"
