"""The frame around every command that reads a source: open, read, mine, publish, record."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from sqlmine.core.call import Call
from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, FileHeldError, SqlmineError, TimeLimitError, listed, one_line
from sqlmine.core.options import RunOptions
from sqlmine.core.quoting import Table
from sqlmine.core.redaction import redact
from sqlmine.core.trace import open_trace
from sqlmine.engines import IN_MEMORY, Database, choose_database, engine_name, open_engine
from sqlmine.engines.addresses import Address
from sqlmine.output.result import Result
from sqlmine.sources.base import Source
from sqlmine.sources.tables import TableSource
from sqlmine.sources.upload import UploadedSource
from sqlmine.steps import Run, progress, start_run
from sqlmine.store import history
from sqlmine.store import publish as publishing
from sqlmine.store.publish import Destination, Part
from sqlmine.store.summary import Summary

# How long a run that must end now waits for the file, to say so in the history.
_PARTING_SECONDS = 0.3


@dataclass
class Job:
    call: Call
    run: Run
    db: Database
    source: Source
    entry: history.Entry
    summary: Summary
    is_published: bool = False

    @property
    def destination(self) -> Destination:
        return self.entry.destination

    def open(self, source: Source) -> Source:
        """Open a further source. Read the one that this returns, which on a server uploads its rows."""
        source.check_database(self.db)
        if _reads_db(source, self.db, self.run.engine.clock):
            self.run.resources.enter_context(self._holding())
        return _opened(self.run, source)

    def reserve(self, *suffixes: str) -> None:
        """Refuse now, rather than after the mining, if these parts could not be published."""
        # A file that is held now may be free by then, and publishing checks again.
        with suppress(FileHeldError), self._holding(only_to_look=True):
            history.find(self.run.engine, self.destination.schema)
            publishing.replaceable(self.run.engine, self.destination, suffixes, self.source.stored_table)

    def publish(self, parts: Sequence[Part], then: Callable[[], None] = lambda: None) -> Result:
        """Replace the earlier result, call `then`, and record the run, in one transaction."""
        progress.debug("Writing the results")
        engine, summary = self.run.engine, self.summary
        with self._holding():
            with engine.clock.publishing():
                with engine.transaction():
                    kept = self._replace(parts)
                    then()
                    engine.trace.require_whole()
                    summary.tables = {part.suffix: self.destination.typed(part.suffix) for part in parts}
                    summary.seconds = round((datetime.now(UTC) - self.entry.started).total_seconds(), 3)
                    summary.source = redact(summary.source)
                    summary.notes[:] = map(redact, summary.notes)
                    history.record(engine, self.entry, summary, "done", written=[*summary.tables, *kept])
                    engine.clock.point_of_no_return()
                self.is_published = True
            with suppress(EngineError):  # the result is stored, whatever comes of this
                engine.reclaim_space()
        return Result(self.db, self.destination, summary)

    def _replace(self, parts: Sequence[Part]) -> list[str]:
        """Returns the parts that keep the rows of the run before."""
        engine, destination = self.run.engine, self.destination
        destination.lock(engine)
        results = history.current_results(engine, destination.schema)
        earlier = next((summary for other, summary in results if other.is_same(destination)), None)
        replaced = publishing.replace(
            engine, destination, parts, self.source.stored_table, earlier.tables if earlier else ()
        )
        if replaced.stale:
            self.run.notes.append(
                f"Removed from the earlier run: {listed([t.name for t in replaced.stale])}."
            )
        if earlier and replaced.kept:
            self.summary.figures["previous_run_id"] = earlier.run_id
        return replaced.kept

    @contextmanager
    def _holding(self, *, only_to_look: bool = False) -> Iterator[None]:
        """With --db at hand, and so the schema of the results known."""
        with self.run.engine.holding(only_to_look=only_to_look):
            if not self.destination.schema:
                schema = self.run.engine.schema(self.destination.given.schema)
                self.entry = replace(self.entry, destination=replace(self.destination, schema=schema))
            yield


@contextmanager
def start_job(call: Call, family: str, source: Source, *, reads_db: bool = False) -> Iterator[Job]:
    """`reads_db` says that it reads a table of --db besides its source: a model, say."""
    started = datetime.now(UTC)
    options = call.take(RunOptions)
    clock = Clock(options.wait, options.timeout)
    into = Table(source.default_name) if options.into is None else Table.parse(options.into)
    db = choose_database(options.db)
    source.check_database(db)
    if isinstance(options.db, str) and isinstance(db, Address):
        call = Call(call.function, {**call.arguments, "db": db.label})
    only_to_publish = isinstance(db, Path) and not (reads_db or _reads_db(source, db, clock))
    job = None
    try:
        with (
            open_trace(options.show_sql, inputs=[db, *source.files]) as trace,
            open_engine(db, trace, clock=clock, only_to_publish=only_to_publish) as engine,
            start_run(engine, options.threads, options.memory_limit) as run,
        ):
            into = Table(engine.dialect.folded(into.name), into.schema)
            schema = () if only_to_publish else engine.schema(into.schema)
            run.resources.enter_context(engine.working_in(schema, run.id, f"{family} {into.name}"))
            entry = history.Entry(Destination(family, into, schema), call.options, started)
            summary = Summary(run.id, call.command, str(into), source.label, notes=run.notes)
            job = Job(call, run, db, source, entry, summary)
            job.source = _opened(run, source)
            yield job
    except BaseException as error:
        if job and not job.is_published:
            record_failure(db, job.entry, job.summary, error, options.wait)
        raise


@contextmanager
def reading_source(call: Call, source: Source) -> Iterator[tuple[Run, Source]]:
    """A run and its open source, for a command that stores nothing. A file is read here, without --db."""
    options = call.take(RunOptions)
    clock = Clock(options.wait, options.timeout)
    db = choose_database(options.db)
    source.check_database(db)
    with (
        open_trace(options.show_sql, inputs=[db, *source.files]) as trace,
        open_engine(
            db if _reads_db(source, db, clock) else choose_database(IN_MEMORY),
            trace,
            read_only=True,
            clock=clock,
        ) as engine,
        start_run(engine, options.threads, options.memory_limit) as run,
    ):
        run.resources.enter_context(engine.working_in(engine.schema(()), run.id, ""))
        yield run, _opened(run, source)
        trace.require_whole()


def record_failure(
    db: Database, entry: history.Entry, summary: Summary, error: BaseException, wait: float | None
) -> None:
    """Opens `db` anew, since the connection may be the very thing that failed."""
    is_failure = isinstance(error, Exception)
    is_urgent = not is_failure or isinstance(error, FileHeldError | TimeLimitError)
    if isinstance(error, SqlmineError):
        error.is_recorded = True
    with (
        suppress(SqlmineError),
        open_engine(db, clock=Clock(_PARTING_SECONDS if is_urgent else wait)) as engine,
    ):
        schema = entry.destination.schema or engine.schema(entry.destination.given.schema)
        entry = replace(entry, destination=replace(entry.destination, schema=schema))
        with engine.transaction():
            # A connection that is lost during the COMMIT does not learn that it took effect.
            if is_urgent or not history.finished_run(engine, schema, summary.run_id):
                outcome, cause = ("failed", one_line(error)) if is_failure else ("interrupted", None)
                history.record(engine, entry, summary, outcome, cause)


def _opened(run: Run, source: Source) -> Source:
    if not run.engine.is_local and (source.files or not isinstance(source, TableSource)):
        source = UploadedSource(source)
    progress.debug("Reading %s", source.label)
    source.open(run)
    return source


def _reads_db(source: Source, db: Database, clock: Clock) -> bool:
    """It is a table of --db, or its --where needs something of that database."""
    if isinstance(db, Path) and not db.exists():
        return False
    if isinstance(source, TableSource) and all(
        isinstance(db, Path) and file.exists() and db.samefile(file) for file in source.files
    ):
        return True
    if source.options.where is None or engine_name(db) != "duckdb":
        return False
    from sqlmine.sources.conditions import refers_to

    return not isinstance(db, Path) or refers_to(source.options.where, db, clock)
