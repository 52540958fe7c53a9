"""`runs`, `drop`, and the format of what is stored."""

import json
import runpy

import duckdb
import pytest
from support.helpers import counts, object_names, query, rows

import sqlmine
from sqlmine import InputError

PAIR = [list("ab")] * 2
LAYOUT = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal ORDER BY ALL"


def test_runs_lists_failures_too(db):
    done = sqlmine.itemsets(PAIR, db=db, into="x")
    with pytest.raises(InputError):
        sqlmine.itemsets(PAIR, db=db, into="y", max_itemsets=1)
    failed, first = sqlmine.runs(db=db).summary["runs"]
    assert (failed["outcome"], "--max-itemsets" in failed["error"]) == ("failed", True)
    assert (first["outcome"], first["summary"]) == ("done", done.summary)
    assert sqlmine.runs(db=db, failed=True).summary["runs"] == [failed]
    assert sqlmine.runs("X", db=db).summary["runs"] == [first]


def test_runs_says_what_its_limit_hides(cli):
    with duckdb.connect("sqlmine.duckdb") as con:
        con.execute("CREATE SCHEMA mart")
        for _ in range(3):
            sqlmine.itemsets(PAIR, db=con, into="mart.x")
    assert cli("runs").stdout == "0 runs.\n"
    printed = cli("runs", "--schema", "mart", "--limit", 2).stdout
    assert ("3 runs; the latest 2 follow" in printed, printed.count("3 itemsets")) == (True, 2)
    assert json.loads(cli("runs", "mart.x", "--json").stdout)["total"] == 3


def test_drop_takes_only_what_sqlmine_made_under_that_name(db):
    query(db, "CREATE TABLE x_notes AS SELECT 1 AS n")
    sqlmine.itemsets(PAIR, db=db, into="x_y")
    before = object_names(db)
    for _ in range(2):
        sqlmine.rules(PAIR, db=db, into="x")
    dropped = sqlmine.drop("X", db=db).summary["dropped"]
    assert {"x_rules", "x_l2", "x_rules_before"} < set(dropped)
    assert object_names(db) == before
    for command in (sqlmine.show, sqlmine.drop):
        with pytest.raises(InputError, match=r"no result 'x'.*Results: x_y"):
            command("x", db=db)


def test_drop_spares_a_part_that_the_user_remade_and_the_name_starts_afresh(con):
    for _ in range(2):
        sqlmine.rules(PAIR, db=con, into="x")
    sqlmine.diff("x", db=con)
    con.execute("CREATE TABLE t AS SELECT 1 AS a, 'y' AS b; DROP VIEW x_l1; CREATE TABLE x_l1 AS SELECT 42")
    sqlmine.drop(sqlmine.tree("t", db=con, into="x", target="b"))
    assert object_names(con) == {"t", "x_l1", "sqlmine_runs"}
    assert "dropped x_diff" in str(sqlmine.runs(db=con).listings)
    con.execute("DROP TABLE x_l1")
    assert "nothing to compare" in repr(sqlmine.diff(sqlmine.rules(PAIR, db=con, into="x")))


def test_drop_makes_no_file(cli, tmp_path):
    assert (cli("drop", "x").exit_code, list(tmp_path.iterdir())) == (2, [])


@pytest.fixture
def sample(con, fixtures):
    con.execute((fixtures / "format_1.sql").read_text())
    return con


def test_format_1_can_be_read_compared_applied_and_replaced(sample):
    assert counts(sqlmine.show("shop", db=sample))["jam tea"] == 12
    assert sqlmine.diff("shop", db=sample).summary["changes"]["gone"] == 2
    assert {run["outcome"] for run in sqlmine.runs(db=sample).summary["runs"]} == {"done", "failed"}
    predicted = rows(sqlmine.predict("days", db=sample, model="play", into="again"))
    assert sorted((row["sky"], row["prediction"]) for row in predicted) == [("rain", "no"), ("sun", "yes")]
    sqlmine.rules(PAIR, db=sample, into="shop")
    assert sqlmine.diff("shop", db=sample).summary["before"]["baskets"] == 24
    for name in ("shop", "play", "again", "forecast"):
        sqlmine.drop(name, db=sample)
    assert object_names(sample) == {"days", "sqlmine_runs"}


def test_what_is_written_today_is_format_1(sample, fixtures):
    """If this fails, raise FORMAT_VERSION and add a sample of the new format."""
    with duckdb.connect() as today:
        runpy.run_path(fixtures / "make_format_sample.py")["fill"](today)
        assert query(today, LAYOUT) == query(sample, LAYOUT)


@pytest.mark.parametrize(
    "command",
    [
        lambda db: sqlmine.show("shop", db=db),
        lambda db: sqlmine.diff("shop", db=db),
        lambda db: sqlmine.drop("shop", db=db),
        lambda db: sqlmine.runs(db=db),
        lambda db: sqlmine.predict("days", db=db, model="play"),
        lambda db: sqlmine.rules(PAIR, db=db, into="shop"),
    ],
)
def test_a_newer_format_is_refused_and_left_alone(sample, command):
    sample.execute("UPDATE sqlmine_runs SET format_version = 2, summary = 'new' WHERE name = 'shop'")
    before = query(sample, LAYOUT), query(sample, "FROM sqlmine_runs")
    with pytest.raises(InputError, match=r"have format 2, .* upgrade sqlmine"):
        command(sample)
    assert (query(sample, LAYOUT), query(sample, "FROM sqlmine_runs")) == before
