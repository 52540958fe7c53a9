"""Times as they pass between Python and SQL. A time without a zone is in UTC."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmine.core.quoting import Name, Text
from sqlmine.engines.base import Column

_EPOCH = datetime(1970, 1, 1)


@dataclass(frozen=True)
class TimeRange:
    """The rows that a run needs: those from `start` to `end`, those with no time, and any other row
    that has the same `keys` as one of the first.

    Each end may be None. They are a day wider than they need be, so that no time zone matters to them.
    """

    column: Column
    keys: Sequence[Column]
    start: datetime | None
    end: datetime | None


def holds_times(column: Column) -> bool:
    """Its type is a date or a timestamp."""
    return not column.is_list and bool(re.match(r"(?i)date$|timestamp", column.type_name))


def time_column(column: Column) -> dict[str, object]:
    """As the macro `comparable` takes it."""
    return {"name": Name(column.name), "has_nanoseconds": column.type_name == "TIMESTAMP_NS"}


def as_literal(time: datetime | None) -> Text | None:
    return Text(time.isoformat(" ")) if time else None


def from_microseconds(since_epoch: int) -> datetime:
    return _EPOCH + timedelta(microseconds=since_epoch)
