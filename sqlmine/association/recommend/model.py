"""The stored rules to recommend by. A candidate is an item to recommend, with the rule behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.kind import ASSOCIATION
from sqlmine.association.recommend.kind import COLUMNS
from sqlmine.association.recommend.options import RankingOptions
from sqlmine.core.errors import InputError, not_found
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.engines.base import Engine
from sqlmine.steps import Run
from sqlmine.store.results import find_result

# These are computed from a rule's counts. The other measures are columns.
_COMPUTED = ("asymmetric_cosine", "smoothed_confidence", "cosine")

MORE_RULES = "For more rules, mine with --max-size 2 and lower thresholds."


@dataclass(frozen=True)
class Model:
    name: str
    rules: Table
    l1: Table
    segments: Table | None
    details: Table | None
    is_labelled: bool
    by: str
    # Its best-sellers are candidates too, after all that have a rule.
    fills: bool

    @property
    def columns(self) -> list[str]:
        return [name for name in COLUMNS if name != "label" or self.is_labelled]

    def require_segment(self, run: Run, segment: str) -> None:
        segments = run.fetch("store/segment_names", segments=self.segments)
        mined = [name for name, is_mined in segments if is_mined]
        if segment not in mined:
            raise not_found(f"{self.name} has no rules for segment {segment!r}", segment, "Segments", mined)

    def candidates(self, run: Run, basket: Sequence[str] | None = None, segment: object = None) -> Sql:
        """In the form of association/recommend/candidates: all of them, or those that apply to one basket."""
        return run.select(
            "association/recommend/candidates",
            best_sellers=self._best_sellers(run) if self.fills else None,
            rules=self.rules,
            details=self.details,
            is_segmented=bool(self.segments),
            by=Sql(self.by) if self.by in _COMPUTED else Name(self.by),
            basket=None if basket is None else list(map(Text, basket)),
            segment=None if segment is None else Text(str(segment)),
        )

    def _best_sellers(self, run: Run) -> Sql:
        return run.subquery(
            "association/recommend/best_sellers",
            l1=self.l1,
            details=self.details,
            is_segmented=bool(self.segments),
        )


def find_model(engine: Engine, options: RankingOptions, *, fills: bool, needs_segment: bool = True) -> Model:
    stored = find_result(engine, options.model, ASSOCIATION)
    summary, rules, l1 = stored.summary, stored.table("rules"), stored.table("l1")
    if not (rules and l1):
        raise InputError(f"{summary.name} has only itemsets: make its rules with `sqlmine rules`")
    columns = [column.name for column in engine.columns(rules)]
    if options.by not in (*columns, *_COMPUTED):
        raise InputError(f"--by {options.by} needs rules that were mined with --value")
    segments, details = stored.table("segments"), stored.table("item_details")
    if segments and needs_segment and options.segment is None:
        raise InputError(
            f"{summary.name} has rules for each segment: give --segment, "
            "which is the segment of one basket, or the source's column of segments"
        )
    if not segments and options.segment is not None:
        raise InputError(
            f"--segment needs rules that were mined with it, and those of {summary.name} were not"
        )
    is_labelled = "antecedent_labels" in columns
    return Model(summary.name, rules, l1, segments, details, is_labelled, options.by, fills)
