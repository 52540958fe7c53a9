"""Reaching Spark, and refusing what it cannot do before any mining."""

import json
import subprocess
import sys

import pytest
from support.helpers import object_names
from support.servers import spark_environment

import sqlmine
from sqlmine import EngineError, InputError
from sqlmine.engines.base import Engine

ON_A_CLUSTER = """
import json, sqlmine
from pyspark.sql import SparkSession

builder = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.ui.enabled", "false")
spark = builder.config("spark.sql.shuffle.partitions", 4).getOrCreate()
spark.sql("SELECT id DIV 3 AS basket, id % 70 AS item FROM range(0, 2100, 1, 4)").createTempView("t")
result = sqlmine.rules("t", db=spark, min_count=10)
executors = spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() - 1
print(json.dumps([executors, result.summary["levels"], len(result.to_pandas())]))
spark.stop()
"""


@pytest.mark.spark
@pytest.mark.long
def test_a_classic_session_with_two_executors():
    printed = subprocess.run(
        [sys.executable, "-c", ON_A_CLUSTER], env=spark_environment(), capture_output=True, text=True
    )
    assert printed.returncode == 0, printed.stderr[-3000:]
    assert json.loads(printed.stdout.splitlines()[-1])[:2] == [2, [70, 140, 70]]


def test_the_command_line_over_connect(cli, spark, spark_address, fixtures):
    into = f"{spark.catalog.currentDatabase()}.shop"
    options = ["--basket", "receipt", "--item", "product", "--max-size", "2", "--db", spark_address]
    run = cli("itemsets", fixtures / "corner_shop.csv", "--into", into, *options)
    assert "from 120 baskets" in run.stdout
    assert cli("show", into, "--db", spark_address).stdout == run.stdout


@pytest.mark.parametrize(
    ("options", "message"), [({"into": "a b"}, "only letters"), ({"memory_limit": "1GB"}, "does not apply")]
)
def test_what_spark_cannot_do(spark, options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.itemsets([["a"]], db=spark, **options)


def test_spark_3_is_refused(spark, monkeypatch):
    monkeypatch.setattr(type(spark), "version", "3.5.6")
    with pytest.raises(InputError, match=r"needs Spark 4\.0 or later"):
        sqlmine.itemsets([["a"]], db=spark)


def test_a_client_too_new_to_upload_is_refused(spark, monkeypatch):
    monkeypatch.setattr(type(spark), "createDataFrame", lambda self, *rest: self.conf.get("spark.sql.newer"))
    with pytest.raises(InputError, match="too new to send rows"):
        sqlmine.itemsets([["a"]], db=spark)


def test_a_catalog_that_cannot_alter_views_is_refused_before_the_mining(spark, monkeypatch):
    execute = Engine.execute

    def refusing(engine, statement, *rest, **options):
        if statement.startswith("ALTER VIEW"):
            raise EngineError("ALTER VIEW <viewName> AS is not supported. Use CREATE OR REPLACE VIEW instead")
        return execute(engine, statement, *rest, **options)

    monkeypatch.setattr(Engine, "execute", refusing)
    with pytest.raises(InputError, match="cannot create and alter views"):
        sqlmine.itemsets([["a"]], db=spark)
    assert object_names(spark) == set()
