"""PostgreSQL's errors as one line of ours."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from sqlmine.core.errors import EngineError, QueryError


class LockTimeoutError(EngineError):
    """Another session holds a table."""


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        cause = " ".join((error.diag.message_primary or str(error)).split())
        if isinstance(error, psycopg.errors.LockNotAvailable):
            raise LockTimeoutError(cause) from None
        is_rejection = isinstance(
            error, psycopg.ProgrammingError | psycopg.DataError | psycopg.NotSupportedError
        )
        if is_rejection and not isinstance(error, psycopg.errors.InsufficientPrivilege):
            raise QueryError(cause) from None
        raise EngineError(cause) from None
