import os
import secrets
from contextlib import ExitStack, closing, nullcontext

import duckdb
import pytest
from support import servers
from support.paths import PUBLIC_DATA, ROOT
from typer.testing import CliRunner

from sqlmine.cli import app

MARKER_OF_FIXTURE = {
    "postgres": "postgres",
    "postgres_admin": "postgres",
    "spark": "spark",
    "spark_address": "spark",
    "browser": "browser",
    "public": "data",
}
QUICK_SEEDS = 1


def parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def is_further_case(item):
    """`make test` takes the first seed of a seeded test, and any other test with the default algorithm."""
    chosen = parameters(item)
    if "seed" in chosen:
        return chosen["seed"] >= QUICK_SEEDS
    return chosen.get("algorithm") in ("apriori", "eclat", "fpgrowth")


def is_spared(item):
    """Even the long run gives Spark only one case of a seeded test, and `fpgrowth` only as `auto`."""
    chosen = parameters(item)
    return chosen.get("db") == "spark" and (
        chosen.get("seed", 1) != 1 or chosen.get("algorithm") == "fpgrowth"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks each test by what it needs. docs/testing.md says which command runs which."""
    items[:] = [item for item in items if not is_spared(item)]
    for item in items:
        engine = parameters(item).get("db")
        for fixture, marker in MARKER_OF_FIXTURE.items():
            if fixture in item.fixturenames or fixture == engine:
                item.add_marker(marker)
        if item.get_closest_marker("spark"):
            if not item.get_closest_marker("xdist_group"):
                item.add_marker(pytest.mark.xdist_group("spark"))  # one worker, and so one server
        elif not item.get_closest_marker("postgres"):
            item.add_marker("duckdb")
        if is_further_case(item):
            item.add_marker("slow")
        # A run takes seconds on Spark. The cases that are chosen for it still run every template there.
        if engine == "spark" and not item.get_closest_marker("every_engine"):
            item.add_marker("long")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SQLMINE_DB", raising=False)


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture
def public():
    """The folder of public data sets, which the repository does not hold."""
    if not PUBLIC_DATA.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no public data in {PUBLIC_DATA}")
    return PUBLIC_DATA


@pytest.fixture
def fixtures():
    return ROOT / "fixtures"


@pytest.fixture(params=["auto", "apriori", "eclat", "fpgrowth"])
def algorithm(request):
    return request.param


@pytest.fixture
def cli():
    return lambda *words, **options: CliRunner().invoke(app, [str(word) for word in words], **options)


def server(variable, start):
    """A new server, unless the variable names one that is running."""
    return nullcontext(os.environ[variable]) if variable in os.environ else start()


@pytest.fixture(scope="session")
def postgres_admin():
    import psycopg

    with (
        server("SQLMINE_TEST_POSTGRES", servers.postgres_server) as address,
        psycopg.connect(address, autocommit=True) as admin,
    ):
        yield admin


@pytest.fixture
def postgres_address(postgres_admin):
    """For a new role that may do nothing but create tables in the schema of its name."""
    role = f"role_{secrets.token_hex(4)}"
    postgres_admin.execute(
        f"CREATE ROLE {role} LOGIN PASSWORD '{servers.PASSWORD}'; "
        f"CREATE SCHEMA {role}; GRANT USAGE, CREATE ON SCHEMA {role} TO {role}"
    )
    return f"postgresql://{role}:{servers.PASSWORD}@127.0.0.1:{postgres_admin.info.port}/postgres"


@pytest.fixture
def postgres(postgres_address):
    import psycopg

    with psycopg.connect(postgres_address, autocommit=True) as connection:
        yield connection


@pytest.fixture
def connect():
    """Opens further PostgreSQL connections, which close with the test."""
    import psycopg

    with ExitStack() as stack:
        yield lambda address, autocommit=True: stack.enter_context(
            closing(psycopg.connect(address, autocommit=autocommit))
        )


@pytest.fixture
def other_role(postgres_admin, postgres, postgres_address, connect):
    """Connects a new role that has only USAGE on the schema of `postgres`, which is its default too."""

    def connected():
        schema, role = postgres.info.user, f"role_{secrets.token_hex(4)}"
        postgres_admin.execute(
            f"CREATE ROLE {role} LOGIN PASSWORD '{servers.PASSWORD}'; "
            f"GRANT USAGE ON SCHEMA {schema} TO {role}; ALTER ROLE {role} SET search_path = {schema}"
        )
        return connect(postgres_address.replace(schema, role))

    return connected


@pytest.fixture(scope="session")
def spark_address():
    with server("SQLMINE_TEST_SPARK", servers.spark_connect_server) as address:
        yield address


@pytest.fixture
def spark(spark_address):
    from pyspark.sql.connect.session import SparkSession

    session, schema = SparkSession(spark_address), f"schema_{secrets.token_hex(4)}"
    session.sql(f"CREATE SCHEMA {schema}")
    session.sql(f"USE {schema}")
    yield session
    session.stop()


@pytest.fixture(params=["con", "postgres", "spark"])
def db(request):
    """An open connection to each engine in turn, with an empty schema."""
    return request.getfixturevalue(request.param)
