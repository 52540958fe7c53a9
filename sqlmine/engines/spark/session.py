"""Statements on Spark, in a classic session or over Spark Connect."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pyspark.errors import AnalysisException, ParseException

from sqlmine.core.clock import Clock
from sqlmine.core.trace import Trace
from sqlmine.engines.base import Engine, Row
from sqlmine.engines.spark.dialect import SparkDialect
from sqlmine.engines.spark.errors import one_line, translated_errors


class SparkConnection(Engine):
    dialect: SparkDialect = SparkDialect("spark")

    def __init__(self, session: Any, trace: Trace, clock: Clock) -> None:
        super().__init__(trace, clock)
        self._session = session
        self._tag: str | None = None

    def is_on(self, session: object) -> bool:
        return session is self._session

    def _execute(self, statement: str, parameters: Sequence[object], writes: bool) -> list[Row]:
        with translated_errors():
            return [tuple(row) for row in self._session.sql(statement).collect()]

    def _syntax_error(self, statement: str) -> str | None:
        try:
            self._session.sql(statement)
        except ParseException as error:
            return one_line(error)
        except AnalysisException:  # it has no table yet, so its columns are unknown
            return None
        return None

    def cancel(self) -> None:
        if self._tag:
            with translated_errors():
                self._session.interruptTag(self._tag)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        yield  # Spark has none
