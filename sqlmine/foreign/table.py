"""A table of another database: its columns, and chosen rows of them."""

import re
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from sqlmine.core.errors import InputError, QueryError, not_found
from sqlmine.core.quoting import Sql, Table
from sqlmine.foreign.driver import Driver, ForeignColumn, Wire, rendered
from sqlmine.foreign.errors import translated_errors

# Strings, quoted names and comments; in the second, a backslash escapes a quote.
_QUOTED = [
    re.compile(rf"""'{text}*'|"[^"]*"|`[^`]*`|--[^\n]*|/\*.*?\*/""", re.DOTALL)
    for text in ("[^']", r"(?:[^'\\]|\\.)")
]


@dataclass(frozen=True)
class Days:
    """The rows from `start` up to `end`, all that share their `keys`, and those with no time."""

    column: ForeignColumn
    keys: Sequence[ForeignColumn]
    start: date | None
    end: date | None


class ForeignTable:
    """A subclass knows more of one backend than its drivers tell."""

    def __init__(self, driver: Driver, where: str | None) -> None:
        self._driver, self._where = driver, None if where is None else _condition(where)

    def open(self, given: Table) -> list[ForeignColumn]:
        """A name may mean itself, or what the database would make of it without quotes."""
        folded = [Table(fold(given.name), tuple(map(fold, given.schema))) for fold in (str.lower, str.upper)]
        causes = []
        for table in dict.fromkeys([given, *folded]):
            self._name = self._driver.quote(table)
            try:
                with translated_errors("", None, only_rejections=True):
                    return self._describe(table)
            except QueryError as error:
                causes.append(str(error).removeprefix(":").strip())
        known: Sequence[str] = []
        with suppress(Exception):  # the schema may be what is missing
            known = sorted(self._table_names(given.schema))
        problem = f"--source-db has no table {str(given)!r}" + (f" ({causes[0]})" if causes[0] else "")
        raise not_found(problem, given.name, "Tables", known) if known else InputError(problem)

    def _describe(self, table: Table) -> list[ForeignColumn]:
        return self._driver.columns(table)

    def _table_names(self, schema: tuple[str, ...]) -> Sequence[str]:
        return self._driver.table_names(schema)

    def typed(self, columns: Sequence[ForeignColumn], *, as_written: bool) -> Sequence[ForeignColumn]:
        """The columns as they are to be fetched. `as_written` keeps values that mining takes for missing."""
        return columns

    def batches(self, columns: Sequence[ForeignColumn], days: Days | None) -> Generator[Any, None, None]:
        """All from one statement, and so from one snapshot."""
        return self._driver.batches(self.select(columns, days))

    def select(self, columns: Sequence[ForeignColumn], days: Days | None) -> str:
        window = days and {
            "column": self._quoted(days.column),
            "keys": list(map(self._quoted, days.keys)),
            "start": days.start and self._driver.day(days.start),
            "end": days.end and self._driver.day(days.end),
            **self._real_days,
        }
        return rendered(
            "rows",
            table=self._name,
            columns=list(map(self._described, columns)),
            where=self._where,
            window=window,
        )

    def newest_time(self, column: ForeignColumn) -> datetime | None:
        """In UTC."""
        select = rendered(
            "newest_time",
            table=self._name,
            column=self._described(column),
            where=self._where,
            **self._real_days,
        )
        [(newest,)] = self._driver.execute(select)
        if isinstance(newest, datetime):
            return newest.astimezone(UTC).replace(tzinfo=None) if newest.tzinfo else newest
        return datetime(newest.year, newest.month, newest.day) if isinstance(newest, date) else None

    @property
    def _real_days(self) -> dict[str, Sql]:
        """Outside these, a time stands for none."""
        return {"first_day": self._driver.day(date(2, 1, 1)), "last_day": self._driver.day(date(9999, 1, 1))}

    def _quoted(self, column: ForeignColumn) -> Sql:
        return Sql(self._driver.identifier(column.name))

    def _described(self, column: ForeignColumn) -> dict[str, object]:
        return {"name": self._quoted(column), "has_spellings": column.has_spellings} | {
            wire.value: wire is column.wire for wire in Wire
        }


def _condition(text: str) -> Sql:
    """Only its own database can parse it. But while it stays in its brackets, it is only a condition."""
    if not any(_is_enclosed(quoted.sub(" ", text)) for quoted in _QUOTED):
        raise InputError(
            "--where is not one SQL condition: it has a semicolon, or a bracket or quote is unpaired"
        )
    return Sql(f"({text}\n)")  # the line break ends a trailing comment


def _is_enclosed(bare: str) -> bool:
    pairs = 1
    while pairs:
        bare, pairs = re.subn(r"\(([^()]*)\)", r" \1 ", bare)
    return not re.search(r"[();']|/\*", bare)
