"""Fitting each statement's plan to the rows that it reads.

Spark's defaults suit large tables. On small ones, its shuffles, broadcasts and generated code take ten times
as long as the work. None of these settings changes a result.
"""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from sqlmine.core.quoting import Sql
from sqlmine.engines.base import Hint, Row
from sqlmine.engines.spark.errors import translated_errors
from sqlmine.engines.spark.settings import SparkSettings, configured, own_values

# Up to these many rows, a statement is not compiled, and it is a single task.
_INTERPRETED_ROWS = 60_000
ONE_TASK_ROWS = 300_000
_ROWS_PER_PARTITION = 2_000_000
# A heavy step is taken to make this many rows of each that it reads.
_FAN_OUT = 10
_PARTITIONS = "spark.sql.shuffle.partitions"
_ONE_TASK = {
    _PARTITIONS: "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.constraintPropagation.enabled": "false",
}
_INTERPRETED = _ONE_TASK | {
    # Each broadcast is a job, but tables of one partition are joined where they are.
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.maxSinglePartitionBytes": str(2**63 - 1),
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
}
# It would merge partitions by their bytes, which say nothing of the work that follows them.
_HEAVY = {"spark.sql.adaptive.coalescePartitions.enabled": "false"}
_TABLE = re.compile(r"(?:`[^`]+`\.)+`([^`]+)`|`(sqlmine_\w+)`")


class SparkSizing(SparkSettings):
    _hints = Hint.NONE

    @cached_property
    def _sizes(self) -> dict[str, Callable[[], float]]:
        """By name, how many rows there are behind the tables and views that sqlmine has made."""
        return {"sqlmine_runs": int}

    @contextmanager
    def sized(self) -> Iterator[None]:
        """The span in which `fit` may change the session's settings."""
        self._own = own_values(self._session, _INTERPRETED | _HEAVY)
        self._present = dict(self._own)
        with configured(self._session, self._own):
            yield

    @contextmanager
    def hinted(self, hints: Hint) -> Iterator[None]:
        outer, self._hints = self._hints, hints
        try:
            yield
        finally:
            self._hints = outer

    def fetch(self, select: Sql) -> list[Row]:
        self.fit(select)
        return super().fetch(select)

    def rows_read(self, select: Sql) -> float:
        """Infinite if it reads a table of unknown size, as a user's SQL may."""
        names = {qualified or bare for qualified, bare in _TABLE.findall(select.text)}
        if Hint.USERS_SQL in self._hints or not names or not names <= self._sizes.keys():
            return math.inf
        return sum(self._sizes[name]() for name in names)

    def fit(self, select: Sql) -> bool:
        """Set the session up for this statement. Returns whether that will be a single task."""
        rows, is_heavy = self.rows_read(select), Hint.HEAVY in self._hints
        if rows <= ONE_TASK_ROWS and not is_heavy:
            self._change(_INTERPRETED if rows <= _INTERPRETED_ROWS else _ONE_TASK)
            return True
        partitions = {_PARTITIONS: str(self._threads)} if self._threads else {}
        if not partitions and rows < math.inf:
            waves = math.ceil(rows * (_FAN_OUT if is_heavy else 1) / _ROWS_PER_PARTITION / self._cores)
            partitions = {_PARTITIONS: str(max(waves, 1) * self._cores)}
        self._change(partitions | (_HEAVY if is_heavy else {}))
        return False

    @cached_property
    def _cores(self) -> int:
        """`range` makes a partition for each."""
        [(cores,)] = self.execute(
            "SELECT max(n) + 1 FROM (SELECT spark_partition_id() AS n FROM range(100000))"
        )
        return int(cores)

    def _change(self, settings: dict[str, str]) -> None:
        """The others go back to the session's own."""
        with translated_errors():
            for name, value in (self._own | settings).items():
                if self._present[name] != value:
                    self._session.conf.set(name, value)
                    self._present[name] = value
