"""The errors of any driver as one line of ours."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from sqlmine.core.errors import EngineError, QueryError, SqlmineError
from sqlmine.foreign.urls import Url

# What DB-API calls a fault in the statement or in the data.
_REJECTIONS = {"ProgrammingError", "DataError", "NotSupportedError"}
# SQLSTATE's classes for the same. PyMySQL calls most of those operational errors.
_REJECTED_STATES = ("22", "42")
_ECHO = re.compile(r"\n\s*(?:LINE \d+:|Query was:|query:|\[SQL:|\(Background on|Is the server running)")
# What ADBC and libpq put before the cause.
_PREAMBLE = re.compile(
    r"^.*?\b(?:ERROR|FATAL): +|^.*port \d+ failed: "
    r"|^(?:[A-Z_]+: )?(?:\[(?:libpq|SQLite)\] )?(?:Failed to (?:prepare query|step query|connect): )?"
)
_SHORTEST_PASSWORD = 3


@contextmanager
def translated_errors(doing: str, url: Url | None, *, only_rejections: bool = False) -> Iterator[None]:
    """Drivers share no base class, and an Arrow stream raises OSError. So this takes any error for theirs."""
    try:
        yield
    except (SqlmineError, MemoryError, ImportError):
        raise
    except Exception as wrapper:
        error = getattr(wrapper, "orig", None) or wrapper
        cause = _without_password(cause_of(error), url)
        if _is_rejection(error):
            raise QueryError(f"{doing}: {cause}") from None
        if only_rejections:
            raise
        raise EngineError(f"{doing}: {cause}") from None


def cause_of(error: BaseException) -> str:
    texts = [each for each in error.args if isinstance(each, str)]
    cause = " ".join(_ECHO.split(texts[-1] if texts else str(error))[0].split())
    return _PREAMBLE.sub("", cause) or type(error).__name__


def _is_rejection(error: BaseException) -> bool:
    names = {kind.__name__ for kind in type(error).__mro__}
    state = str(getattr(error, "sqlstate", None) or "")
    return bool(names & _REJECTIONS) or state.startswith(_REJECTED_STATES)


def _without_password(text: str, url: Url | None) -> str:
    if url and len(url.password) >= _SHORTEST_PASSWORD:
        for form in (url.password, unquote(url.password)):
            text = text.replace(form, "***")
    return text
