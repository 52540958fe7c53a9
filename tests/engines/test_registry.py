"""A fourth engine needs one entry in the registry. docs/adding-an-engine.md follows this one."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

import duckdb
import pytest
from support.helpers import rows

import sqlmine
from sqlmine import InputError
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import Capability
from sqlmine.engines.duckdb.engine import DuckDB
from sqlmine.engines.registry import ENGINES, EngineSpec

TOY = EngineSpec(
    name="toy",
    module="toy_engine",
    address_pattern=r"toy://(?P<user>\w*)(?::\w*)?@(?P<location>\w+)",
    address_example="toy://USER:PASSWORD@NAME",
    connection_classes=("ToyConnection",),
    connection_noun="a ToyConnection",
)
ADDRESS = "toy://me:secret@shop"


@dataclass
class ToyConnection:
    name: str


class Toy(DuckDB):
    """It speaks DuckDB's SQL, but is treated as a server that has only what every engine must have."""

    capabilities = Capability.NONE

    def upload(self, local, rows, table):
        arrow = local.arrow(Sql(f"SELECT * FROM {local.dialect.quote(rows)}"))
        with self.registered(arrow, Table("uploaded")):
            return self.create_scratch(table, Sql("SELECT * FROM uploaded"))


@contextmanager
def opened(db, trace, clock, read_only):
    name = db.name if isinstance(db, ToyConnection) else db.secret.rpartition("@")[2]
    with duckdb.connect(f"{name}.toy") as connection:
        yield Toy(connection, trace, clock)


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(sys.modules, TOY.module, SimpleNamespace(opened=opened))
    monkeypatch.setitem(ENGINES, TOY.name, TOY)


@pytest.mark.parametrize("db", [ADDRESS, ToyConnection("shop")], ids=["address", "connection"])
def test_a_fourth_engine_mines_and_exports(toy, db, fixtures, tmp_path):
    source = fixtures / "corner_shop.csv"
    options = {"basket": "receipt", "item": "product", "min_support": "5%", "into": "shop"}
    here, there = (sqlmine.rules(source, db=each, **options) for each in (None, db))
    assert rows(there) == rows(here) != []
    for limit in (None, 3):
        expected, exported = (
            sqlmine.export(each, "out.csv", limit=limit).read_text() for each in (here, there)
        )
        assert exported == expected
    [run] = sqlmine.runs(db=db).summary["runs"]
    assert (run["outcome"], "secret" in str(run)) == ("done", False)
    assert "shop_rules" in sqlmine.drop("shop", db=db).summary["dropped"]
    assert (tmp_path / "shop.toy").exists()


def test_a_fourth_engine_grows_a_tree(toy, fixtures):
    options = {"target": "product", "attributes": "price", "max_depth": 2}
    here, there = (sqlmine.tree(fixtures / "corner_shop.csv", db=each, **options) for each in (None, ADDRESS))
    assert rows(there, "tree_rules") == rows(here, "tree_rules") != []


@pytest.mark.parametrize(
    ("db", "message"),
    [("other://host", "sc://HOST:PORT or toy://USER"), (42, "a SparkSession or a ToyConnection; not a int")],
)
def test_a_refusal_names_every_engine(toy, db, message):
    with pytest.raises(InputError, match=message):
        sqlmine.show("x", db=db)


def test_a_servers_driver_is_not_imported_until_it_is_needed():
    script = (
        "import sqlmine, sys; sqlmine.itemsets([['a']]); print({'psycopg', 'pyspark'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
