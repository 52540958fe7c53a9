"""Opening a source on the engine of a run."""

from pathlib import Path

from sqlmine.core.clock import Clock
from sqlmine.engines import Database, engine_name
from sqlmine.engines.base import Capability
from sqlmine.engines.registry import EMBEDDED
from sqlmine.sources.base import Source
from sqlmine.sources.conditions import refers_to
from sqlmine.sources.tables import TableSource
from sqlmine.sources.upload import UploadedSource
from sqlmine.steps import Run, progress


def open_source(run: Run, source: Source) -> Source:
    source = source.resolved(run)
    if not run.engine.can(Capability.READS_FILES) and (source.files or not isinstance(source, TableSource)):
        source = UploadedSource(source)
    progress.debug("Reading %s", source.label)
    source.open(run)
    return source


def needs_database(source: Source, db: Database, clock: Clock) -> bool:
    """It is a table of --db, or its --where needs something of that database."""
    if isinstance(db, Path) and not db.exists():
        return False
    if isinstance(source, TableSource) and all(
        isinstance(db, Path) and file.exists() and db.samefile(file) for file in source.files
    ):
        return True
    if source.options.where is None or source.has_own_sql or engine_name(db) != EMBEDDED.name:
        return False
    return not isinstance(db, Path) or refers_to(source.options.where, db, clock)
