import hashlib
import json
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from support.helpers import counts, object_names, query, write
from support.processes import ended, started, wait_for_statement, wait_until
from support.servers import spark_environment

import sqlmine
from sqlmine import EngineError, InputError, TimeLimitError
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines import open_engine
from sqlmine.engines.base import Engine, Replacement, StoredObject
from sqlmine.steps import Run
from sqlmine.store import history
from sqlmine.store.destination import Destination

pytestmark = pytest.mark.slow

ON_A_CLUSTER = """
import json, sqlmine
from pyspark.sql import SparkSession

builder = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.ui.enabled", "false")
spark = builder.config("spark.sql.shuffle.partitions", 4).getOrCreate()
spark.sql("SELECT id DIV 3 AS basket, id % 70 AS item FROM range(0, 2100, 1, 4)").createTempView("t")
result = sqlmine.rules("t", db=spark, min_count=10)
executors = spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() - 1
print(json.dumps([executors, result.summary["levels"], len(result.to_pandas())]))
"""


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


def test_an_analysts_view_sees_a_rerun_and_columns_keep_their_comments(spark):
    sqlmine.itemsets([["a"]] * 2, db=spark, into="x")
    query(spark, "CREATE VIEW mine AS SELECT item_1 FROM x_l1")
    sqlmine.itemsets([["b"]] * 2, db=spark, into="x", threads=1)
    assert query(spark, "SELECT * FROM mine") == [("b",)]
    assert all(
        comment for name in ("x_itemsets", "x_l1") for _, _, comment in query(spark, f"DESCRIBE {name}")
    )
    settings = [spark.conf.get(f"spark.sql.{name}") for name in ("variable.substitute", "shuffle.partitions")]
    assert settings == ["true", "2"]


def test_a_failed_write_keeps_the_old_result_and_the_next_run_clears_up(spark, monkeypatch):
    old = sqlmine.itemsets([["a"]] * 2, db=spark, into="x")
    before, execute = object_names(spark), Engine.execute

    def failing(engine, statement, *rest, **options):
        if statement.startswith("INSERT") and "_data_" in statement:
            raise EngineError("disk full")
        return execute(engine, statement, *rest, **options)

    with monkeypatch.context() as patch, pytest.raises(EngineError):
        patch.setattr(Engine, "execute", failing)
        patch.setattr(Run, "release_all", lambda run: None)  # as if it had been killed
        sqlmine.itemsets([["b"]] * 2, db=spark, into="x")
    assert counts(old) == {"a": 2}
    assert any("_step_" in name for name in object_names(spark))
    sqlmine.itemsets([["c"]] * 2, db=spark, into="x")
    assert len([name for _, name, temporary in query(spark, "SHOW TABLES") if not temporary]) == len(before)


@pytest.fixture
def endless(spark):
    """A view whose rows take a tenth of a second each, and so an hour together."""
    slow = "reflect('java.lang.Thread', 'sleep', id * 0 + 100) IS NOT NULL"
    query(spark, f"CREATE VIEW t AS SELECT id AS basket, 'a' AS item FROM range(0, 36000, 1, 1) WHERE {slow}")
    return f"{spark.catalog.currentDatabase()}.t"


def test_sigterm_stops_the_command_line(spark, spark_address, endless):
    options = ["--into", endless, "--db", spark_address, "--show-sql", "steps.sql"]
    with started("itemsets", endless, *options) as process:
        wait_for_statement(process, "USING parquet AS")
        time.sleep(3)
        process.send_signal(signal.SIGTERM)
        assert ended(process) == (130, "Interrupted.")
    assert object_names(spark) == {"t", "sqlmine_runs"}
    assert query(spark, "SELECT outcome FROM sqlmine_runs") == [("interrupted",)]


@pytest.mark.parametrize("stop", [KeyboardInterrupt, TimeLimitError])
def test_ctrl_c_and_timeout_end_the_job_on_the_server(spark, endless, stop):
    def press_ctrl_c():
        wait_until(lambda: "USING parquet AS" in trace.read_text())
        time.sleep(3)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    trace, handler = write("steps.sql", ""), signal.signal(signal.SIGINT, signal.default_int_handler)
    if stop is KeyboardInterrupt:
        threading.Thread(target=press_ctrl_c).start()
    with pytest.raises(stop):
        sqlmine.itemsets(endless, db=spark, show_sql=trace, timeout=8 if stop is TimeLimitError else None)
    signal.signal(signal.SIGINT, handler)
    assert spark.interruptAll() == []
    assert object_names(spark) == {"t", "sqlmine_runs"}


@pytest.mark.parametrize(
    ("options", "message"), [({"into": "a b"}, "only letters"), ({"memory_limit": "1GB"}, "does not apply")]
)
def test_what_spark_cannot_do(spark, options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.itemsets([["a"]], db=spark, **options)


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


def test_rows_that_were_never_recorded_are_not_shown_under_the_old_summary(spark, monkeypatch):
    sqlmine.itemsets([["a"]] * 2, db=spark, into="x", max_size=1)
    monkeypatch.setattr(history, "record", lambda *given, **options: None)  # as if it had been killed
    sqlmine.itemsets([["b"]] * 3, db=spark, into="x", max_size=1)
    with pytest.raises(InputError, match="no result 'x'"):
        sqlmine.show("x", db=spark)
    sqlmine.drop("x", db=spark)
    assert object_names(spark) == {"sqlmine_runs"}
