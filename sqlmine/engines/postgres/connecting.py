"""Reaching a PostgreSQL server, or borrowing a caller's connection."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus

from sqlmine.core.clock import Clock
from sqlmine.core.errors import EngineError, InputError
from sqlmine.core.trace import Trace
from sqlmine.engines.addresses import Address
from sqlmine.engines.base import Engine
from sqlmine.engines.postgres.engine import Postgres
from sqlmine.engines.postgres.login import CONNECTION


@contextmanager
def opened(
    db: Address | psycopg.Connection[Any], trace: Trace, clock: Clock, read_only: bool
) -> Iterator[Engine]:
    with ExitStack() as stack:
        connection = stack.enter_context(_connect(db)) if isinstance(db, Address) else db
        if connection.info.transaction_status is TransactionStatus.IDLE and not connection.autocommit:
            connection.autocommit = True
            stack.callback(lambda: None if connection.closed else connection.set_autocommit(False))
        yield Postgres(connection, trace, clock, read_only)


def _connect(address: Address) -> psycopg.Connection[Any]:
    try:
        given = psycopg.conninfo.conninfo_to_dict(address.secret)
    except psycopg.Error:  # its message would quote the address
        raise InputError(f"the address of {address} is malformed. In a password, write % as %25") from None
    settings: dict[str, Any] = {**CONNECTION, **given, "client_encoding": "utf8"}
    try:
        return psycopg.connect(**settings, autocommit=True)
    except psycopg.Error as error:
        cause = " ".join(str(error).splitlines()[0].rpartition("failed: ")[2].removeprefix("FATAL:").split())
        raise EngineError(f"cannot connect to {address}: {cause}") from None
