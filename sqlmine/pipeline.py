"""The frame around every command that runs steps: open, read, mine, publish, record."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, FileHeldError, SqlmineError, TimeLimitError, listed, one_line
from sqlmine.core.quoting import Table
from sqlmine.core.redaction import redact
from sqlmine.core.trace import open_trace
from sqlmine.engines import IN_MEMORY, Database, choose_database, open_engine, require_existing
from sqlmine.sources.base import Source
from sqlmine.sources.opening import needs_database, open_source
from sqlmine.steps import Run, progress, start_run
from sqlmine.store import history, publish
from sqlmine.store.destination import Destination
from sqlmine.store.kinds import FiguresType, NewTable, Part
from sqlmine.store.options import PublishOptions, RunOptions
from sqlmine.store.results import Handle, StoredResult, results_in
from sqlmine.store.summary import Summary

# How long a run that must end now waits for the file, to say so in the history.
_PARTING_SECONDS = 0.3
LONG_RUN_SECONDS = 15


@dataclass
class Pipeline:
    run: Run
    db: Database
    entry: history.Entry
    _source: Source | None = None
    is_published: bool = False

    @property
    def source(self) -> Source:
        """Read this one, which on a server uploads its rows, rather than the one that was given."""
        assert self._source
        return self._source

    @property
    def destination(self) -> Destination:
        return self.entry.destination

    def open(self, source: Source) -> Source:
        """Open a further source, such as a product table."""
        source.check_database(self.db)
        if needs_database(source, self.db, self.run.engine.clock):
            self.run.resources.enter_context(self._holding())
        return open_source(self.run, source)

    def reserve(self, *parts: Part) -> None:
        """Refuse now, rather than after the mining, if these parts could not be published."""
        # A file that is held now may be free by then, and publishing checks again.
        with suppress(FileHeldError), self._holding(only_to_look=True):
            history.find(self.run.engine, self.destination.schema)
            suffixes = [part.suffix for part in parts]
            publish.replaceable(self.run.engine, self.destination, suffixes, self._source_table)

    def publish(
        self, tables: Sequence[NewTable], figures: FiguresType | Callable[[], FiguresType]
    ) -> Handle[FiguresType]:
        """Replace the earlier result and record the run, in one transaction.

        Figures that are counted from the new tables are given as a function.
        """
        progress.debug("Writing the results")
        engine, entry = self.run.engine, self.entry
        if engine.faster_route and self._source_table and entry.seconds >= LONG_RUN_SECONDS:
            self.run.notes.append(engine.faster_route)
        with self._holding():
            with engine.clock.publishing():
                with engine.transaction():
                    kept, previous_run_id = self._replace(tables)
                    summary = Summary(
                        entry.run_id,
                        entry.command,
                        str(self.destination.given),
                        redact(entry.source),
                        figures() if callable(figures) else figures,
                        seconds=round(entry.seconds, 3),
                        tables={table.suffix: self.destination.typed(table.suffix) for table in tables},
                        notes=self.run.all_notes,
                        previous_run_id=previous_run_id,
                    )
                    engine.trace.require_whole()
                    history.record(engine, self.entry, "done", summary, written=[*summary.tables, *kept])
                    engine.clock.point_of_no_return()
                self.is_published = True
            with suppress(EngineError):  # the result is stored, whatever comes of this
                engine.reclaim_space()
        return Handle(self.db, StoredResult(self.destination, summary))

    def _replace(self, tables: Sequence[NewTable]) -> tuple[list[str], str | None]:
        """Returns the parts that keep the rows of the run before, and that run's id if there are any."""
        engine, destination = self.run.engine, self.destination
        destination.lock(engine)
        results = results_in(engine, destination.schema)
        earlier = next(
            (result.summary for result in results if result.destination.is_same(destination)), None
        )
        replaced = publish.replace(
            engine, destination, tables, self._source_table, earlier.tables if earlier else ()
        )
        if replaced.stale:
            self.run.notes.append(
                f"Removed from the earlier run: {listed([t.name for t in replaced.stale])}."
            )
        return replaced.kept, earlier.run_id if earlier and replaced.kept else None

    @property
    def _source_table(self) -> Table | None:
        return self._source.stored_table if self._source else None

    @contextmanager
    def _holding(self, *, only_to_look: bool = False) -> Iterator[None]:
        """With --db at hand, and so the schema of the results known."""
        with self.run.engine.holding(only_to_look=only_to_look):
            if not self.destination.schema:
                self.entry = self.entry.located(self.run.engine)
            yield


