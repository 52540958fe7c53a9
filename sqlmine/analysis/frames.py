"""Opening sources for the analyses."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmine.call import Call
from sqlmine.engines import IN_MEMORY, choose_database, open_engine
from sqlmine.job import Job
from sqlmine.options import RunOptions
from sqlmine.sources.base import Source
from sqlmine.sources.local import UploadedSource
from sqlmine.sources.tables import TableSource
from sqlmine.steps import Run, start_run
from sqlmine.trace import open_trace


def open_in(job: Job, source: Source) -> Source:
    if not job.run.engine.is_local and (source.files or not isinstance(source, TableSource)):
        source = UploadedSource(source)
    source.open(job.run)
    return source


@contextmanager
def reading_source(call: Call, source: Source) -> Iterator[tuple[Run, Source]]:
    options = call.take(RunOptions)
    is_in_db = isinstance(source, TableSource) and not source.files
    db = choose_database(options.db if is_in_db else IN_MEMORY)
    source.check_database(db)
    with (
        open_trace(options.show_sql, inputs=[db, *source.files]) as trace,
        open_engine(db, trace, read_only=True) as engine,
        start_run(engine, options.threads, options.memory_limit) as run,
    ):
        run.resources.enter_context(engine.working_in(engine.schema(()), run.id, "check"))
        source.open(run)
        yield run, source
