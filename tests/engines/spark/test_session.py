"""Stopping a run stops its job on the Spark server."""

import signal
import threading
import time

import pytest
from support.helpers import object_names, query, write
from support.processes import ended, started, wait_for_statement, wait_until

import sqlmine
from sqlmine import TimeLimitError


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
