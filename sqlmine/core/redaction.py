"""Keeping secrets out of all that is shown or stored: those in addresses, and a job file's variables."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

# A shorter value is no secret, and hiding each 1 or eu would garble the rest.
_SHORTEST_SECRET = 4
_MASK = "***"
_SECRET_KEY = r"[\w-]*(?:password|passwd|pwd|token|secret|key|sig|signature|credentials?)"
_CONNECTION_KEY = r"host|hostaddr|port|dbname|user|service|sslmode|server|database|driver|dsn|uid"
_URL_PASSWORD = re.compile(r"(://[^\s:/]*:)\S*(?=@)")
_URL = re.compile(r"(?<![\w+.-])[A-Za-z][\w+.-]+:\S+")
_URL_PARAMETER = re.compile(rf"(?i)([?&;]{_SECRET_KEY}=)[^&;'\"]*")
_CONNECTION_STRING = re.compile(rf"(?i)\b(?:{_CONNECTION_KEY})=")
_KEYWORD_PASSWORD = re.compile(r"(?i)(\b(?:ssl)?(?:password|pwd)=)(?:'+[^']*'+|\{[^}]*\}|[^\s;'\"]+)")
_placeholders: ContextVar[Mapping[str, str] | None] = ContextVar("placeholders", default=None)


def is_address(text: str) -> bool:
    """It is a URL, or a connection string such as `host=h dbname=d`."""
    has_keyword = re.search(rf"(?i)(^|[\s;])({_CONNECTION_KEY}|password|pwd)\s*=", text)
    return "://" in text or bool(has_keyword and not text.startswith(("./", "/")))


def redact(text: str) -> str:
    """`text` with each variable's name in the place of its value, and without the secrets of addresses."""
    if placeholders := _placeholders.get():
        longest_first = sorted(placeholders, key=len, reverse=True)
        text = re.sub("|".join(map(re.escape, longest_first)), lambda match: placeholders[match[0]], text)
    text = _URL_PASSWORD.sub(rf"\1{_MASK}", text)
    text = _URL.sub(lambda url: _URL_PARAMETER.sub(rf"\1{_MASK}", url[0]), text)
    # Alone, password=x may be an item of --shape attributes.
    return _KEYWORD_PASSWORD.sub(rf"\1{_MASK}", text) if _CONNECTION_STRING.search(text) else text


@contextmanager
def redacting(variables: Mapping[str, str]) -> Iterator[None]:
    """Have `redact` hide the values of these variables too."""
    with showing_as(
        {value: f"${{{name}}}" for name, value in variables.items() if len(value) >= _SHORTEST_SECRET}
    ):
        yield


@contextmanager
def showing_as(replacements: Mapping[str, str]) -> Iterator[None]:
    """Have `redact` replace these texts too."""
    forms = {form: shown for text, shown in replacements.items() for form in _quoted_forms(text)}
    token = _placeholders.set({**(_placeholders.get() or {}), **forms})
    try:
        yield
    finally:
        _placeholders.reset(token)


def _quoted_forms(value: str) -> set[str]:
    """As it is, and inside the quotes of Python, SQL and the shell."""
    escaped = repr(value)[1:-1]
    quoted = [value.replace("'", quote) for quote in ("''", "'\"'\"'")]
    return {value, escaped, escaped.replace("'", "\\'"), value.replace('"', '""'), *quoted}
