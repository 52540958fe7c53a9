"""One run: its scratch tables, its steps, and the clean-up after it."""

import logging
import secrets
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

from sqlmine.core.errors import EngineError
from sqlmine.core.quoting import Sql, Table
from sqlmine.core.redaction import redact
from sqlmine.core.templates import render
from sqlmine.engines.base import SMALL_TABLE, Capability, Engine, Hint, Row

# INFO says what has finished; DEBUG says what is under way.
progress = logging.getLogger("sqlmine")

# With fewer rows, one thread is done before a second has started.
_WORTH_SHARING = 30_000
# A step that visits this many rows is worth starting workers, or compiling code.
_HEAVY_FROM = 2_000_000


def heavy_if(visits: float) -> Hint:
    """The hint for a step that visits about so many rows."""
    return Hint.HEAVY if visits >= _HEAVY_FROM else Hint.NONE


class Run:
    """Runs templates as steps. Only counts come back to Python."""

    def __init__(self, engine: Engine, threads: int | None = None, memory_limit: str | None = None) -> None:
        self.engine = engine
        self.threads, self.memory_limit = threads, memory_limit
        self.id = secrets.token_hex(4)
        self.resources = ExitStack()
        self.notes: list[str] = []
        # Signs that the source was not read as it was meant. They stand in for advice on thresholds.
        self.misreadings: list[str] = []
        self._numbers = count(1)
        self._is_view: dict[Table, bool] = {}

    @property
    def all_notes(self) -> list[str]:
        """A note may repeat the command, and so an address."""
        return list(map(redact, [*self.misreadings, *self.notes]))

    def select(self, template: str, /, **values: object) -> Sql:
        return render(self.engine.dialect, template, **values)

    def step(self, template: str, hints: Hint = Hint.NONE, /, **values: object) -> Table:
        """Store a template's rows in a new scratch table."""
        with self.engine.hinted(hints):
            return self.engine.create_scratch(self.scratch(template), self.select(template, **values))

    def step_in_partitions(self, template: str, hints: Hint, partitions: int, /, **values: object) -> Table:
        """Fill one table a partition at a time. The template takes `partition` and `partitions`.

        An engine that would leave a heavy step to one core has its own partitions, and fills them at once.
        """
        if self.is_parallel(hints):
            return self._step_in_parallel(template, hints, values)
        table = self.step(template, hints, partition=0, partitions=partitions, **values)
        if partitions == 1:
            return table
        with self.engine.hinted(hints):
            selects = (
                self.select(template, partition=partition, partitions=partitions, **values)
                for partition in range(1, partitions)
            )
            rows = table.rows + sum(self.engine.insert(table, select) for select in selects)
        return Table(table.name, table.schema, lambda: rows)

    def is_parallel(self, hints: Hint) -> bool:
        return Hint.HEAVY in hints and self.engine.parallel_partitions > 1

    def _step_in_parallel(self, template: str, hints: Hint, values: Mapping[str, object]) -> Table:
        count = self.engine.parallel_partitions
        parts = [self.subquery(template, partition=n, partitions=count, **values) for n in range(count)]
        union = self.select("core/union_all", tables=parts)
        with self.engine.hinted(hints):
            return self.engine.create_in_parallel(self.scratch(template), union)

    def view(self, template: str, /, **values: object) -> Table:
        """Name a template's rows without storing them."""
        view = self.scratch(template, is_view=True)
        self.engine.create_view(view, self.select(template, **values))
        return view

    def subquery(self, template: str, /, **values: object) -> Sql:
        """A template's rows for one step to read in place, which saves a statement."""
        return Sql(f"(\n{self.select(template, **values).text}\n)")

    def shared(self, table: Table) -> Table | Sql:
        """For the table that drives a costly step. DuckDB would leave a small one to one thread."""
        if self.engine.can(Capability.ROW_GROUPS) and _WORTH_SHARING < table.rows < SMALL_TABLE:
            return self.subquery("core/shared_scan", table=table)
        return table

    def fetch(self, template: str, /, **values: object) -> list[Row]:
        return self.engine.fetch(self.select(template, **values))

    def fetch_one(self, template: str, /, **values: object) -> Row:
        [row] = self.fetch(template, **values)
        return row

    def scratch(self, template: str, *, is_view: bool = False) -> Table:
        """A new name, whose table is dropped when the run ends."""
        table = self.engine.scratch(
            f"sqlmine_{self.id}_{next(self._numbers)}_{template.split('/')[-1]}", is_view
        )
        self._is_view[table] = is_view
        return table

    def release(self, *tables: Table | None) -> None:
        """Drop scratch tables that no later step reads, to free their memory."""
        for table in tables:
            if table in self._is_view:
                self.engine.drop_scratch(table, is_view=self._is_view[table])
                del self._is_view[table]

    def release_all(self) -> None:
        self.release(*reversed(self._is_view))


@contextmanager
def start_run(engine: Engine, threads: int | None, memory_limit: str | None) -> Iterator[Run]:
    run = Run(engine, threads, memory_limit)
    with engine.mining(threads, memory_limit), run.resources:
        try:
            yield run
        except BaseException:
            with suppress(EngineError):
                engine.cancel()  # Spark's job would outlive the call that waited for it
            raise
        finally:
            # A broken connection cannot clean up, and the error that broke it matters more.
            with suppress(EngineError), engine.clock.overlooked():
                run.release_all()
