"""A source whose reader can be chosen only once a run has begun."""

from abc import abstractmethod
from collections.abc import Sequence

from sqlmine.engines.base import Column
from sqlmine.sources.base import Relation, Source
from sqlmine.steps import Run


class DeferredSource(Source):
    """It has only its names. What `resolved` gives is read in its place."""

    @abstractmethod
    def resolved(self, run: Run) -> Source: ...

    def open(self, run: Run) -> None:
        raise NotImplementedError

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        raise NotImplementedError
