"""Real processes that are killed, stopped, crowded or out of disk leave the old result or the new."""

import os
import random
import re
import resource
import shutil
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import duckdb
import pytest
from support.helpers import counts, object_names, query, write
from support.processes import ended, holder, started, wait_for_statement, wait_until

import sqlmine
from sqlmine import EngineError, InputError, TimeLimitError
from sqlmine.association.check.options import CheckCall
from sqlmine.association.options import RulesCall
from sqlmine.engines.duckdb.engine import DuckDB
from sqlmine.pipeline import open_pipeline, open_without_publishing
from sqlmine.sources.choose import choose_source
from sqlmine.sources.options import SourceOptions

DB = "sqlmine.duckdb"
KILLS = int(os.environ.get("SQLMINE_TEST_KILLS", 12))
SETTINGS = "SELECT name, value FROM duckdb_settings() ORDER BY name"
HUGE = "SELECT range // 3000 AS basket, hash(range) % 9000 AS item FROM range(3000000)"
ENDLESS = ["--into", "x", "--min-count", 150, "--algorithm", "fpgrowth", "--show-sql", "steps.sql"]


def shop(size):
    """A file of two baskets of `size` items, which no other size shares."""
    lines = [f"{basket},{size}-{item}\n" for basket in (1, 2) for item in range(size)]
    return write(f"shop{size}.csv", "basket,item\n" + "".join(lines))


def state(db=DB):
    """The sizes of the shops behind the result and the one before. Every table must agree on them."""
    with duckdb.connect(db, read_only=True) as con:
        shown = sqlmine.show("x", db=con)
        size = len(shown.summary["levels"])
        expected = {*shown.tables.values(), "sqlmine_runs"}
        sizes = {"": size}
        if "previous_run_id" in shown.summary:
            [(source,)] = query(
                con, f"SELECT source FROM sqlmine_runs WHERE run_id = '{shown.summary['previous_run_id']}'"
            )
            sizes["_before"] = int(source.removeprefix("shop").removesuffix(".csv"))
        for ending, n in sizes.items():
            for table, column, count in (
                ("x_rules", "antecedent", 3**n - 2 ** (n + 1) + 1),
                ("x_itemsets", "items", 2**n - 1),
            ):
                held = f"SELECT count(*), bool_and({column}[1] LIKE '{n}-%') FROM {table}{ending}"
                assert query(con, held) == [(count, True)]
                expected.add(table + ending)
        assert query(con, f"SELECT count(*) FROM x_l{size}") == [(1,)]
        assert {name for name in object_names(con) if not name.startswith("shop")} == expected
        return tuple(sizes.values())


def outcomes():
    return [run["outcome"] for run in reversed(sqlmine.runs(db=DB).summary["runs"])]


def has_begun_publishing(trace):
    return bool(re.search(r'(?m)^(DROP|ALTER) \w+ [^;]*"x_\w+"', trace.read_text()))


@pytest.mark.slow
def test_kill_9_at_any_moment():
    """Half of the kills come while it publishes. SQLMINE_TEST_KILLS asks for more, and -s shows the tally."""
    rng, tally = random.Random(0), Counter()
    with duckdb.connect(DB) as con:
        con.execute(f"CREATE TABLE shop9 AS FROM '{shop(9)}'")
    sqlmine.rules(shop(4), db=DB, into="x")
    for _ in range(10 * KILLS):
        if sum(tally.values()) >= KILLS:
            break
        old = state()
        source = rng.choice([shop(8), "shop9"])
        is_aimed = sum(tally.values()) % 2
        trace = write("steps.sql", "")
        with started("rules", source, "--into", "x", "--json", "--show-sql", trace) as process:
            if is_aimed:
                wait_until(lambda trace=trace: has_begun_publishing(trace), every=0.001)
            time.sleep(rng.uniform(0, 0.05 if is_aimed else 0.8))
        new = state()
        assert new in (old, (8 if source != "shop9" else 9, old[0]))
        if process.returncode == -signal.SIGKILL:
            moment = "while publishing" if has_begun_publishing(trace) else "earlier"
            tally[moment, "old" if new == old else "new"] += 1
        size = rng.choice([3, 4, 5])
        sqlmine.rules(shop(size), db=DB, into="x", wait=0)
        assert state() == (size, new[0])
    print(dict(tally))
    # The old result is left by a kill after the first table was replaced, and before the commit.
    assert tally["while publishing", "old"]
    assert sum(tally.values()) == KILLS


