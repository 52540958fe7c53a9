"""The errors that users see. Each message is one line that names the cause."""

from collections.abc import Sequence
from difflib import get_close_matches

from sqlmine.core.redaction import redact

_MAX_NAMES_LISTED = 40


class SqlmineError(Exception):
    """The base of every error that sqlmine raises."""

    exit_status = 1
    # A run has tried to put it in the history.
    is_recorded = False

    def __init__(self, message: str) -> None:
        super().__init__(redact(message))


class InputError(SqlmineError):
    """An option or the source is wrong."""

    exit_status = 2


class LimitError(InputError):
    """The job is past a stated limit."""


class EngineError(SqlmineError):
    """The database failed."""


class OutOfMemoryError(EngineError):
    """The database ran out of memory."""


class QueryError(EngineError):
    """The database rejected a statement or the data that it read."""


class FileHeldError(EngineError):
    """Another process holds a DuckDB file."""


class TimeLimitError(SqlmineError):
    """The run reached its timeout."""


def not_found(problem: str, wanted: str, kind: str, known: Sequence[str]) -> InputError:
    """An error for a misspelt name, with the nearest real one and a list of them all."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(wanted.casefold(), by_folded, n=1)
    guess = f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""
    return InputError(f"{problem}.{guess} {kind}: {listed(known)}")


def missing_extra(subject: str, extra: str, cause: object) -> InputError:
    return InputError(
        f"{subject} needs sqlmine's `{extra}` extra ({cause}). "
        f"In a clone of sqlmine: pip install '.[{extra}]'"
    )


def one_line(error: BaseException) -> str:
    """The message of any error. One that sqlmine did not foresee is named by its class."""
    return (
        str(error)
        if isinstance(error, SqlmineError)
        else redact(" ".join(f"{type(error).__name__}: {error}".split()))
    )


def listed(names: Sequence[str]) -> str:
    hidden = len(names) - _MAX_NAMES_LISTED
    return (", ".join(names[:_MAX_NAMES_LISTED]) or "none") + (f" and {hidden} more" if hidden > 0 else "")


def flag(parameter: str) -> str:
    """The command line's spelling of a Python parameter."""
    return "--" + parameter.replace("_", "-")
