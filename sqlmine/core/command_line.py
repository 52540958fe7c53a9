"""A call written out again, for a hint that says what to try."""

import shlex
from collections.abc import Mapping
from numbers import Number
from pathlib import Path

from sqlmine.core.errors import flag
from sqlmine.core.option_types import as_texts
from sqlmine.core.options import Options


def with_changes(options: Options, changes: Mapping[str, object]) -> str:
    """A command line; or only the changes, as Python's keywords, if the call was given an object."""
    if not all(map(_can_be_typed, options.given.values())):
        return ", ".join(f"{name}={value!r}" for name, value in changes.items())
    words = ["sqlmine", options.command]
    for name, value in {**options.given, **changes}.items():
        option = options.declared[name]
        if option.is_positional:
            words += as_texts(value)
        elif value is True:
            words.append(flag(name))
        elif value is False and option.default is None:
            words.append(flag(f"no_{name}"))
        elif value != option.text_default():
            words += [word for each in as_texts(value) for word in (flag(name), each)]
    return shlex.join(words)


def suggestion(options: Options, **changes: object) -> str:
    """To follow a sentence. Nothing for a further source, such as --items, which takes no options."""
    return f" Try: {with_changes(options, changes)}" if options.command else ""


def _can_be_typed(value: object) -> bool:
    values = value if isinstance(value, list | tuple) else [value]
    return all(isinstance(each, str | Path | Number) for each in values)
