"""`drop`: removing a result, and nothing else."""

import pytest
from support.helpers import object_names, query

import sqlmine
from sqlmine import InputError

PAIR = [list("ab")] * 2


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
