"""A command together with its arguments."""

import inspect
import os
import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlmine.core.errors import InputError, flag
from sqlmine.core.paths import local_path
from sqlmine.core.redaction import is_address

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Options = TypeVar("Options", bound="DataclassInstance")


@dataclass(frozen=True)
class Call:
    function: Callable[..., object]
    arguments: Mapping[str, Any]

    def __post_init__(self) -> None:
        # Only the parameters: a debugger adds later variables to the dictionary of `locals()`.
        arguments = {
            name: _converted(parameter, self.arguments[name])
            for name, parameter in inspect.signature(self.function).parameters.items()
            if name in self.arguments
        }
        object.__setattr__(self, "arguments", arguments)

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
        db = None if db == (os.environ.get("SQLMINE_DB") or "sqlmine.duckdb") else db
        for name, value in {"db": db, **self.options, **changes}.items():
            if value is not None and value != parameters[name].default:
                for each in value if isinstance(value, list | tuple) else [value]:
                    words += [flag(name)] if each is True else [flag(name), str(each)]
        return shlex.join(words)


def _converted(parameter: inspect.Parameter, value: object) -> object:
    name = parameter.name
    if value is None and parameter.default is not parameter.empty:
        return parameter.default
    if isinstance(value, str) and re.search("[\0\ud800-\udfff]", value):
        raise InputError(f"{flag(name)}: {value!r} holds a NUL or a byte that is not text")
    if name in ("source_db", "show_sql") and isinstance(value, str | os.PathLike):
        local_path(value, flag(name))
    if name == "source" or (name == "items" and parameter.kind is parameter.KEYWORD_ONLY):
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, str) and is_address(each) and not (each[-1] == '"' or os.path.lexists(each)):
                raise InputError("a source is a table or a file, not an address: give a server as --db")
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value
