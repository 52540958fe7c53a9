"""Keeping the values of a job file's `${VARIABLES}` out of everything that is shown or stored."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

# A shorter value is no secret, and hiding each 1 or eu would garble the rest.
_SHORTEST = 4
_placeholders: ContextVar[Mapping[str, str] | None] = ContextVar("placeholders", default=None)


@contextmanager
def concealing(variables: Mapping[str, str]) -> Iterator[None]:
    token = _placeholders.set(
        {
            spelling: f"${{{name}}}"
            for name, value in variables.items()
            if len(value) >= _SHORTEST
            for spelling in _spellings(value)
        }
    )
    try:
        yield
    finally:
        _placeholders.reset(token)


def concealed(text: str) -> str:
    """`text` with each variable's name in the place of its value."""
    placeholders = _placeholders.get()
    if not placeholders:
        return text
    longest_first = sorted(placeholders, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda match: placeholders[match[0]], text)


def _spellings(value: str) -> set[str]:
    """As it is, and inside the quotes of Python, SQL and the shell."""
    escaped = repr(value)[1:-1]
    quoted = [value.replace("'", quote) for quote in ("''", "'\"'\"'")]
    return {value, escaped, escaped.replace("'", "\\'"), value.replace('"', '""'), *quoted}
