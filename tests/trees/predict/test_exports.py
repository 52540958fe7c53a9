"""A tree as a query, a drawing and JSON."""

import json

import pandas as pd
import pytest
from support.helpers import query
from support.tree_helpers import (
    OK_IF_U_BUT_NOT_R,
    exported_classes,
    exported_query,
    predict_both_ways,
)

import sqlmine


@pytest.mark.parametrize(
    "name",
    [
        "weight",
        "Class",
        "double_value",
        "class_rank",
        "share",
        "read_1",
        "source",
        "cell",
        "branch_key",
        "edge",
        "source_row",
        "node_id",
    ],
)
def test_a_column_may_be_named_like_the_exported_querys_own(con, name):
    model = sqlmine.tree(OK_IF_U_BUT_NOT_R.rename(columns={"a": name}), db=con, target="ok", algorithm="c45")
    assert predict_both_ways(con, model, f"FROM (VALUES (1, NULL, 'v'), (2, 'p', 'u')) v(id, {name}, b)") == [
        "no",
        "yes",
    ]


@pytest.mark.parametrize(
    "name", ["votes", "incomplete", "splits", "tree_branches", "cells", "stopped", "weighted"]
)
def test_a_table_may_be_named_like_a_part_of_the_exported_query(con, name):
    model = sqlmine.tree(OK_IF_U_BUT_NOT_R, db=con, target="ok", algorithm="c45")
    con.execute(f"CREATE TABLE {name} AS SELECT NULL::TEXT AS a, 'v' AS b")
    assert query(con, exported_query(model, name)) == [(None, "v", "no", 1)]


def test_awkward_text_stays_text_in_every_export(con):
    values = ["a'); DROP TABLE t; --", "{{ 7*7 }}", "${x}", '"<b>\\', "two\nlines"]
    con.register("t", pd.DataFrame({'a"b': values, "order": values[::-1]}))
    model = sqlmine.tree("t", db=con, target="order")
    assert exported_classes(con, model, "t") == values[::-1]
    root = json.loads(sqlmine.export(model, "tree.json").read_text())["root"]
    assert {child["value"]: child["prediction"] for child in root["children"]} == dict(
        zip(values, values[::-1], strict=True)
    )
    assert r'1 -> 2 [label="a\"b = \"<b>\\"];' in sqlmine.export(model, "tree.dot").read_text()
    assert "&quot;&lt;b&gt;" in model._repr_html_()


def test_an_export_keeps_every_digit_in_a_session_that_prints_fewer(postgres):
    postgres.execute("SET extra_float_digits = 0")
    frame = pd.DataFrame({"x": [1 / 3, 0.5] * 3, "label": ["a", "b"] * 3})
    model = sqlmine.tree(frame, db=postgres, target="label")
    assert predict_both_ways(postgres, model, "SELECT 1 AS id, CAST(1 AS FLOAT8) / 3 AS x") == ["a"]
    assert query(postgres, "SHOW extra_float_digits") == [("0",)]


def test_an_exported_class_is_the_same_instant_in_any_zone(con):
    select = "SELECT range AS id, to_timestamp(range * 86400) AS due FROM range(2)"
    con.execute(f"SET TimeZone = 'Asia/Tokyo'; CREATE TABLE t AS {select}")
    sql = exported_query(sqlmine.tree("t", db=con, target="due", algorithm="id3"), "t")
    con.execute("SET TimeZone = 'America/Lima'")
    assert query(con, f"SELECT count(*) FROM ({sql}) WHERE prediction = due") == [(2,)]


def test_the_query_converts_a_column_once_and_then_tests_it_plainly(con):
    frame = pd.DataFrame({"x": [0.5, 1.25, 3, 4] * 9, "label": list("abcd") * 9})
    sql = exported_query(sqlmine.tree(frame, db=con, target="label"), "later")
    assert sql.count('source."x" AS VARCHAR) END') == 1
    assert """WHEN "x" <= 0.5 THEN 4  -- 'a (9 rows, 100%)'\n""" in sql
