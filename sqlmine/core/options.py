"""The options that every command shares, and checks on plain values."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path

from sqlmine.core.clock import WAIT_SECONDS as WAIT_SECONDS
from sqlmine.core.errors import InputError, flag, not_found
from sqlmine.engines import Database

_LARGEST_COUNT = 2**31 - 1


@dataclass(frozen=True)
class RunOptions:
    db: "Database | None" = None
    into: str | None = None
    show_sql: str | Path | None = None
    threads: int | None = None
    memory_limit: str | None = None
    wait: float = WAIT_SECONDS
    timeout: float | None = None

    def __post_init__(self) -> None:
        require_count("threads", self.threads, most=1024)
        require_seconds("wait", self.wait, may_be_zero=True)
        require_seconds("timeout", self.timeout, may_be_zero=False)


def require_seconds(parameter: str, value: object, *, may_be_zero: bool) -> None:
    if value is None:
        return
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and (float(value) > 0 or (may_be_zero and value == 0))):  # type: ignore[arg-type]
        least = "0 or more" if may_be_zero else "above 0"
        raise InputError(f"{flag(parameter)} takes a number of seconds, {least}, not {value!r}")


def require_count(parameter: str, value: object, least: int = 1, most: int = _LARGEST_COUNT) -> None:
    if value is None:
        return
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{flag(parameter)} takes a whole number of at least {least}, not {value!r}")
    if int(value) > most:
        raise InputError(f"{flag(parameter)} can be at most {most:,}")


def require_choice(parameter: str, value: str | None, choices: Iterable[str]) -> None:
    if value is not None and value not in choices:
        raise not_found(f"{flag(parameter)} cannot be {value!r}", str(value), "Choices", list(choices))


def as_texts(value: object) -> list[str]:
    """A repeatable option, which Python callers may give once without a list."""
    if value is None:
        return []
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return [str(element) for element in (value if several else [value])]  # type: ignore[attr-defined]