@contextmanager
def open_pipeline(
    call: PublishOptions, source: Source | None = None, *, default_name: str = "", reads_db: bool = False
) -> Iterator[Pipeline]:
    """`default_name` stands in for --into, if not the source's name.

    `reads_db` says that it reads a table of --db besides its source: a model, say.
    """
    started, clock = datetime.now(UTC), call.clock()
    into = (
        Table.parse(call.into or default_name)
        if call.into or default_name or not source
        else Table(source.default_name)
    )
    db = call.database()
    (source.check_database if source else require_existing)(db)
    only_to_publish = isinstance(db, Path) and not (
        reads_db or not source or needs_database(source, db, clock)
    )
    pipeline = None
    try:
        with (
            open_trace(call.show_sql, inputs=[db, *(source.files if source else ())]) as trace,
            open_engine(db, trace, clock=clock, only_to_publish=only_to_publish) as engine,
            start_run(engine, call.threads, call.memory_limit) as run,
        ):
            family, into = call.kind.family, Table(engine.dialect.folded(into.name), into.schema)
            schema = () if only_to_publish else engine.schema(into.schema)
            run.resources.enter_context(engine.working_in(schema, run.id, f"{family} {into.name}"))
            label, destination = source.label if source else default_name, Destination(family, into, schema)
            pipeline = Pipeline(
                run, db, history.Entry(run.id, call.command, label, destination, call.recorded, started)
            )
            pipeline._source = open_source(run, source) if source else None
            yield pipeline
    except BaseException as error:
        if pipeline and not pipeline.is_published:
            record_failure(db, pipeline.entry, error, call.wait)
        raise


@contextmanager
def open_without_publishing(
    call: RunOptions, source: Source, *, reads_db: bool = False
) -> Iterator[tuple[Run, Source]]:
    """A run and its open source, for a command that stores nothing.

    A file is read here, without --db, unless the command `reads_db` for something else: a model, say.
    """
    db, clock = call.database(), call.clock()
    source.check_database(db)
    home = db if reads_db or needs_database(source, db, clock) else choose_database(IN_MEMORY)
    with (
        open_trace(call.show_sql, inputs=[db, *source.files]) as trace,
        open_engine(home, trace, read_only=True, clock=clock) as engine,
        start_run(engine, call.threads, call.memory_limit) as run,
    ):
        run.resources.enter_context(engine.working_in(engine.schema(()), run.id, ""))
        yield run, open_source(run, source)
        trace.require_whole()


def record_failure(db: Database, entry: history.Entry, error: BaseException, wait: float) -> None:
    """Opens `db` anew, since the connection may be the very thing that failed."""
    is_failure = isinstance(error, Exception)
    is_urgent = not is_failure or isinstance(error, FileHeldError | TimeLimitError)
    if isinstance(error, SqlmineError):
        error.is_recorded = True
    with (
        suppress(SqlmineError),
        open_engine(db, clock=Clock(_PARTING_SECONDS if is_urgent else wait)) as engine,
    ):
        entry = entry if entry.destination.schema else entry.located(engine)
        with engine.transaction():
            # A connection that is lost during the COMMIT does not learn that it took effect.
            if is_urgent or not history.finished_run(engine, entry.destination.schema, entry.run_id):
                outcome, cause = ("failed", one_line(error)) if is_failure else ("interrupted", None)
                history.record(engine, entry, outcome, error=cause)
