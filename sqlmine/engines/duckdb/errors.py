"""DuckDB's errors as one line of ours."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from sqlmine.core.errors import EngineError, OutOfMemoryError, QueryError

_REJECTIONS = (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError)


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.OutOfMemoryException as error:
        raise OutOfMemoryError(f"out of memory: {one_line(error)}. Raise --memory-limit") from None
    except duckdb.Error as error:
        raise (QueryError if isinstance(error, _REJECTIONS) else EngineError)(one_line(error)) from None
    except RuntimeError as error:
        if "interrupted" in str(error):  # how DuckDB reports Ctrl-C
            raise KeyboardInterrupt from None
        raise


def one_line(error: duckdb.Error) -> str:
    """The cause, without DuckDB's class of error, its copy of the statement, or its advice on its options."""
    cause = re.split(r"\n\s*(?:LINE \d+:|Possible |Candidate |file = )", str(error))[0]
    cause = re.sub(r"(?s)\nOriginal Line:.*\n(?=.*\S)", ": ", cause)
    return " ".join(re.sub(r"^[\w ]+? Error: ", "", cause).split())
