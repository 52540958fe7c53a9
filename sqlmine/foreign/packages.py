"""What to install for a driver that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmine.core.errors import InputError, missing_extra
from sqlmine.foreign.urls import Url

# The extras of pyproject.toml, by backend. Each has what reading and exporting need.
_EXTRAS = {name: name for name in ("sqlite", "mysql", "snowflake", "bigquery", "databricks", "mssql")}
_EXTRAS |= {"postgresql": "postgres", "mariadb": "mysql"}
_OWN_MODULES = ("sqlalchemy", "pyarrow", "pymysql", "pyodbc", "adbc_driver")


def missing_package(url: Url, module: str | None) -> InputError:
    """Without a `module`, what is missing is a dialect of SQLAlchemy."""
    extra = _EXTRAS.get(url.backend)
    if module and not module.startswith(_OWN_MODULES):
        return InputError(f"{url} needs the Python module {module}: install the package that has it")
    if module or (extra and "+" not in url.scheme):
        return missing_extra(str(url), extra or "sqlalchemy", f"no module {module or 'for its dialect'}")
    return InputError(
        f"SQLAlchemy has no dialect {url.scheme!r}: check the URL, or install the package of that dialect"
    )


@contextmanager
def importing_for(url: Url | None) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if url:
            raise missing_package(url, error.name) from None
        raise missing_extra("--source-db", "sqlalchemy", error) from None
