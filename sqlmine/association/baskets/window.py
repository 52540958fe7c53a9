"""`--time`, and the window of `--since`, `--until` and `--last`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from sqlmine.association.baskets.window_options import DAY, TICK, WindowOptions
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Field, Source
from sqlmine.sources.times import TimeRange, as_literal, from_microseconds, holds_times
from sqlmine.steps import Run


@dataclass(frozen=True)
class Window:
    """From `start` up to, but not including, `end`. Either may be open."""

    start: datetime | None = None
    end: datetime | None = None
    rows_without_time: int = 0

    @property
    def since(self) -> str | None:
        """As --since would give it."""
        return _written(self.start, self.start.time() == time()) if self.start else None

    @property
    def until(self) -> str | None:
        return _written(self.end - TICK, self.end.time() == time()) if self.end else None

    def __str__(self) -> str:
        # A window that counts back from a time begins one tick after a round one.
        is_after = self.start and self.start.microsecond == 1
        since = f"after {self.start:%Y-%m-%d %H:%M:%S}" if is_after else f"from {self.since}"
        return " ".join([since] * bool(self.start) + [f"up to {self.until}"] * bool(self.end))


class TimeFilter:
    """Made before the source's rows are selected, so that the source can leave out most of the others."""

    def __init__(
        self, run: Run, source: Source, options: WindowOptions, column: Column, keys: Sequence[Column]
    ) -> None:
        """`keys` identify a basket. Without any, each row stands alone."""
        self._run, self._source, self._options, self._column = run, source, options, column
        self._has_whole_baskets = not keys or column in keys
        self._counts_from_newest = bool(options.last and not options.until)
        self._newest = source.newest_time(run, column) if self._counts_from_newest else None
        if options.has_window and (self._newest or not self._counts_from_newest):
            window = self._window(self._newest, TICK)
            start, end = _moved(window.start, -DAY), _moved(window.end, DAY)
            source.restrict(TimeRange(column, [] if self._has_whole_baskets else keys, start, end))

    def applied(
        self, table: Table, field: Field, keys: Sequence[Name], segment: Name | None, row_id: Name | None
    ) -> tuple[Table, Field, Window]:
        """The rows that count, with their time in UTC as a further field.

        A table that has several rows for each of the source's tells those apart by `row_id`.
        """
        run, column = self._run, field.column
        if column.is_list or column.kind is Kind.BOOLEAN or (column.is_numeric and self._options.needs_dates):
            holds = "lists" if column.is_list else "numbers" if column.is_numeric else "true and false"
            raise InputError(f"--time takes dates or times, and column {column.name!r} holds {holds}")
        is_text = not (column.is_numeric or holds_times(column))
        with self._source.error_context():
            timed = (run.step if is_text else run.view)(
                "association/baskets/window/timed",
                source=table,
                column=field.alias,
                is_text=is_text,
                is_numeric=column.is_numeric,
            )
            rows, untimed, unreadable, newest = run.fetch_one(
                "association/baskets/window/profile",
                rows=timed,
                text=field.alias if is_text else None,
                is_numeric=column.is_numeric,
                row_id=row_id,
            )
            self._require_times(rows, untimed, unreadable)
            newest = None if newest is None else from_microseconds(newest)
            window = self._window(self._newest or newest, DAY if column.type_name.lower() == "date" else TICK)
            kept = (run.step if self._options.has_window else run.view)(
                "association/baskets/window/rows",
                rows=timed,
                keys=[] if self._has_whole_baskets or not self._options.has_window else keys,
                segment=segment,
                start=as_literal(window.start),
                end=as_literal(window.end),
            )
        if self._options.has_window:
            if not kept.rows:
                raise self._empty(window, newest)
            run.notes.append(f"The window runs {window}.")
            run.release(timed, table)
        if untimed:
            run.notes.append(f"Rows left out for having no time: {untimed:,}.")
        return kept, Field(column, Name("row_time")), replace(window, rows_without_time=untimed)

    def _window(self, newest: datetime | None, precision: timedelta) -> Window:
        options = self._options
        start = options.since.start if options.since else None
        end = options.until.end if options.until else None
        if options.last:
            end = end or _moved(newest, precision)
            start = _moved(end, -options.last)
        if options.previous and start and end:
            start, end = _moved(start, start - end), start
        return Window(start, end)

    def _require_times(self, rows: int, untimed: int, unreadable: str | None) -> None:
        name = self._column.name
        if unreadable is not None:
            raise InputError(
                f"--time: column {name!r} holds {unreadable[:60]!r}, "
                "which is not a date such as 2024-01-31 or a time such as 2024-01-31 18:00"
            )
        # With a window, the source may have left out the rows that have one.
        if untimed == rows > 0 and not self._options.has_window:
            raise InputError(f"nothing to mine in {self._source.label}: no row has a time in {name!r}")

    def _empty(self, window: Window, newest: datetime | None) -> InputError:
        newest = self._source.newest_time(self._run, self._column) or newest
        if newest is None:
            passing = " that passes --where" * bool(self._source.options.where)
            reason = f"no row{passing} has a time in {self._column.name!r} {window}".rstrip()
        else:
            reason = f"nothing begins in the window {window}. The newest row is of {newest:%Y-%m-%d}"
        return InputError(f"nothing to mine in {self._source.label}: {reason}")


def _moved(moment: datetime | None, by: timedelta) -> datetime | None:
    """Past the years 1 to 9999, an end is open."""
    try:
        return moment and moment + by
    except OverflowError:
        return None


def _written(moment: datetime, is_whole_day: bool) -> str:
    return moment.date().isoformat() if is_whole_day else moment.isoformat(" ")
