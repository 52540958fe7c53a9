"""The two runs of `rules` that `diff` compares."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlmine.association.baskets.window_options import WindowOptions
from sqlmine.association.kind import ASSOCIATION, AssociationFigures
from sqlmine.association.options import RulesCall
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.errors import InputError
from sqlmine.core.option_types import as_texts
from sqlmine.core.options import Diff, Option
from sqlmine.core.quoting import Table, Text
from sqlmine.engines.base import Engine
from sqlmine.store import history
from sqlmine.store.destination import Destination
from sqlmine.store.kinds import before
from sqlmine.store.options import NameOrHandle
from sqlmine.store.results import find_result
from sqlmine.store.summary import Summary


@dataclass(frozen=True)
class Period:
    """`recorded` are its options, as the history has them."""

    label: str
    destination: Destination
    summary: Summary[AssociationFigures]
    recorded: Mapping[str, Any]
    is_replaced: bool = False

    def table(self, suffix: str) -> Table:
        return self.destination.table(before(suffix) if self.is_replaced else suffix)

    @property
    def is_segmented(self) -> bool:
        return "segments" in self.summary.tables

    def template_values(self, other: "Period") -> dict[str, object]:
        figures, recorded = self.summary.figures, self.recorded
        thresholds = RuleOptions(
            min_confidence=recorded.get("min_confidence"),
            min_lift=recorded.get("min_lift"),
            top=recorded.get("top"),
        )
        saw_other_items = any(option.diff is Diff.CHOOSES_ITEMS for option in self.options_unlike(other))
        moved = self.bins_unlike(other)
        return {
            "rules": self.table("rules"),
            "itemsets": self.table("itemsets"),
            "segments": self.table("segments") if self.is_segmented else None,
            "baskets": figures.baskets,
            "min_count": figures.min_count,
            "is_complete": not (figures.is_narrowed or saw_other_items or moved is None),
            "unknown_items": [Text(item) for items in (moved or {}).values() for item in items],
            "max_size": recorded.get("max_size"),
            "confidence": thresholds.minimum_confidence(figures.baskets),
            "lift": thresholds.minimum_lift(figures.baskets),
        }

    def overlaps(self, other: "Period") -> bool:
        """They are windows of the same rows, with some time in common."""
        ours, theirs = self._window, other._window
        is_apart = any(
            first.until and second.since and first.until.end <= second.since.start
            for first, second in ((ours, theirs), (theirs, ours))
        )
        rows = {(period.summary.source, period.recorded.get("where")) for period in (self, other)}
        return len(rows) == 1 and ours.has_window and theirs.has_window and not is_apart

    @property
    def _window(self) -> WindowOptions:
        figures = self.summary.figures
        return WindowOptions(time=self.recorded.get("time"), since=figures.since, until=figures.until)

    def bins_unlike(self, other: "Period") -> dict[str, list[str]] | None:
        """By column, the ranges that only one of the runs counted. None if that cannot be told."""
        ours, theirs = self._ranges, other._ranges
        if ours is None or theirs is None:
            return None
        moved = {}
        for column in {*ours, *theirs}:
            labels = set(ours.get(column, ())) ^ set(theirs.get(column, ()))
            # Where every value has a bin to itself, one that is absent was in no row.
            if any(".." in label for label in labels):
                if column not in ours or column not in theirs:
                    return None
                moved[column] = [f"{column}={label}" for label in sorted(labels)]
        return moved

    @property
    def _ranges(self) -> dict[str, list[str]] | None:
        """Format 1 did not record them."""
        bins = self.summary.figures.bins
        return bins if bins is not None or self.recorded.get("shape") == "attributes" else {}

    def options_unlike(self, other: "Period") -> list[Option[Any, Any]]:
        return [
            option
            for name, option in sorted(RulesCall.declared.items())
            if option.diff is not Diff.IGNORED and self._texts(option) != other._texts(option)
        ]

    def _texts(self, option: Option[Any, Any]) -> list[str]:
        """The command line, Python and a job file give the same option in different types."""
        return sorted(as_texts(self.recorded.get(option.name, option.default)))


def current_period(engine: Engine, given: NameOrHandle) -> Period:
    stored = find_result(engine, given, ASSOCIATION)
    name, run = (
        stored.summary.name,
        history.finished_run(engine, stored.destination.schema, stored.summary.run_id),
    )
    if run is None or "rules" not in stored.summary.tables:
        raise InputError(f"diff compares rules, and {name} has only itemsets: mine it with `sqlmine rules`")
    return Period(name, stored.destination, run.summary, run.options)


def previous_period(engine: Engine, current: Period) -> Period | None:
    run_id = current.summary.previous_run_id
    if run_id is None:
        return None
    run = history.finished_run(engine, current.destination.schema, run_id)
    if run is None:
        raise InputError(f"the previous run of {current.label}, {run_id}, is no longer in sqlmine_runs")
    return Period("the previous run", current.destination, run.summary, run.options, is_replaced=True)
