"""The plain types of options. Those of thresholds are in `thresholds`."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ClassVar, SupportsIndex, TypeVar

from sqlmine.core.errors import InputError, not_found
from sqlmine.core.options import Option
from sqlmine.core.paths import local_path
from sqlmine.core.quoting import Table

# Each is the plain type where an option has a default, and that or None where it has none.
Whole = TypeVar("Whole", bound=int | None)
Word = TypeVar("Word", bound=str | None)
Seconds = TypeVar("Seconds", bound=float | None)
Truth = TypeVar("Truth", bound=bool | None)
File = TypeVar("File", bound=Path | None)


def as_texts(value: object) -> list[str]:
    """A repeatable option, which Python callers may give once without a list."""
    if value is None:
        return []
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    return [str(element) for element in (value if is_several else [value])]  # type: ignore[attr-defined]


class TextOption(Option[str | None, str | None]):
    accepts = str | None
    toml_types = (str, int)

    def convert(self, given: object) -> str:
        if isinstance(given, list | tuple | set):
            raise InputError(f"{self.label} takes one value, not a {type(given).__name__}")
        return str(given)


@dataclass(eq=False, repr=False, kw_only=True)
class ColumnOption(TextOption):
    metavar: str = "COL"


@dataclass(eq=False, repr=False, kw_only=True)
class TableOption(TextOption):
    metavar: str = "NAME"

    def convert(self, given: object) -> str:
        name = super().convert(given)
        Table.parse(name)
        return name


@dataclass(eq=False, repr=False, kw_only=True)
class ListOption(Option[object, list[str]]):
    """A repeatable option. `joiner` stands between its values in a report."""

    joiner: str = ", "

    accepts = str | Sequence[object] | None
    command_line_type = list[str]
    toml_types = (str, int, list)

    def convert(self, given: object) -> list[str]:
        return as_texts(given)

    def unset(self) -> list[str]:
        return []

    def plain(self, given: object, value: list[str]) -> object:
        """Text and whole numbers stay as they are given, one or several."""
        is_plain = isinstance(given, list | tuple) and all(isinstance(each, str | int) for each in given)
        return given if is_plain or isinstance(given, str | int) else value


@dataclass(eq=False, repr=False, kw_only=True)
class ChoiceOption(Option[str | None, Word]):
    choices: Sequence[str]

    accepts = str | None

    def convert(self, given: Any) -> Any:
        if not isinstance(given, str) or given not in self.choices:
            raise not_found(f"{self.label} cannot be {given!r}", str(given), "Choices", self.choices)
        return given


@dataclass(eq=False, repr=False, kw_only=True)
class CountOption(Option[SupportsIndex | None, Whole]):
    metavar: str = "N"
    minimum: int = 1
    maximum: int = 2**31 - 1

    accepts = int | None
    command_line_type = int
    toml_types = (int,)

    def convert(self, given: object) -> Any:
        if isinstance(given, bool) or not isinstance(given, Integral) or int(given) < self.minimum:
            raise InputError(f"{self.label} takes a whole number of at least {self.minimum}, not {given!r}")
        if int(given) > self.maximum:
            raise InputError(f"{self.label} can be at most {self.maximum:,}")
        return int(given)

    def plain(self, given: object, value: Whole) -> object:
        return value


@dataclass(eq=False, repr=False, kw_only=True)
class SecondsOption(Option[float | None, Seconds]):
    metavar: str = "SECONDS"
    may_be_zero: bool = False

    accepts = float | None
    command_line_type = float
    toml_types = (int, float)

    def convert(self, given: Any) -> Any:
        is_number = isinstance(given, Real) and not isinstance(given, bool)
        if not (is_number and (given > 0 or (self.may_be_zero and given == 0))):
            allowed = "0 or more" if self.may_be_zero else "above 0"
            raise InputError(f"{self.label} takes a number of seconds, {allowed}, not {given!r}")
        return float(given)

    def plain(self, given: object, value: Seconds) -> object:
        return given if isinstance(given, int) else value


@dataclass(eq=False, repr=False, kw_only=True)
class SwitchOption(Option[bool | None, Truth]):
    """Without a default it is on, off or left to sqlmine, and the command line has --NAME and --no-NAME."""

    metavar: str = ""

    accepts: ClassVar[Any] = bool | None
    command_line_type = bool
    toml_types = (bool,)

    def convert(self, given: Any) -> Any:
        if isinstance(given, Iterable) or given not in (True, False):
            raise InputError(f"{self.label} is either True or False, not {given!r}")
        return bool(given)

    def plain(self, given: object, value: Truth) -> object:
        return value


@dataclass(eq=False, repr=False, kw_only=True)
class FlagOption(SwitchOption[bool]):
    default: bool = False

    accepts = bool


@dataclass(eq=False, repr=False, kw_only=True)
class FileOption(Option[str | os.PathLike[str] | None, File]):
    metavar: str = "FILE"

    accepts = str | Path | None

    def convert(self, given: object) -> Any:
        if not isinstance(given, str | os.PathLike):
            raise InputError(f"{self.label} takes a file's name, not a {type(given).__name__}")
        return local_path(given, self.label)
