"""The value of one key of a job file: its type, and its environment variables."""

import os
import re
from contextlib import suppress
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.options import Option

_VARIABLE = re.compile(r"\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?")
_TYPE_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: "text", list: "a list"}


class UnsetVariableError(InputError):
    """A variable has no value."""


def option_value(option: Option[Any, Any], value: object, secrets: dict[str, str]) -> object:
    """As a Python caller would give it. Variables that must stay hidden are added to `secrets`."""
    if isinstance(value, list) and list in option.toml_types:
        return option.from_text([_scalar(option.name, each, (str, int), secrets) for each in value])
    return option.from_text(_scalar(option.name, value, option.toml_types, secrets))


def _scalar(key: str, value: object, types: tuple[type, ...], secrets: dict[str, str]) -> object:
    if isinstance(value, str):
        variables: dict[str, str] = {}
        text = _expanded(value, variables)
        if variables and str not in types and type(typed := _typed(text)) in types:
            return typed
        # A threshold is no secret, and `diff` needs it from the history.
        if not (float in types and _typed(text.rstrip("% ")) is not None):
            secrets |= variables
        if str in types:
            return text
    elif type(value) in types:
        return value
    # Any number includes the whole ones, and text may be written as one.
    named = [kind for kind in types if kind is not int or types == (int,)]
    wanted = " or ".join(name for kind, name in _TYPE_NAMES.items() if kind in named)
    raise InputError(f"{key!r} takes {wanted}")  # the value may be a password in the wrong place


def _expanded(text: str, used: dict[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        if match[0] == "$${":
            return "${"
        if not match[1]:
            raise InputError("write a variable as ${NAME}, and the characters ${ themselves as $${")
        # An empty one would quietly turn ${FOLDER}/sales.csv into another file.
        if not os.environ.get(match[1]):
            raise UnsetVariableError(f"the environment variable {match[1]} is not set, or is empty")
        return used.setdefault(match[1], os.environ[match[1]])

    return _VARIABLE.sub(value, text)


def _typed(text: str) -> object:
    """The number or truth value that a variable holds, if it holds one."""
    for read in (int, float, {"true": True, "false": False}.__getitem__):
        with suppress(ValueError, KeyError):
            return read(text)
    return None