@pytest.mark.slow
def test_kill_9_while_the_file_is_being_made():
    for attempt in range(4):
        with started("rules", shop(3), "--into", "x", "--db", f"new{attempt}.duckdb"):
            wait_until(
                lambda attempt=attempt: [*Path().glob(".sqlmine_*"), *Path().glob(f"new{attempt}.duckdb")],
                every=0,
            )
        sqlmine.rules(shop(4), db=f"new{attempt}.duckdb", into="x")
        assert state(f"new{attempt}.duckdb") == (4,)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["shop11.csv", "shop11"])
@pytest.mark.parametrize("kilobytes", [1, 600, 3000])
def test_a_full_disk(source, kilobytes):
    """Past the limit on a file's size, a write fails as it does on a full disk."""
    with duckdb.connect(DB) as con:
        con.execute(f"CREATE TABLE shop11 AS FROM '{shop(11)}'")
    sqlmine.rules(shop(3), db=DB, into="x")

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes * 1024,) * 2)

    with started("rules", source, "--into", "x", prepare=fill) as process:
        status, message = ended(process)
    assert (status, state()) in [(1, (3,)), (0, (11, 3))]
    assert status or kilobytes > 1
    assert not status or "File too large" in message
    sqlmine.rules(shop(4), db=DB, into="x")
    assert state()[0] == 4


def test_a_trace_that_cannot_be_written_stops_the_run():
    if not Path("/dev/full").exists():
        pytest.skip("no device that is always full")
    sqlmine.rules(shop(3), db=DB, into="x")
    with pytest.raises(InputError, match="cannot write /dev/full: No space left"):
        sqlmine.rules(shop(4), db=DB, into="x", show_sql="/dev/full")
    assert state() == (3,)


@pytest.mark.slow
def test_runs_at_once_into_one_name_and_a_new_file():
    with ExitStack() as stack:
        processes = [stack.enter_context(started("rules", shop(n), "--into", "x")) for n in (5, 6, 7, 8)]
        assert [ended(process)[0] for process in processes] == [0] * 4
    assert len(set(state())) == 2
    assert outcomes() == ["done"] * 4


def test_threads_into_one_file():
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda file: sqlmine.rules(file, db=DB, into="x"), [shop(n) for n in (2, 3, 4)] * 2))
    assert (len(state()), outcomes()) == (2, ["done"] * 6)


@pytest.mark.parametrize(
    "command", [["rules", "shop3.csv"], ["rules", "x_l2"], ["runs"], ["diff", "x"], ["drop", "x"]]
)
def test_a_held_file_names_its_holder(cli, command):
    sqlmine.rules(shop(3), db=DB, into="x")
    with holder(DB) as other:
        refused = cli(*command, "--wait", 0.1)
    assert refused.exit_code == 1
    assert f"(PID {other.pid})" in refused.stderr.splitlines()[-1]
    assert state() == (3,)


@pytest.mark.parametrize(
    ("command", "held"),
    [
        (["show", "x"], DB),
        (["rules", "shop4", "--source-db", "source.duckdb", "--into", "x"], "source.duckdb"),
    ],
)
def test_a_held_file_is_waited_for(command, held):
    sqlmine.rules(shop(3), db=DB, into="x")
    with duckdb.connect("source.duckdb") as con:
        con.execute(f"CREATE TABLE shop4 AS FROM '{shop(4)}'")
    with holder(held) as other, started(*command) as process:
        assert f"{held} is held by" in process.stderr.readline()
        other.kill()
        assert ended(process)[0] == 0


@pytest.mark.parametrize("is_reader", [False, True])
def test_a_run_mines_while_the_result_file_is_held(is_reader):
    sqlmine.rules(shop(3), db=DB, into="x")
    with holder(DB, is_reader) as other, started("rules", shop(4), "--into", "x") as process:
        heard = iter(process.stderr.readline, "")
        assert any("Rules: 50" in line for line in heard)
        assert any("is held by" in line for line in heard)
        other.kill()
        assert ended(process)[0] == 0
    assert state() == (4, 3)


@pytest.mark.parametrize(
    ("source", "stop", "status", "message"),
    [
        (["huge.parquet"], signal.SIGTERM, 130, "Interrupted."),
        (["huge", "--source-db", "source.duckdb"], signal.SIGINT, 130, "Interrupted."),
        (["huge.parquet", "--timeout", 4], None, 1, "Error: stopped at --timeout 4 s, and published nothing"),
    ],
)
@pytest.mark.slow
def test_others_use_the_file_during_a_run_which_can_be_stopped(source, stop, status, message):
    sqlmine.rules(shop(3), db=DB, into="x")
    with duckdb.connect("source.duckdb") as con:
        con.execute(f"CREATE TABLE huge AS {HUGE}; COPY huge TO 'huge.parquet'")
    with started("rules", *source, *ENDLESS) as process:
        if stop:
            wait_for_statement(process, "hash_bucket_counts")
            duckdb.connect(DB).close()
            for _ in range(2 if stop == signal.SIGTERM else 1):  # as the `timeout` program does
                process.send_signal(stop)
        assert ended(process) == (status, message)
    assert (state(), outcomes()) == ((3,), ["done", "interrupted" if stop else "failed"])
    assert [path.name for path in Path().glob(f"{DB}*")] == [DB]


