"""The frame around every command that writes: open, read, mine, publish, record."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmine import history, publishing
from sqlmine.call import Call
from sqlmine.engines import Database, choose_database, open_engine
from sqlmine.engines.addresses import Address
from sqlmine.errors import SqlmineError, listed
from sqlmine.options import RunOptions
from sqlmine.output.result import Result
from sqlmine.publishing import Destination, Part
from sqlmine.quoting import Table
from sqlmine.sources.base import Source
from sqlmine.sources.local import UploadedSource
from sqlmine.sources.tables import TableSource
from sqlmine.steps import Run, progress, start_run
from sqlmine.summary import Summary
from sqlmine.trace import open_trace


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

    def reserve(self, *suffixes: str) -> None:
        """Refuse now, rather than after the mining, if these parts could not be published."""
        history.find(self.run.engine, self.destination.schema)
        publishing.replaceable(self.run.engine, self.destination, suffixes, self.source.stored_table)

    def publish(self, parts: Sequence[Part], then: Callable[[], None] = lambda: None) -> Result:
        """Replace the earlier result, call `then`, and record the run, in one transaction."""
        progress.debug("Writing the results")
        engine, summary = self.run.engine, self.summary
        with engine.transaction():
            stale = publishing.replace(engine, self.destination, parts, self.source.stored_table)
            then()
            if stale:
                self.run.notes.append(f"Removed from the earlier run: {listed([t.name for t in stale])}.")
            summary.tables = {part.suffix: self.destination.typed(part.suffix) for part in parts}
            summary.seconds = round((datetime.now(UTC) - self.entry.started).total_seconds(), 3)
            history.record(engine, self.entry, summary, "done")
        self.is_published = True
        return Result(self.db, self.destination, summary)


@contextmanager
def start_job(call: Call, family: str, source: Source, *, reads_db: bool = False) -> Iterator[Job]:
    """`reads_db` says that it reads a table of --db besides its source: a model, say."""
    started = datetime.now(UTC)
    options = call.take(RunOptions)
    into = Table(source.default_name) if options.into is None else Table.parse(options.into)
    db = choose_database(options.db)
    source.check_database(db)
    if isinstance(options.db, str) and isinstance(db, Address):
        call = Call(call.function, {**call.arguments, "db": db.label})
    with (
        open_trace(options.show_sql, inputs=[db, *source.files]) as trace,
        open_engine(db, trace) as engine,
        start_run(engine, options.threads, options.memory_limit) as run,
    ):
        into = Table(engine.dialect.folded(into.name), into.schema)
        schema = engine.schema(into.schema)
        run.resources.enter_context(engine.working_in(schema, run.id, f"{family} {into.name}"))
        if not engine.is_local and (source.files or not isinstance(source, TableSource)):
            source = UploadedSource(source)
        entry = history.Entry(Destination(family, into, schema), call.options, started)
        summary = Summary(run.id, call.command, str(into), source.label, notes=run.notes)
        job = Job(call, run, db, source, entry, summary)
        try:
            progress.debug("Reading %s", source.label)
            source.open(run)
            yield job
        except (SqlmineError, KeyboardInterrupt) as error:
            if job.is_published:
                raise
            outcome = "failed" if isinstance(error, SqlmineError) else "interrupted"
            # The database may be the very thing that failed.
            with suppress(SqlmineError), engine.transaction():
                engine.cancel()
                history.record(engine, entry, summary, outcome, str(error) or None)
            raise
