"""The two runs of `rules` that `diff` compares."""

from dataclasses import dataclass
from fractions import Fraction

from sqlmine.association.mining import FAMILY
from sqlmine.association.options import DEFAULT_CONFIDENCE
from sqlmine.core import thresholds
from sqlmine.core.errors import InputError
from sqlmine.core.options import as_texts
from sqlmine.core.quoting import Table, Text
from sqlmine.engines.base import Engine
from sqlmine.output.result import find_result
from sqlmine.store import history
from sqlmine.store.publish import Destination, before

# If these differ, one run may lack a frequent itemset because it never saw the item.
_CHOOSING_ITEMS = ("exclude_item", "hierarchy")
# These change nothing that `diff` compares, or are what tells two periods apart.
_INCIDENTAL = {
    *("into", "where", "source_db", "sheet", "show_sql", "threads", "memory_limit", "wait", "timeout"),
    *("algorithm", "keep_candidates", "max_itemsets", "max_rules", "metrics"),
    *("label", "either", "negative", "within"),
}


@dataclass(frozen=True)
class Period:
    label: str
    destination: Destination
    run: history.FinishedRun
    is_replaced: bool = False

    def table(self, suffix: str) -> Table:
        return self.destination.table(before(suffix) if self.is_replaced else suffix)

    @property
    def is_segmented(self) -> bool:
        return "segments" in self.run.summary.tables

    def described(self, other: "Period") -> dict[str, object]:
        """What the templates take."""
        figures, options = self.run.summary.figures, self.run.options
        baskets = max(figures["baskets"], 1)
        least_confidence = options.get("min_confidence", 0 if options.get("top") else DEFAULT_CONFIDENCE)
        least_lift = min(thresholds.lift(options.get("min_lift", 0)), Fraction(baskets + 1))
        saw_other_items = not set(_CHOOSING_ITEMS).isdisjoint(self.options_unlike(other))
        moved = self.bins_unlike(other)
        return {
            "rules": self.table("rules"),
            "itemsets": self.table("itemsets"),
            "segments": self.table("segments") if self.is_segmented else None,
            "baskets": figures["baskets"],
            "min_count": figures.get("min_count"),
            "is_complete": not (figures.get("is_narrowed") or saw_other_items or moved is None),
            "unknown_items": [Text(item) for items in (moved or {}).values() for item in items],
            "max_size": options.get("max_size"),
            "confidence": thresholds.in_whole_numbers(thresholds.confidence(least_confidence), baskets),
            "lift": thresholds.in_whole_numbers(least_lift, baskets**2) if least_lift else None,
        }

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
        is_binned = self.run.options.get("shape") == "attributes"
        return self.run.summary.figures.get("bins", None if is_binned else {})

    def options_unlike(self, other: "Period") -> list[str]:
        ours, theirs = self.run.options, other.run.options
        names = {*ours, *theirs} - _INCIDENTAL
        return sorted(name for name in names if _spelled(ours.get(name)) != _spelled(theirs.get(name)))


def current_period(engine: Engine, name: str) -> Period:
    destination, summary = find_result(engine, name, FAMILY)
    run = history.finished_run(engine, destination.schema, summary.run_id)
    if run is None or "rules" not in summary.tables:
        raise InputError(f"diff compares rules, and {name} has only itemsets: mine it with `sqlmine rules`")
    return Period(summary.name, destination, run)


def previous_period(engine: Engine, current: Period) -> Period | None:
    run_id = current.run.summary.figures.get("previous_run_id")
    if run_id is None:
        return None
    run = history.finished_run(engine, current.destination.schema, run_id)
    if run is None:
        raise InputError(f"the previous run of {current.label}, {run_id}, is no longer in sqlmine_runs")
    return Period("the previous run", current.destination, run, is_replaced=True)


def _spelled(value: object) -> list[str]:
    """The command line, Python and a job file give the same option in different types."""
    return sorted(as_texts(None if value is False else value))
