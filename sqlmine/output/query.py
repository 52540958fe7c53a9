"""A selection, fitted to one stored table and put into SQL."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlmine.core.errors import InputError, QueryError, not_found
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.core.templates import render
from sqlmine.engines.base import Column, Engine, Kind
from sqlmine.output.filters import matching_rows
from sqlmine.output.layouts import LABELS_OF, METRICS_OF, RECOMMENDATION, Layout, layout_of
from sqlmine.output.selection import Selection
from sqlmine.store.publish import Destination

# The numbers of which the least comes first. Other numbers descend, and all else ascends.
_ASCENDING = r"p_value|p_adjusted|rank|depth|\w+_id|segment|item(_\d+)?"


@dataclass(frozen=True)
class Key:
    column: Column
    descends: bool

    @property
    def is_against_nature(self) -> bool:
        return self.descends != descends_by_nature(self.column)


def descends_by_nature(column: Column) -> bool:
    return column.is_numeric and not re.fullmatch(_ASCENDING, column.name)


@dataclass(frozen=True)
class Query:
    """`named` are the columns that the user sorts or filters by, and so wants to see."""

    part: str
    layout: Layout
    selection: Selection
    table_name: str
    rows: Sql | Table
    columns: Sequence[Column]
    order: Sequence[Key]
    named: Sequence[str]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def shown(self) -> list[Column]:
        """The columns of a listing. A list's labels stand in for it, and need no column of their own."""
        wanted = [*(self.layout.shown or self.names), *self.named]
        hidden = [labels for items, labels in LABELS_OF.items() if items in self.names]
        by_name = {column.name: column for column in self.columns}
        return [by_name[name] for name in dict.fromkeys(wanted) if name in by_name and name not in hidden]

    @property
    def ranking(self) -> str:
        """Such as "by lift". Nothing if the rows are merely listed."""
        key = self.order[0] if self.order else None
        if key is None or not (self.selection.sort or key.descends or key.column.name.startswith("p_")):
            return ""
        direction = (", descending" if key.descends else ", ascending") if key.is_against_nature else ""
        return f"by {key.column.name}{direction}"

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
        with self.blamed():
            return [dict(zip(self.names, row, strict=True)) for row in engine.fetch(select)]

    def count(self, engine: Engine) -> int:
        with self.blamed():
            return int(engine.fetch(render(engine.dialect, "output/count", table=self.rows))[0][0])

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except QueryError as error:
            if self.selection.where is None:
                raise
            raise InputError(
                f"--where on {self.table_name}: {str(error).rstrip('.')}. Columns: {', '.join(self.names)}"
            ) from None


def plan(
    engine: Engine, destination: Destination, summary: Mapping[str, Any], part: str, selection: Selection
) -> Query:
    tables = summary["tables"]
    if part not in tables:
        raise not_found(f"{summary['name']} has no part {part!r}", part, "Parts", list(tables))
    own = engine.columns(destination.table(part))
    keys = selection.sort_keys([column.name for column in own])
    by = summary.get("by") if part in ("rules", "rule_metrics") else None
    metrics = METRICS_OF.get(part, "")
    has_more = metrics in tables and (keys or by or selection.where)
    every = engine.columns(destination.table(metrics)) if has_more else own
    by_name = {column.name: column for column in every}

    order = [_key(by_name, name, descends, tables[part]) for name, descends in keys]
    order += [Key(by_name[by], descends_by_nature(by_name[by]))] if by in by_name else []
    named = [key.column.name for key in order] + _mentioned(by_name, selection.where or "")
    order += [Key(by_name["count"], True)] if by in by_name else []  # as --top broke ties
    borrowed = [column for column in every if column.name in named and column not in own]
    source = metrics if borrowed else part

    layout = layout_of(part, destination.family)
    usual = layout.order
    if destination.family == RECOMMENDATION:  # by basket, whose key is what precedes the rank
        usual = tuple(list(by_name)[: list(by_name).index("rank") + 1])
    order += [Key(by_name[name.lstrip("-")], name[0] == "-") for name in usual if name.lstrip("-") in by_name]
    columns = [*own, *borrowed]
    rows = matching_rows(engine, destination, tables, source, columns, selection)
    named += selection.minimums()
    return Query(part, layout, selection, tables[source], rows, columns, order, named)


def _key(columns: Mapping[str, Column], name: str, descends: bool | None, table: str) -> Key:
    column = columns.get(name) or {known.lower(): c for known, c in columns.items()}.get(name.lower())
    if column is None:
        raise not_found(f"--sort: {table} has no column {name!r}", name, "Columns", list(columns))
    return Key(column, descends_by_nature(column) if descends is None else descends)


def _mentioned(columns: Mapping[str, Column], condition: str) -> list[str]:
    words = re.findall(r"\w+", re.sub(r"'[^']*'", "", condition).lower())
    return [name for name in columns if name.lower() in words]
