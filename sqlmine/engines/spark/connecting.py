"""Reaching a Spark server, and refusing one that is too old."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from pyspark.errors import PySparkException

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, InputError
from sqlmine.core.trace import Trace
from sqlmine.engines.addresses import Address
from sqlmine.engines.base import Engine
from sqlmine.engines.spark.engine import Spark
from sqlmine.engines.spark.errors import one_line, translated_errors
from sqlmine.engines.spark.settings import standard_settings

_RETRIES = 3


@contextmanager
def opened(db: Any, trace: Trace, clock: Clock, read_only: bool) -> Iterator[Engine]:
    opening = _connected(db) if isinstance(db, Address) else nullcontext(db)
    with opening as session:
        _require_spark_4(session)
        engine = Spark(session, trace, clock)
        with standard_settings(session), engine.sized():
            yield engine


def _require_spark_4(session: Any) -> None:
    with translated_errors():
        version = session.version
    if int(version.partition(".")[0]) < 4:
        raise InputError(f"sqlmine needs Spark 4.0 or later, and this is Spark {version}: upgrade Spark")


@contextmanager
def _connected(address: Address) -> Iterator[Any]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # PySpark's remarks on the versions of its own dependencies
            from pyspark.sql.connect.client.retries import DefaultPolicy
            from pyspark.sql.connect.session import SparkSession
        session = SparkSession(address.secret)
    except ImportError as error:
        raise InputError(f"{address} needs sqlmine's `spark` extra: {error}") from None
    except (PySparkException, ValueError):  # its message would quote the address
        raise InputError(
            f"the address of {address} is malformed: write sc://HOST:PORT/;token=TOKEN"
        ) from None
    # PySpark logs each failure with a stack trace, and would retry a dead server for ten minutes.
    logging.getLogger("SQLQueryContextLogger").disabled = True
    try:
        session.client.set_retry_policies([])
        try:
            session.conf.get("spark.sql.session.timeZone")
        except Exception as error:
            cause = re.search(r'details = "(.*)"', str(error))
            raise EngineError(
                f"cannot connect to {address}: {cause[1] if cause else one_line(error)}"
            ) from None
        session.client.set_retry_policies([DefaultPolicy(max_retries=_RETRIES)])
        yield session
    finally:
        session.client.set_retry_policies([])
        with suppress(Exception):
            session.client.release_session()
        session.client.close()
