"""A run is all or nothing, and touches only what it made."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest
from support.helpers import counts, object_names, query, rows, write

import sqlmine
from sqlmine import EngineError, InputError
from sqlmine.engines.duckdb.engine import DuckDB

DEEP, SHALLOW = [list("abc")] * 2, [list("xy")] * 2
SETTINGS = "SELECT name, value FROM duckdb_settings() ORDER BY name"


def test_a_rerun_leaves_no_stale_part(con):
    sqlmine.rules(DEEP, db=con, into="x", algorithm="apriori", keep_candidates=True)
    result = sqlmine.itemsets(SHALLOW, db=con, into="X")
    assert object_names(con) == {"X_itemsets", "X_l1", "X_l2", "sqlmine_runs"}
    assert "x_rules" in result.summary["notes"][0]


@pytest.mark.parametrize("theirs", ["TABLE x_rules", "VIEW X_L3", "TABLE sqlmine_runs"])
def test_somebody_elses_object_is_never_replaced(con, theirs):
    con.execute(f"CREATE {theirs} AS SELECT 42")
    name = theirs.split()[1]
    with pytest.raises(InputError, match="sqlmine did not make it"):
        sqlmine.rules(DEEP, db=con, into="x")
    assert object_names(con) - {"sqlmine_runs"} <= {name}
    assert query(con, f"FROM {name}") == [(42,)]


def test_a_part_that_was_remade_or_renamed_is_the_users(con):
    sqlmine.rules(DEEP, db=con, into="x")
    con.execute("ALTER TABLE x_rules RENAME TO x_rules_kept; DROP VIEW x_l3; CREATE TABLE x_l3 AS SELECT 42")
    sqlmine.rules(SHALLOW, db=con, into="x")
    assert query(con, "SELECT (SELECT count(*) FROM x_rules_kept), (FROM x_l3)") == [(12, 42)]


def test_a_result_cannot_replace_its_source(con):
    sqlmine.rules(DEEP, db=con, into="x")
    with pytest.raises(InputError, match="its own source"):
        sqlmine.itemsets("x_rules", db=con, into="x", item="antecedent")
    assert query(con, "SELECT count(*) FROM x_rules") == [(12,)]


@pytest.mark.parametrize("failure", [EngineError("disk full"), KeyboardInterrupt()])
@pytest.mark.slow
def test_a_failure_at_any_statement_leaves_the_old_result_or_the_new(con, monkeypatch, failure):
    real, statements, fail_at = DuckDB._execute, [], None

    def execute(engine, statement, *rest):
        statements.append(statement)
        if len(statements) == fail_at:
            raise failure
        return real(engine, statement, *rest)

    monkeypatch.setattr(DuckDB, "_execute", execute)
    sqlmine.rules(SHALLOW, db=con, into="x")
    statements.clear()
    old = sqlmine.rules(SHALLOW, db=con, into="x")
    names = object_names(con)
    commit = len(statements) - statements[::-1].index("COMMIT")
    writes = [
        n for n, text in enumerate(statements[:commit], 1) if text.startswith(("CREATE", "INSERT", "COMM"))
    ]
    for number in writes[::3] + writes[-2:]:
        fail_at = number
        statements.clear()
        with pytest.raises(type(failure)):
            sqlmine.rules([list("pq")] * 2, db=con, into="x")
        assert counts(old) == {"x": 2, "y": 2, "x y": 2}
        assert object_names(con) == names


def test_the_history_records_each_run(con):
    result = sqlmine.rules(DEEP, db=con, into="x", min_support="50%")
    with pytest.raises(InputError):
        sqlmine.rules(DEEP, db=con, into="x", max_rules=1)
    done, failed = con.sql("FROM sqlmine_runs ORDER BY started_at").to_arrow_table().to_pylist()
    assert (done["name"], done["outcome"], done["format_version"]) == ("x", "done", 2)
    assert done["objects"] == list(result.tables.values())
    assert json.loads(done["options"])["min_support"] == "50%"
    assert json.loads(done["summary"]) == result.summary
    assert (failed["outcome"], failed["objects"], "--max-rules" in failed["error"]) == ("failed", [], True)


def test_every_column_has_a_comment(con):
    sqlmine.rules(DEEP, db=con, algorithm="apriori", keep_candidates=True)
    sqlmine.itemsets(DEEP, db=con, into="plain")
    comments = query(con, "SELECT comment FROM duckdb_columns() WHERE NOT internal")
    assert len(comments) > 60
    assert all(comment for (comment,) in comments)


def test_results_in_another_schema(con):
    con.execute("CREATE SCHEMA mart")
    sqlmine.rules(SHALLOW, db=con, into="x")
    result = sqlmine.rules(DEEP, db=con, into="mart.x")
    assert result.tables["rules"] == "mart.x_rules"
    assert query(con, "SELECT item_1 FROM mart.x_l2 ORDER BY 1") == [("a",), ("a",), ("b",)]
    assert len(rows(sqlmine.show("mart.x", db=con))) == 12
    with pytest.raises(InputError, match=r"no schema 'marts'. Did you mean 'mart'"):
        sqlmine.rules(DEEP, db=con, into="marts.x")


def test_a_connection_keeps_its_settings(con):
    con.execute("SET perfect_ht_threshold = 9; SET disabled_optimizers = 'top_n'; SET threads = 3")
    before = query(con, SETTINGS)
    sqlmine.rules([list(range(70))] * 2, db=con, max_size=2, threads=1, memory_limit="1GB")
    assert query(con, SETTINGS) == before


def test_an_open_transaction_is_refused_and_survives(con):
    con.execute("BEGIN; CREATE TABLE mine AS SELECT 1")
    with pytest.raises(InputError, match="open transaction"):
        sqlmine.rules(DEEP, db=con)
    con.execute("COMMIT")
    assert object_names(con) == {"mine"}


def test_a_file_is_closed_and_can_be_renamed():
    sqlmine.rules(DEEP, db="one.duckdb", into="x")
    with duckdb.connect(Path("one.duckdb").rename("two.duckdb"), read_only=True) as con:
        assert query(con, "SELECT count(*) FROM x_l2") == [(3,)]
        [(tags,)] = query(con, "SELECT tags FROM duckdb_databases() WHERE database_name = 'two'")
        assert tags["storage_version"] == "v1.4.0+"


def test_a_file_that_the_caller_has_open():
    with duckdb.connect("one.duckdb"):
        assert len(rows(sqlmine.rules(DEEP, db="one.duckdb"))) == 12


@pytest.mark.slow
def test_a_file_opens_in_duckdb_1_4():
    old_python = os.environ.get("SQLMINE_TEST_DUCKDB_1_4")
    if not old_python:
        pytest.skip("set SQLMINE_TEST_DUCKDB_1_4 to a Python that has duckdb 1.4")
    for _ in range(2):
        result = sqlmine.rules(DEEP, db="new.duckdb", algorithm="apriori", keep_candidates=True)
    script = (
        "import duckdb, sys; con = duckdb.connect('new.duckdb'); "
        "print(duckdb.__version__[:3], [len(con.table(name).fetchall()) for name in sys.argv[1:]])"
    )
    printed = subprocess.check_output(
        [old_python, "-c", script, *result.tables.values(), "sqlmine_runs"], text=True
    )
    assert printed.strip() == f"1.4 {[*(len(rows(result, part)) for part in result.tables), 2]}"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"db": "sales.csv"}, "named like a data file"),
        ({"db": "nowhere/x.duckdb"}, "no folder"),
        ({"show_sql": "sales.csv"}, "would overwrite"),
        ({"db": "x.duckdb", "show_sql": "x.duckdb"}, "would overwrite"),
        ({"show_sql": "nowhere/x.sql"}, "cannot write"),
        ({"into": "a..b"}, "not a table name"),
    ],
)
def test_a_wrong_destination_loses_nothing(tmp_path, options, message):
    source = write("sales.csv", "id,item\n1,a\n")
    with pytest.raises(InputError, match=message):
        sqlmine.rules(source, **options)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"sales.csv": "id,item\n1,a\n"}


def test_runs_in_several_threads_leave_the_settings_as_they_were(con):
    before = query(con, SETTINGS)

    def run(number):
        options = {"db": con.cursor(), "into": f"x{number}", "max_size": 3}
        return sqlmine.itemsets([list(range(66))] * 2, **options).summary["itemsets"]

    run(0)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(run, range(6))) == {66 + 2145 + 45760}
    assert query(con, SETTINGS) == before
