"""A choice of rows, fitted to one stored table and put into SQL."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.core.errors import InputError, QueryError, not_found
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Engine, Kind
from sqlmine.output.cells import spec_of
from sqlmine.output.filters import matching_rows
from sqlmine.output.options import RowOptions
from sqlmine.store.kinds import USERS_COLUMNS, Part
from sqlmine.store.results import StoredResult


@dataclass(frozen=True)
class SortKey:
    column: Column
    descends: bool


def descends_by_default(part: Part, column: Column) -> bool:
    """Best first: measures and users' numbers descend. P-values, ids and text ascend."""
    spec = part.columns.get(column.name)
    if spec is None:
        return column.is_numeric and not column.name.endswith("_id")
    return column.is_numeric and spec.format is not None and not spec.ascends


@dataclass(frozen=True)
class Query:
    """`named` are the columns that the user sorts or filters by, and so wants to see."""

    part: Part
    options: RowOptions
    table_name: str
    rows: Sql | Table
    columns: Sequence[Column]
    order: Sequence[SortKey]
    named: Sequence[str]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def shown(self) -> list[Column]:
        """The columns of a listing. A list's labels stand in for it, and need no column of their own."""
        wanted = [*(self.part.shown or self.names), *self.named]
        hidden = [spec_of(self.part, name).labels for name in self.names]
        by_name = {column.name: column for column in self.columns}
        return [by_name[name] for name in dict.fromkeys(wanted) if name in by_name and name not in hidden]

    @property
    def ranking(self) -> str:
        """Such as "by lift". Nothing if the rows are merely listed."""
        key = self.order[0] if self.order else None
        if key is None or not (self.options.sort or spec_of(self.part, key.column.name).format):
            return ""
        is_usual = key.descends == descends_by_default(self.part, key.column)
        return f"by {key.column.name}" + (
            "" if is_usual else ", descending" if key.descends else ", ascending"
        )

    def values(self) -> dict[str, object]:
        """What the templates that read these rows take."""
        return {
            "table": self.rows,
            "columns": [Name(name) for name in self.names],
            "order": [
                (Name(key.column.name), key.descends, key.column.kind is Kind.TEXT) for key in self.order
            ],
        }

    def select(self, engine: Engine, limit: int | None) -> Sql:
        return render(engine.dialect, "output/ordered", **self.values(), limit=limit)

    def records(self, engine: Engine, select: Sql) -> list[dict[str, Any]]:
        with self.error_context():
            return [dict(zip(self.names, row, strict=True)) for row in engine.fetch(select)]

    def count(self, engine: Engine) -> int:
        with self.error_context():
            return int(engine.fetch(render(engine.dialect, "output/count", table=self.rows))[0][0])

    @contextmanager
    def error_context(self, option: str = "--where") -> Iterator[None]:
        try:
            yield
        except QueryError as error:
            if self.options.where is None:
                raise
            raise InputError(
                f"{option} on {self.table_name}: {str(error).rstrip('.')}. Columns: {', '.join(self.names)}"
            ) from None


def plan(engine: Engine, stored: StoredResult[Any], suffix: str, options: RowOptions) -> Query:
    tables = stored.summary.tables
    if suffix not in tables:
        raise not_found(f"{stored.summary.name} has no part {suffix!r}", suffix, "Parts", list(tables))
    part = stored.kind.part(suffix)
    own = engine.columns(stored.destination.table(suffix))
    keys = options.sort_keys([column.name for column in own])
    by = stored.summary.figures.ranked_by(part)
    # The order and the filters may name a measure that only the table of metrics has.
    wider = (
        stored.kind.part(part.metrics) if part.metrics in tables and (keys or by or options.where) else part
    )
    every = own if wider is part else engine.columns(stored.destination.table(wider.suffix))
    by_name = {column.name: column for column in every}

    keys += [(by, None)] if by in by_name else []
    order = [_key(wider, by_name, name, descends, tables[suffix]) for name, descends in keys]
    named = [key.column.name for key in order] + _mentioned(by_name, options.where or "")
    order += [SortKey(by_name["count"], True)] if by in by_name else []  # as --top broke ties
    order += _usual_order(part, by_name)

    borrowed = [column for column in every if column.name in named and column not in own]
    source = wider.suffix if borrowed else suffix
    part, columns = replace(part, columns=wider.columns), [*own, *borrowed]
    rows = matching_rows(engine, stored, part, source, columns, options)
    return Query(part, options, tables[source], rows, columns, order, [*named, *options.minimums])


def _usual_order(part: Part, columns: Mapping[str, Column]) -> list[SortKey]:
    undeclared = [name for name in columns if name not in part.columns]
    keys = []
    for key in part.order:
        names = undeclared if key == USERS_COLUMNS else [key.removeprefix("-")]
        keys += [SortKey(columns[name], key[0] == "-") for name in names if name in columns]
    return keys


def _key(part: Part, columns: Mapping[str, Column], name: str, descends: bool | None, table: str) -> SortKey:
    column = columns.get(name) or {known.lower(): c for known, c in columns.items()}.get(name.lower())
    if column is None:
        raise not_found(f"--sort: {table} has no column {name!r}", name, "Columns", list(columns))
    return SortKey(column, descends_by_default(part, column) if descends is None else descends)


def _mentioned(columns: Mapping[str, Column], condition: str) -> list[str]:
    words = re.findall(r"\w+", re.sub(r"'[^']*'", "", condition).lower())
    return [name for name in columns if name.lower() in words]
