"""`runs`: reading the history."""

import json

import duckdb
import pytest

import sqlmine
from sqlmine import InputError

PAIR = [list("ab")] * 2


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