@pytest.mark.slow
def test_a_timeout_at_any_moment_leaves_a_connection_as_it_was(con):
    old = sqlmine.rules([["a", "b"]] * 2, db=con, into="x")
    before, stops = query(con, SETTINGS), 0
    while True:
        try:
            sqlmine.rules([list("pqrs")] * 2, db=con, into="x", threads=1, timeout=0.0001 * 1.5**stops)
            break
        except TimeLimitError:
            stops += 1
        assert (query(con, SETTINGS), counts(old)) == (before, {"a": 2, "b": 2, "a b": 2})
        assert object_names(con) == {*old.tables.values(), "sqlmine_runs"}
    assert stops


def test_a_timeout_ends_a_wait():
    sqlmine.rules(shop(3), db=DB, into="x")
    with holder(DB), pytest.raises(TimeLimitError):
        sqlmine.rules(shop(4), db=DB, into="x", wait=1000, timeout=0.3)


def test_ctrl_c_during_the_commit_waits_for_it(monkeypatch):
    execute = DuckDB._execute

    def interrupted(engine, statement, *rest):
        if statement == "COMMIT" and query(
            engine._connection, "FROM duckdb_tables() WHERE table_name = 'x_rules'"
        ):
            signal.raise_signal(signal.SIGINT)
        return execute(engine, statement, *rest)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(DuckDB, "_execute", interrupted)
        sqlmine.rules(shop(3), db=DB, into="x")
    signal.signal(signal.SIGINT, handler)
    assert (state(), outcomes()) == ((3,), ["done"])


@pytest.mark.parametrize(
    "options", [{"wait": -1}, {"timeout": 0}, {"timeout": "soon"}, {"wait": float("nan")}]
)
def test_bad_seconds(options):
    with pytest.raises(InputError, match="takes a number of seconds"):
        sqlmine.rules([["a"]], **options)


@pytest.mark.parametrize("name", ["memory.duckdb", "main.duckdb", "my shop.v2.db"])
def test_a_file_source_goes_into_any_schema_of_any_file(name):
    with duckdb.connect(name) as con:
        con.execute("CREATE SCHEMA Mart; CREATE TABLE wanted AS SELECT '3-1' AS item")
    assert len(sqlmine.rules(shop(3), db=name, into="mart.x").top(99)) == 12
    assert counts(sqlmine.itemsets(shop(3), db=name, where="item IN (SELECT item FROM wanted)")) == {"3-1": 2}
    with pytest.raises(InputError, match="no schema 'marts'"):
        sqlmine.rules(shop(3), db=name, into="marts.x")


def test_a_further_source_may_be_a_table_of_the_result_file():
    with duckdb.connect(DB) as con:
        con.execute("CREATE TABLE names AS SELECT 1 AS code")
    call = RulesCall("unused", db=DB)
    with open_pipeline(call, choose_source(shop(3), SourceOptions())) as pipeline:
        assert pipeline.open(choose_source("names", SourceOptions())).column_names == ["code"]


def test_a_command_that_stores_nothing_leaves_the_file_alone():
    call = CheckCall("unused", "a => b", db=DB)
    with open_without_publishing(call, choose_source(shop(3), SourceOptions())) as (_, source):
        assert (source.column_names, Path(DB).exists()) == (["basket", "item"], False)
    with duckdb.connect(DB) as con:
        con.execute("CREATE TABLE t AS SELECT 1 AS n")
    with (
        holder(DB, read_only=True),
        open_without_publishing(call, choose_source("t", SourceOptions())) as (run, source),
    ):
        assert run.fetch("core/union_all", tables=[source.select_all(run, []).table]) == [(1,)]


def test_a_file_that_is_no_database_is_not_waited_for():
    shutil.copy(shop(3), "notes")
    with pytest.raises(EngineError, match="not a valid DuckDB database"):
        sqlmine.rules(shop(3), db="notes", wait=1000)


@pytest.mark.slow
def test_100_reruns_do_not_grow_the_file():
    sizes = []
    for _ in range(100):
        sqlmine.rules(shop(8), db=DB, into="x")
        sizes.append(sum(path.stat().st_size for path in Path().glob(f"{DB}*")))
    print(min(sizes[2:]), max(sizes[:20]), max(sizes[20:]))
    assert max(sizes[20:]) <= max(sizes[:20]) + 2 * 2**18  # blocks, for the history
    assert state() == (8, 8)
