"""Spark's errors as one line of ours."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pyspark.errors import AnalysisException

from sqlmine.core.errors import EngineError, QueryError


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except AnalysisException as error:
        raise QueryError(one_line(error)) from None
    except Exception as error:
        if type(error).__module__.partition(".")[0] not in ("pyspark", "py4j", "grpc"):
            raise
        is_bad_data = "SQLSTATE: 22" in str(error)
        raise (QueryError if is_bad_data else EngineError)(one_line(error)) from None


def one_line(error: Exception) -> str:
    lines = [
        line for line in str(error).splitlines() if line.strip() and not line.startswith("An error occurred")
    ]
    return re.sub(r"\s*SQLSTATE: .*", "", lines[0]).strip(": ") if lines else type(error).__name__
