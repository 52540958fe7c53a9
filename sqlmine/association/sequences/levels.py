"""The frequent sequences, a level at a time.

Each prefix keeps its projected database, as in Pei and others, "PrefixSpan", ICDE 2001. It is a table of
occurrences, and siblings are joined as in Zaki, "SPADE", Machine Learning, 2001. The columns are explained in
sql/association/sequences/_macros.sql.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlmine.association.baskets.window_options import TICK
from sqlmine.association.sequences.options import MAX_STEPS, SequencesCall
from sqlmine.core.errors import LimitError
from sqlmine.core.quoting import Table
from sqlmine.engines.base import DENSE_KEY_LIMIT, Hint
from sqlmine.steps import Run, progress

_MAX_COMPARISONS = 1_000_000_000
_COMPARISONS_PER_PURCHASE = 100
_ADVICE = "Nothing was published. Raise --min-support, or set --max-size or a shorter --within"


@dataclass(frozen=True)
class Purchases:
    """`table` and `l1` are of association/sequences/purchases and first_level."""

    table: Table
    l1: Table
    customers: int
    min_count: int
    is_dated: bool
    is_labelled: bool


@dataclass
class Found:
    levels: list[Table]
    rules: list[Table] = field(default_factory=list)


@dataclass(frozen=True)
class _Level:
    """`ends` are the occurrences that the next level extends."""

    table: Table
    last_id: int
    occurrences: int
    ends: int
    # The share of all purchases that are of its last items.
    share: float


def within_in_ticks(call: SequencesCall) -> int | None:
    return call.within // TICK if call.within else None


class SequenceSearch:
    def __init__(
        self, run: Run, purchases: Purchases, call: SequencesCall, wanted: Mapping[str, object]
    ) -> None:
        """`wanted` is what the macro is_rule takes."""
        self._run, self._purchases, self._call = run, purchases, call
        self._within = within_in_ticks(call)
        self._first = self._described(purchases.l1)
        self._width = self._first.last_id + 1
        self._values = {
            "search": {
                "purchases": purchases.table,
                "width": self._width,
                "within": self._within,
                "is_dated": purchases.is_dated,
                "is_restricted": bool(call.antecedent),
            },
            "wanted": wanted,
            "l1": purchases.l1,
            "min_count": purchases.min_count,
            "is_labelled": purchases.is_labelled,
        }
        self._comparisons_so_far = 0
        if self._within:
            [self._neighbours] = run.fetch_one(
                "association/sequences/neighbours", purchases=purchases.table, within=self._within
            )

    def find(self) -> Found:
        """There is always a second level, and so a table of rules, even if it is empty."""
        run, level, occurrences = self._run, self._first, self._purchases.table
        found = Found([level.table])
        comparisons = self._forecast(level, self._purchases.customers, 2)
        while True:
            size = len(found.levels) + 1
            progress.debug("Counting sequences of %s steps", size)
            grown = self._count(level, occurrences, comparisons)
            if not grown.table.rows and found.rules:
                return found
            is_last = size == self._call.max_size or not grown.ends
            if not is_last:  # now, since the occurrences alone could fill the disk
                comparisons = self._forecast(grown, level.ends, size + 1)
            grown, extended = self._project(level, occurrences, grown, is_last=is_last)
            found.levels.append(grown.table)
            found.rules.append(self._rules(level, occurrences, grown, extended))
            self._require_within_limits(found)
            progress.info("Sequences of %s steps: %s", size, f"{grown.table.rows:,}")
            if not self._within or occurrences != self._purchases.table:
                run.release(occurrences)
            if is_last:
                return found
            level, occurrences = grown, extended

    def _described(self, table: Table) -> _Level:
        last_id, occurrences, first_ends, all_ends, share = self._run.fetch_one(
            "association/sequences/level_totals", level=table, l1=self._purchases.l1
        )
        return _Level(table, last_id, occurrences, all_ends if self._within else first_ends, share)

    def _count(self, level: _Level, occurrences: Table, comparisons: int) -> _Level:
        slots = (level.last_id + 1) * self._width
        is_dense = slots <= min(DENSE_KEY_LIMIT, comparisons)
        table = self._run.step(
            "association/sequences/level",
            Hint.DENSE_KEYS if is_dense else Hint.NONE,
            occurrences=occurrences,
            level=level.table,
            slots=slots if is_dense else None,
            **self._values,
        )
        return self._described(table)

    def _project(
        self, level: _Level, occurrences: Table, grown: _Level, *, is_last: bool
    ) -> tuple[_Level, Table]:
        """`grown` with exact counts, and its occurrences."""
        extended = self._run.step(
            "association/sequences/occurrences",
            Hint.DENSE_JOINS,
            occurrences=occurrences,
            level=level.table,
            next_level=grown.table,
            is_last=is_last,
            **self._values,
        )
        if not self._within:
            return grown, extended
        exact = self._run.step(
            "association/sequences/recounted", level=grown.table, occurrences=extended, **self._values
        )
        return self._described(exact), extended

    def _rules(self, parents: _Level, parent_occurrences: Table, level: _Level, occurrences: Table) -> Table:
        return self._run.step(
            "association/sequences/rules",
            parents=parents.table,
            parent_occurrences=parent_occurrences,
            level=level.table,
            occurrences=occurrences,
            **self._values,
        )

    def _forecast(self, level: _Level, owners: int, size: int) -> int:
        """About how many comparisons it takes to extend a level. It refuses a search that needs too many."""
        each_end = 2 * self._neighbours * level.share if self._within else level.occurrences / max(owners, 1)
        comparisons = int(level.ends * each_end)
        self._comparisons_so_far += comparisons
        default = max(_MAX_COMPARISONS, _COMPARISONS_PER_PURCHASE * self._purchases.table.rows)
        if self._comparisons_so_far > (self._call.max_comparisons or default):
            raise LimitError(
                f"the sequences of up to {size} steps would take about {self._comparisons_so_far:,} "
                f"comparisons, which is past --max-comparisons. {_ADVICE}, or raise --max-comparisons"
            )
        return comparisons

    def _require_within_limits(self, found: Found) -> None:
        call = self._call
        if len(found.levels) > MAX_STEPS and found.levels[-1].rows:
            raise LimitError(f"a sequence of more than {MAX_STEPS} steps is frequent. {_ADVICE}")
        if (sequences := sum(table.rows for table in found.levels)) > call.max_itemsets:
            raise LimitError(
                f"{sequences:,} sequences of up to {len(found.levels)} steps are frequent, "
                f"which is past --max-itemsets. {_ADVICE}, or raise --max-itemsets"
            )
        if min(sum(table.rows for table in found.rules), call.top or call.max_rules + 1) > call.max_rules:
            raise LimitError(
                f"more than {call.max_rules:,} rules, which is past --max-rules. {_ADVICE}, "
                "or raise --min-confidence or --max-rules"
            )
