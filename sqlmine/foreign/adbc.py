"""Reading through ADBC, whose drivers give Arrow batches themselves."""

import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

import pyarrow
from adbc_driver_manager import AdbcConnection, AdbcInfoCode, AdbcStatement, Error

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table
from sqlmine.engines.base import Row, open_transaction_error
from sqlmine.engines.postgres.login import CONNECTION
from sqlmine.foreign.driver import BEGIN_READ_ONLY, Driver, ForeignColumn, columns_of, rendered
from sqlmine.foreign.urls import Url

_BACKTICKS = ("bigquery", "databricks", "mariadb", "mysql", "spark")
_BACKENDS = ("postgresql", "sqlite", "snowflake", *_BACKTICKS)
_STREAMING: dict[str, dict[str, str | int]] = {
    "postgresql": {"adbc.postgresql.batch_size_hint_bytes": str(8 * 2**20)},
    "sqlite": {"adbc.sqlite.query.batch_rows": "100000"},
    # By default, each stream may read 200 batches ahead.
    "snowflake": {"adbc.rpc.result_queue_size": "4"},
    "bigquery": {"adbc.bigquery.sql.query.result_buffer_size": 4},
}
_BIGQUERY_KEYS = {"credentials_path": "auth_credentials", "location": "location"}


class Adbc(Driver):
    """It uses the driver manager's low level, since its DB-API would load pandas and Polars."""

    def __init__(self, connection: AdbcConnection, *, is_ours: bool = False) -> None:
        self._connection, self._is_ours = connection, is_ours
        self._statement: AdbcStatement | None = None
        # A statement that failed would take the caller's work with it. Only PostgreSQL's driver can tell.
        if self._option("adbc.postgresql.transaction_status") not in (None, "idle"):
            raise open_transaction_error()
        info = _reader(connection.get_info([AdbcInfoCode.VENDOR_NAME])).read_all()
        vendor = str(info["info_value"].to_pylist()).lower()
        self.backend = next((name for name in _BACKENDS if name in vendor), "")

    def _option(self, name: str) -> str | None:
        with suppress(Error):
            return str(self._connection.get_option(name))
        return None

    def begin(self) -> None:
        if statement := BEGIN_READ_ONLY.get(self.backend):
            self.execute(statement)

    def end(self) -> None:
        """Any other database's transaction on a caller's connection may hold the caller's work."""
        is_begun = self.backend in BEGIN_READ_ONLY
        if (is_begun or self._is_ours) and self._option("adbc.connection.autocommit") == "false":
            self._connection.rollback()
        elif is_begun:
            self.execute("ROLLBACK")

    def identifier(self, name: str) -> str:
        if self.backend == "bigquery":
            return "`" + re.sub(r"[\\`]", r"\\\g<0>", name) + "`"
        mark = "`" if self.backend in _BACKTICKS else '"'
        return mark + name.replace(mark, mark * 2) + mark

    def execute(self, statement: str) -> list[Row]:
        with self._running(statement) as reader:
            return list(zip(*(column.to_pylist() for column in reader.read_all().columns), strict=True))

    def batches(self, select: str) -> Generator[Any, None, None]:
        with self._running(select) as reader:
            yield from reader

    def columns(self, table: Table) -> list[ForeignColumn]:
        with self._running(rendered("no_rows", table=self.quote(table))) as reader:
            return columns_of(reader.read_all())

    @contextmanager
    def _running(self, text: str) -> Iterator[Any]:
        with AdbcStatement(self._connection) as statement:
            self._statement = statement
            statement.set_options(**_STREAMING.get(self.backend, {}))
            statement.set_sql_query(text)
            with _reader(statement.execute_query()[0]) as reader:
                yield reader

    def cancel(self) -> None:
        if self._statement:
            self._statement.cancel()


def _reader(stream: object) -> Any:
    return pyarrow.RecordBatchReader.from_stream(stream)


def _postgresql(url: Url) -> dict[str, Any]:
    defaults = CONNECTION | {"application_name": "sqlmine", "client_encoding": "utf8"}
    given = dict(parse_qsl(url.query))
    added = urlencode({name: value for name, value in defaults.items() if name not in given})
    return {"uri": replace(url, query="&".join(filter(None, [url.query, added]))).with_secrets("postgresql")}


def _sqlite(url: Url) -> dict[str, Any]:
    return {"uri": f"file:{quote(url.location)}?mode=ro"}


def _snowflake(url: Url) -> dict[str, Any]:
    return {"uri": url.with_secrets("snowflake").removeprefix("snowflake://")}


def _bigquery(url: Url) -> dict[str, Any]:
    project, _, dataset = url.location.partition("/")
    settings = {"project_id": project, "dataset_id": dataset}
    for name, value in parse_qsl(url.query):
        if name not in _BIGQUERY_KEYS:
            raise InputError(
                f"a bigquery URL takes credentials_path and location, not {name!r}. "
                "For other settings, give an open connection from Python"
            )
        settings[_BIGQUERY_KEYS[name]] = value
    if "auth_credentials" in settings:
        settings["auth_type"] = "adbc.bigquery.sql.auth_type.json_credential_file"
    return {"db_kwargs": {f"adbc.bigquery.sql.{name}": value for name, value in settings.items() if value}}


_ARGUMENTS = {"postgresql": _postgresql, "sqlite": _sqlite, "snowflake": _snowflake, "bigquery": _bigquery}


@contextmanager
def connected(url: Url) -> Iterator[Adbc]:
    package = import_module(f"adbc_driver_{url.backend}")
    with package.connect(**_ARGUMENTS[url.backend](url)) as database, AdbcConnection(database) as connection:
        if url.file:  # so that a column's type and its values come from one snapshot
            connection.set_autocommit(False)
        yield Adbc(connection, is_ours=True)
