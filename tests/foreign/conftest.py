"""Each kind of other database, with an empty schema, and a way to run its own SQL."""

import secrets
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pytest
from support import servers


@dataclass
class Foreign:
    url: str
    engine: Any

    @property
    def name(self):
        return self.engine.name

    def __call__(self, *statements):
        """The rows of the last."""
        with self.engine.begin() as connection:
            for statement in statements:
                done = connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
            return list(map(tuple, done)) if done.returns_rows else []

    def quoted(self, name):
        mark = "`" if self.name == "mysql" else '"'
        return mark + name.replace(mark, mark * 2) + mark

    def fill(self, table, rows):
        import sqlalchemy

        reflected = sqlalchemy.Table(table, sqlalchemy.MetaData(), autoload_with=self.engine)
        with self.engine.begin() as connection:
            connection.execute(
                reflected.insert(), [dict(zip(reflected.c.keys(), r, strict=True)) for r in rows]
            )

    def tables(self):
        import sqlalchemy

        inspector = sqlalchemy.inspect(self.engine)
        return set(inspector.get_table_names(inspector.default_schema_name))  # not all on the search path


@contextmanager
def opened(url):
    import sqlalchemy

    own = url.replace("postgresql:", "postgresql+psycopg:").replace("mysql:", "mysql+pymysql:")
    engine = sqlalchemy.create_engine(own)
    yield Foreign(url, engine)
    engine.dispose()


@pytest.fixture(scope="session")
def mariadb_admin():
    with servers.mariadb_server() as url, opened(url) as admin:
        yield admin


@pytest.fixture
def mariadb(mariadb_admin):
    name = f"shop_{secrets.token_hex(4)}"
    mariadb_admin(f"CREATE DATABASE {name}")
    with opened(f"{mariadb_admin.url}/{name}") as foreign:
        yield foreign


@pytest.fixture
def postgresql(postgres_address):
    with opened(postgres_address) as foreign:
        yield foreign


@pytest.fixture
def sqlite(tmp_path):
    with opened(f"sqlite:///{tmp_path}/our shop.db") as foreign:
        yield foreign


@pytest.fixture(params=[pytest.param("postgresql", marks=pytest.mark.postgres), "mariadb", "sqlite"])
def foreign(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=[pytest.param("postgresql", marks=pytest.mark.postgres), "mariadb"])
def server(request):
    return request.getfixturevalue(request.param)
