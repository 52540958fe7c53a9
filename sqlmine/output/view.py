"""A stored result as a command looks at it: one part, with its filters, order and limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Self

from sqlmine.engines import Database, open_engine
from sqlmine.engines.base import Engine
from sqlmine.output.options import RowOptions
from sqlmine.output.page import Page, first_page
from sqlmine.output.query import Query, plan
from sqlmine.output.variety import varied_page
from sqlmine.store.results import Handle, StoredResult

DEFAULT_ROWS = 10
DEFAULT_NODES = 40
# A list whose length the user chose is shown whole, up to this.
LONGEST_LIST = 100


class ResultView(Handle[Any]):
    def __init__(self, db: Database, stored: StoredResult[Any], rows: RowOptions | None = None) -> None:
        super().__init__(db, stored)
        self.rows = rows or RowOptions()
        self.tables = stored.summary.tables
        self.main_part = next(part for part in stored.kind.parts if part.suffix in self.tables)

    @classmethod
    def of(cls, handle: Handle[Any]) -> Self:
        return cls(handle.db, handle.stored)

    @property
    def is_tree(self) -> bool:
        return self.main_part.form == "tree"

    @property
    def part(self) -> str:
        """A tree is sorted and filtered by its rules."""
        is_by_rules = self.is_tree and self.rows.chooses_rows
        return self.rows.part or ("tree_rules" if is_by_rules else self.main_part.suffix)

    @contextmanager
    def connected(self) -> Iterator[Engine]:
        with open_engine(self.db, read_only=True) as engine:
            self.stored.require_current(engine)
            yield engine

    def query(self, engine: Engine, part: str | None = None) -> Query:
        """The filters and the order apply to its own part alone."""
        part = part or self.part
        return plan(engine, self.stored, part, self.rows if part == self.part else RowOptions())

    @cached_property
    def page(self) -> Page:
        """The rows that it shows of itself."""
        with self.connected() as engine:
            query = self.query(engine)
            if self.rows.limit is not None:
                return first_page(engine, query, self.rows.limit)
            if query.part.sentence:
                return first_page(engine, query, LONGEST_LIST)
            if query.part.is_varied and not self.rows.chooses_rows:
                if self.stored.summary.figures.ranked_by(query.part):  # by --top
                    return first_page(engine, query, LONGEST_LIST)
                return varied_page(engine, query, DEFAULT_ROWS)
            return first_page(engine, query, DEFAULT_NODES if query.part.form == "tree" else DEFAULT_ROWS)
