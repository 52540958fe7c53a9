"""A PySpark DataFrame as a source."""

from contextlib import suppress
from secrets import token_hex
from typing import Any

from sqlmine.core.errors import EngineError
from sqlmine.engines.spark.errors import translated_errors
from sqlmine.sources.base import Source
from sqlmine.sources.deferred import DeferredSource
from sqlmine.sources.foreign import ForeignSource
from sqlmine.sources.frames import FrameSource
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.tables import TableSource
from sqlmine.steps import Run


class SparkFrameSource(DeferredSource):
    """In its own session it is mined in place. For any other database, its rows are fetched."""

    label, default_name = FrameSource.label, FrameSource.default_name
    has_own_sql = True

    def __init__(self, frame: Any, options: SourceOptions) -> None:
        super().__init__(options)
        self._frame = frame

    def resolved(self, run: Run) -> Source:
        session, view = self._frame.sparkSession, f"sqlmine_frame_{token_hex(4)}"
        with self.error_context(), translated_errors():
            self._frame.createTempView(view)
        run.resources.callback(_forget, session, view)
        is_at_home = run.engine.is_on(session)
        source = TableSource(view, self.options) if is_at_home else ForeignSource(view, session, self.options)
        source.label, source.default_name = self.label, self.default_name
        return source


def _forget(session: Any, view: str) -> None:
    """Dropping a view uncaches what it shows, and the caller may have cached the frame."""
    with suppress(EngineError), translated_errors():
        session.range(0).createOrReplaceTempView(view)
        session.catalog.dropTempView(view)
