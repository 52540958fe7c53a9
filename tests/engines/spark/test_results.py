"""Publishing and recording on Spark, which has no transactions or locks."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from support.helpers import counts, object_names, query

import sqlmine
from sqlmine import EngineError, InputError
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines import open_engine
from sqlmine.engines.base import Engine, Replacement, StoredObject
from sqlmine.steps import Run
from sqlmine.store import history
from sqlmine.store.destination import Destination


def test_a_result_through_a_failed_write_a_rerun_and_a_kill(spark, monkeypatch):
    """One story, since each run takes Spark many seconds."""

    def mine(baskets, **options):
        return sqlmine.itemsets(baskets, db=spark, into="x", max_size=1, **options)

    def lasting():
        return {name for _, name, is_temporary in query(spark, "SHOW TABLES") if not is_temporary}

    def failing(engine, statement, *rest, **options):
        if statement.startswith("INSERT") and "_data_" in statement:
            raise EngineError("disk full")
        return execute(engine, statement, *rest, **options)

    old = mine([["a"]] * 2)
    query(spark, "CREATE VIEW mine AS SELECT item_1 FROM x_l1")
    before, execute = lasting(), Engine.execute

    # A failed write keeps the old result.
    with monkeypatch.context() as patch, pytest.raises(EngineError, match="disk full"):
        patch.setattr(Engine, "execute", failing)
        patch.setattr(Run, "release_all", lambda run: None)  # as if it had been killed
        patch.setattr("sqlmine.engines.spark.sizing.ONE_TASK_ROWS", 0)  # so that its steps are tables
        mine([["b"]] * 2)
    assert counts(old) == {"a": 2}
    assert any("_step_" in name for name in lasting())

    # The next run clears up, and an analyst's view sees it. It is killed before it is recorded.
    with monkeypatch.context() as patch:
        patch.setattr(history, "record", lambda *given, **options: None)
        mine([["c"]] * 3, threads=1)
    assert len(lasting()) == len(before)
    assert query(spark, "SELECT * FROM mine") == [("c",)]
    assert all(
        comment for name in ("x_itemsets", "x_l1") for _, _, comment in query(spark, f"DESCRIBE {name}")
    )
    settings = [spark.conf.get(f"spark.sql.{name}") for name in ("variable.substitute", "shuffle.partitions")]
    assert settings == ["true", "2"]

    # Its rows are not shown under the old summary, but can be dropped.
    with pytest.raises(InputError, match="no result 'x'"):
        sqlmine.show("x", db=spark)
    sqlmine.drop("x", db=spark)
    assert lasting() == {"mine", "sqlmine_runs"}


class Killed(BaseException):
    pass


def test_views_of_format_1_are_replaced_and_never_show_two_runs(spark, monkeypatch):
    schema, names = ("spark_catalog", spark.catalog.currentDatabase()), ("x_a", "x_b")
    for number, name in enumerate(names):
        table = f"sqlmine_{hashlib.sha256(b'tree x').hexdigest()[:10]}_data_0a0a0a0a_{number}"
        query(spark, f"CREATE TABLE {table} USING parquet AS SELECT 1 AS run")
        query(spark, f"CREATE VIEW {name} COMMENT 'ours' AS SELECT * FROM `{schema[1]}`.`{table}`")
    stored = [StoredObject(Table(name, schema), False, "ours") for name in names]
    parts = [Replacement(each, Sql("SELECT 'new' AS run, 2 AS more"), {"run": "Which."}) for each in stored]
    execute, seen = Engine.execute, []

    def watched(engine, statement, *rest, **options):
        found = execute(engine, statement, *rest, **options)
        if statement.startswith("ALTER VIEW") and "probe" not in statement:
            # What a reader would find, had the run been killed here.
            seen.extend(query(spark, "SELECT * FROM x_a, x_b"))
            if len(seen) == 2:
                raise Killed
        return found

    def publish(run_id):
        with (
            open_engine(spark) as engine,
            engine.working_in(schema, run_id, "tree x"),
            engine.clock.publishing(),
        ):
            engine.replace(engine.objects(schema, "x_"), parts)

    monkeypatch.setattr(Engine, "execute", watched)
    with pytest.raises(Killed):
        publish("1b1b1b1b")
    publish("2c2c2c2c")
    assert set(seen) == {(1, 1), ("new", 2, "new", 2)}
    assert query(spark, "DESCRIBE x_a")[0] == ("run", "string", "Which.")
    assert len(object_names(spark)) == 5


def record(session, schema, name):
    destination = Destination("tree", Table(name), ("spark_catalog", schema))
    entry = history.Entry(name, "tree", "t", destination, {}, datetime(2020, 1, 2, tzinfo=UTC))
    with open_engine(session) as engine:
        history.record(engine, entry, "failed")


def test_runs_at_once_are_all_recorded(spark, spark_address):
    schema, names = spark.catalog.currentDatabase(), list("abcdef")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda name: record(type(spark)(spark_address), schema, name), names))
    assert query(spark, "SELECT name FROM sqlmine_runs ORDER BY name") == [(name,) for name in names]


def test_the_sessions_settings_do_not_count_and_come_back(spark):
    theirs = {"session.timeZone": "Asia/Tokyo", "ansi.enabled": "false", "caseSensitive": "true"}
    for name, value in theirs.items():
        spark.conf.set(f"spark.sql.{name}", value)
    before = spark.conf.getAll
    record(spark, spark.catalog.currentDatabase(), "x")
    assert query(spark, "SELECT unix_seconds(started_at) FROM sqlmine_runs") == [(1_577_923_200,)]
    assert sqlmine.runs(db=spark).summary["runs"][0]["started_at"] == "2020-01-02T00:00:00Z"
    with open_engine(spark) as engine:
        assert engine.execute("SELECT N FROM (SELECT 1 AS n)") == [(1,)]
        with pytest.raises(EngineError, match="OVERFLOW"):
            engine.execute("SELECT 2147483647 + 1")
    assert spark.conf.getAll == before


def test_a_history_that_the_catalog_forgot_is_begun_anew(spark):
    schema = spark.catalog.currentDatabase()
    query(spark, "CREATE TABLE forgotten USING parquet LOCATION 'sqlmine_runs' AS SELECT 1 AS n")
    record(spark, schema, "x")
    assert query(spark, "SELECT name, n FROM sqlmine_runs, forgotten") == [("x", 1)]
