"""A command together with its arguments."""

import inspect
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlmine.errors import flag

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Options = TypeVar("Options", bound="DataclassInstance")


@dataclass(frozen=True)
class Call:
    function: Callable[..., object]
    arguments: Mapping[str, Any]

    @property
    def command(self) -> str:
        return self.function.__name__

    @property
    def options(self) -> dict[str, Any]:
        """What the history keeps. `db` may hold a password, and the source has a column of its own."""
        return {k: v for k, v in self.arguments.items() if k not in ("source", "db") and v is not None}

    def take(self, kind: type[Options]) -> Options:
        """The arguments that `kind` has fields for."""
        return kind(**{f.name: self.arguments[f.name] for f in fields(kind) if f.name in self.arguments})

    def spelled_with(self, changes: Mapping[str, object]) -> str:
        """This call with other options: a command line, or Python keywords if it was given an object."""
        source, db = self.arguments["source"], self.arguments["db"]
        sources = source if isinstance(source, list | tuple) else [source]
        if not all(isinstance(s, str | Path) for s in sources) or not isinstance(db, str | Path | None):
            return ", ".join(f"{name}={value!r}" for name, value in changes.items())
        parameters = inspect.signature(self.function).parameters
        words = ["sqlmine", self.command, *map(str, sources)]
        for name, value in {"db": db, **self.options, **changes}.items():
            if value is not None and str(value) != str(parameters[name].default):
                for each in value if isinstance(value, list | tuple) else [value]:
                    words += [flag(name)] if each is True else [flag(name), str(each)]
        return shlex.join(words)
