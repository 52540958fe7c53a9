"""Each step is planned for the rows that it reads. A PySpark DataFrame is a source."""

import re
from pathlib import Path

from support.helpers import counts, object_names, query

import sqlmine
from sqlmine import steps

LINES = "SELECT id % 50 AS basket, CAST(id % 7 AS INT) AS item, 'wide' AS other FROM range(170)"
LONG = {"basket": "basket", "item": "item", "min_count": 5, "max_size": 2}


def expected():
    return counts(
        sqlmine.itemsets([[n % 7 for n in range(b, 170, 50)] for b in range(50)], min_count=5, max_size=2)
    )


def test_small_steps_stay_in_memory_and_the_others_are_tables(spark, monkeypatch):
    monkeypatch.setattr("sqlmine.engines.spark.sizing.ONE_TASK_ROWS", 175)
    monkeypatch.setattr("sqlmine.engines.spark.steps.ONE_TASK_ROWS", 20)
    monkeypatch.setattr("sqlmine.association.itemsets.fpgrowth.MASK_BITS", 2)
    monkeypatch.setattr(steps, "_HEAVY_FROM", 100)
    query(spark, f"CREATE TABLE t AS {LINES}")
    spark.conf.set("spark.sql.shuffle.partitions", 7)
    before = spark.conf.getAll
    assert counts(sqlmine.itemsets("t", db=spark, show_sql="steps.sql", **LONG)) == expected()
    trace = Path("steps.sql").read_text()
    assert re.search(r"A local checkpoint, named `\w+_items`", trace)
    assert re.search(r"CREATE TABLE \S+_pair_counts` USING parquet", trace)
    assert spark.conf.getAll == before
    assert [name for name in object_names(spark) if "_step_" in name] == []


def test_a_frame_is_mined_in_its_own_session(spark):
    frame = spark.sql(LINES).cache()
    result = sqlmine.itemsets(frame, where="other RLIKE 'w'", **LONG)
    assert (result.db, counts(result)) == (spark, expected())
    assert "data_itemsets" in object_names(spark)
    assert [name for name in object_names(spark) if "_frame_" in name] == []
    assert frame.storageLevel.useMemory


def test_a_frame_is_fetched_for_another_database(spark, con):
    result = sqlmine.itemsets(spark.sql(LINES), db=con, where="other RLIKE 'w'", **LONG)
    assert counts(result) == expected()
    assert query(con, "SELECT DISTINCT typeof(items) FROM data_itemsets") == [("INTEGER[]",)]
    assert object_names(spark) == set()
