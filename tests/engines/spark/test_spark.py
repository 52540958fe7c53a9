import json
import signal
import subprocess
import sys
import threading
import time

import pytest
from support.helpers import counts, object_names, query, write
from support.processes import ended, started, wait_for_statement, wait_until
from support.servers import spark_environment

import sqlmine
from sqlmine import EngineError, InputError, TimeLimitError
from sqlmine.engines.base import Engine
from sqlmine.steps import Run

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
