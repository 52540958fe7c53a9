"""The options that say when a row happened, and which times count."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.option_types import ColumnOption, FlagOption
from sqlmine.core.options import Diff, Option, Options

# The finest time that the engines tell apart.
TICK = timedelta(microseconds=1)
DAY = timedelta(days=1)
_UNITS = {"s": "seconds", "min": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_LONGEST = timedelta(days=100_000)


@dataclass(frozen=True)
class Span:
    """From `start` up to, but not including, `end`. Both are in UTC."""

    start: datetime
    end: datetime


@dataclass(eq=False, repr=False, kw_only=True)
class DateOption(Option[str | date | None, Span | None]):
    """A date spans its whole day, and a time only itself."""

    metavar: str = "DATE"
    diff: Diff = Diff.IGNORED

    accepts = str | date | None
    toml_types = (str, date, datetime)

    def convert(self, given: object) -> Span:
        text = str(given).strip()
        try:
            if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
                start = datetime.combine(date.fromisoformat(text), time())
                return Span(start, start + min(DAY, datetime.max - start))
            if re.match(r"\d{4}-\d\d-\d\d[ T]", text):
                start = datetime.fromisoformat(text)
                start = start.astimezone(UTC).replace(tzinfo=None) if start.tzinfo else start
                return Span(start, start + TICK)
        except (ValueError, OverflowError):
            pass
        raise InputError(
            f"{self.label} takes a date such as 2024-01-31, or a time such as 2024-01-31T18:00, not {text!r}"
        )

    def plain(self, given: object, value: Span | None) -> object:
        return str(given)


@dataclass(eq=False, repr=False, kw_only=True)
class DurationOption(Option[str | timedelta | None, timedelta | None]):
    metavar: str = "DURATION"

    accepts = str | timedelta | None

    def convert(self, given: object) -> timedelta:
        duration = given if isinstance(given, timedelta) else None
        if match := re.fullmatch(rf"(\d{{1,8}}) ?({'|'.join(_UNITS)})", str(given).strip().lower()):
            duration = timedelta(**{_UNITS[match[2]]: int(match[1])})
        if duration is None or not timedelta() < duration <= _LONGEST:
            raise InputError(
                f"{self.label} takes a duration such as 90d, not {given!r}: "
                f"a whole number above 0 and one of {', '.join(_UNITS)}, up to {_LONGEST.days}d"
            )
        return duration

    def plain(self, given: Any, value: timedelta | None) -> object:
        if not isinstance(given, timedelta):
            return given
        return f"{given.total_seconds():.0f}s" if given % DAY else f"{given.days}d"


class WindowOptions(Options, panel="Time"):
    time: ColumnOption = ColumnOption(
        "When a row happened. A basket's time is that of its earliest row.",
        caption="Time from",
        diff=Diff.IGNORED,
    )
    since: DateOption = DateOption("Only from this date or time on, in UTC.", caption="Since")
    until: DateOption = DateOption("Only up to and including this date or time.", caption="Until")
    last: DurationOption = DurationOption(
        "Only this long, such as 90d, back from --until or else from the newest row.",
        caption="Only the last",
        diff=Diff.IGNORED,
    )
    previous: FlagOption = FlagOption(
        "Take the window of the same length before that one, to compare it with.",
        caption="The window before that",
        diff=Diff.IGNORED,
    )

    def check(self) -> None:
        super().check()
        for name in ("since", "until", "last"):
            self.require_with(name, "time")
        if self.since and self.last:
            raise InputError("--since and --last both say where the window begins: give only one")
        if self.since and self.until and self.since.start >= self.until.end:
            raise InputError(f"--since {self.given['since']} is after --until {self.given['until']}")
        if self.previous and not (self.last or (self.since and self.until)):
            raise InputError("--previous needs a window with a length: give --last, or --since and --until")

    @property
    def has_window(self) -> bool:
        return bool(self.since or self.until or self.last)

    @property
    def needs_dates(self) -> bool:
        """Numbers that only put the rows in order will not do as --time."""
        return True
