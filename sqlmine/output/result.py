"""A handle on a stored result."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import TYPE_CHECKING, Any

from sqlmine import history
from sqlmine.engines import Database, choose_database, open_engine
from sqlmine.engines.base import Engine, FrameKind
from sqlmine.errors import InputError, not_found
from sqlmine.options import require_count
from sqlmine.output.layouts import headline, layout_of, main_part
from sqlmine.publishing import Destination
from sqlmine.quoting import Name, Sql, Table
from sqlmine.summary import Summary
from sqlmine.templates import render

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


class Result:
    """What a run stored. The rows stay in the database until a method asks for them.

    A `part` is the end of a table's name: `rules`, `itemsets`, `itemset_metrics`, `l2` and so on.
    The default is `rules` if there are any, else `itemsets`.
    """

    def __init__(self, db: Database, destination: Destination, summary: Summary, limit: int = 10) -> None:
        self.db = db
        self.name = summary.name
        self.tables = summary.tables
        self.headline = headline(summary)
        self.main_part = main_part(summary)
        self.summary = summary.as_dict()
        self._destination = destination
        self._limit = limit

    def top(self, limit: int | None = None, part: str | None = None) -> list[dict[str, Any]]:
        """The first rows: rules by lift, itemsets by count."""
        require_count("limit", limit, least=0)
        with self._reading() as engine:
            select = self._select(engine, part, self._limit if limit is None else int(limit))
            names = [
                column.name for column in engine.columns(self._destination.table(part or self.main_part))
            ]
            return [dict(zip(names, row, strict=True)) for row in engine.fetch(select)]

    def to_pandas(self, part: str | None = None) -> "pandas.DataFrame":
        return self._frame(part, "pandas")

    def to_polars(self, part: str | None = None) -> "polars.DataFrame":
        return self._frame(part, "polars")

    def to_arrow(self, part: str | None = None) -> "pyarrow.Table":
        return self._frame(part, "arrow")

    def _frame(self, part: str | None, kind: FrameKind) -> Any:
        with self._reading() as engine:
            return engine.frame(self._select(engine, part, None), kind)

    def _select(self, engine: Engine, part: str | None, limit: int | None) -> Sql:
        part = part or self.main_part
        if part not in self.tables:
            raise not_found(f"{self.name} has no part {part!r}", part, "Parts", list(self.tables))
        order = [(Name(column.lstrip("-")), column.startswith("-")) for column in layout_of(part).order]
        return render(
            engine.dialect, "results/ordered", table=self._destination.table(part), order=order, limit=limit
        )

    @contextmanager
    def _reading(self) -> Iterator[Engine]:
        with open_engine(self.db, read_only=True) as engine:
            current = history.current_results(engine, self._destination.schema)
            if all(summary.run_id != self.summary["run_id"] for _, summary in current):
                raise InputError(
                    f"a later run has replaced {self.name}: give each run its own `into` to keep both"
                )
            yield engine

    def __repr__(self) -> str:
        return "\n".join([f"<sqlmine.Result {self.name}: {self.headline}>", *self.summary["notes"]])

    def _repr_html_(self) -> str:
        layout = layout_of(self.main_part)
        header = "".join(f"<th>{column}</th>" for column in (*layout.text_columns, *layout.number_columns))
        rows = "".join(
            "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in layout.cells(row)) + "</tr>"
            for row in self.top()
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.summary["notes"])
        # The two classes stop a notebook from typesetting an item that holds dollar signs.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(self.name)}</b>: {self.headline}</p>{notes}'
            f"<table><caption>{layout.title}</caption>"
            f"<thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div>"
        )


def stored_result(name: str, db: "Database | None", limit: int) -> Result:
    """The newest result with this name, or with a table of this name."""
    require_count("limit", limit, least=0)
    wanted, chosen = Table.parse(name), choose_database(db)
    with open_engine(chosen, read_only=True) as engine:
        results = history.current_results(engine, engine.schema(wanted.schema))
    for by_table in (False, True):
        for destination, summary in results:
            tables = [destination.table(part) for part in summary.tables] if by_table else [destination.given]
            if wanted.name.lower() in [table.name.lower() for table in tables]:
                return Result(chosen, destination, summary, limit)
    known = sorted({destination.given.name for destination, _ in results})
    raise not_found(f"no result {name!r} in this database", wanted.name, "Results", known)
