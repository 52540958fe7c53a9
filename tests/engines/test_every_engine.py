"""What must be the same on DuckDB, PostgreSQL and Spark. The oracle tests run on each of them too."""

import datetime
import json

import pandas as pd
import pyarrow as pa
import pytest
from support.helpers import AWKWARD_TEXT, counts, is_spark, object_names, query, rows, sql_name

import sqlmine
from sqlmine import InputError, LimitError

AWKWARD = [*AWKWARD_TEXT, '"NULL"', "50%s", "Äb", "B"]


def comparable(result):
    def rounded(value):
        return pytest.approx(value, abs=1e-12) if isinstance(value, float) else value

    return {
        part: [{k: rounded(v) for k, v in row.items()} for row in rows(result, part)]
        for part in result.tables
    }


def test_groceries(db, public):
    options = {"basket": "basket", "item": "item", "min_support": 0.001, "max_consequent": 1}
    result = sqlmine.rules(public / "groceries_long.csv", db=db, **options)
    assert query(db, "SELECT count(*) FROM groceries_long_rules") == [(5_668,)]
    assert result.top(1)[0]["consequent"] == ["hamburger meat"]


def test_contact_lenses(db, public):
    result = sqlmine.tree(public / "contact-lenses.csv", db=db, target="contact-lenses")
    assert result.summary["leaves"] == len(rows(result, "tree_rules")) == 9
    assert "tear-prod-rate = reduced → none" in sqlmine.show("contact_lenses", db=db)._repr_html_()


@pytest.mark.every_engine
def test_awkward_items_stay_text_and_sort_by_bytes(db):
    result = sqlmine.itemsets(
        [AWKWARD, AWKWARD, [], [None, " \t"]], db=db, max_size=2, exclude_item=AWKWARD[1:4:2]
    )
    kept = sorted(set(AWKWARD) - set(AWKWARD[1:4:2]))
    assert sorted(row["items"] for row in rows(result) if row["size"] == 2) == [
        [a, b] for a in kept for b in kept if a < b
    ]
    assert (result.summary["baskets"], result.summary["is_capped"]) == (4, True)
    assert len(result.summary["notes"]) == 1


@pytest.mark.every_engine
def test_awkward_names_and_values_in_a_table(db):
    names = ["order", "count", "item id", 'a"b', "c`${x}%"]
    frame = pd.DataFrame(dict.fromkeys(names, AWKWARD))
    model = sqlmine.tree(frame, db=db, target="order", attributes=names[-1])
    sqlmine.predict(frame, model=model, into="scored")
    exported = sqlmine.export(model, "tree.sql", table="scored").read_text()
    if is_spark(db):
        db.conf.set("spark.sql.variable.substitute", "false")
    stored_and_scored = [(row[len(names)], *row[-2:]) for row in query(db, exported)]
    assert sorted(stored_and_scored) == [(value, value, 1) for value in sorted(AWKWARD)]
    where = f"{sql_name(db, names[3])} <> 'B' -- not B"
    result = sqlmine.itemsets("scored", db=db, basket=names[:3], item=names[-1], where=where, min_count=1)
    assert set(counts(result)) == set(AWKWARD) - {"B"}


def test_items_keep_their_type_and_a_rerun_leaves_nothing_stale(db):
    query(
        db,
        "CREATE TABLE t AS SELECT * "
        "FROM (VALUES (1, 10), (1, 9), (1, 8), (2, 9), (2, 10), (NULL, 9)) AS v(b, i)",
    )
    first = sqlmine.rules("T", db=db, min_count=1, max_basket_size=5)
    assert (first.summary["rows_without_key"], first.to_polars("l3").rows()) == (1, [(8, 9, 10, 1, 0.5)])
    day = datetime.date(2020, 1, 2)
    second = sqlmine.itemsets([[day]] * 2, db=db, into="t")
    assert second.to_pandas("l1")["item_1"].astype(str).tolist() == ["2020-01-02"]
    with pytest.raises(LimitError):
        sqlmine.rules("t", db=db, into="t", min_count=1, max_itemsets=2)
    assert second.to_arrow()["items"].to_pylist() == [[day]]
    assert {name.lower() for name in object_names(db) if "_data_" not in name} == {
        "t",
        "t_itemsets",
        "t_l1",
        "sqlmine_runs",
    }
    assert len(object_names(db)) == 4 + 2 * is_spark(db)
    assert [outcome for (outcome,) in query(db, "SELECT outcome FROM sqlmine_runs ORDER BY started_at")] == [
        "done",
        "done",
        "failed",
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"shape": "onehot", "basket": "id", "min_lift": 1},
        {"shape": "attributes", "basket": "id", "bins": 2, "max_size": 2, "min_lift": 99},
        {"shape": "onehot", "basket": "id", "min_support": 1},
    ],
)
def test_shapes_and_advice_are_as_on_duckdb(db, options):
    table = pa.table(
        {
            "id": [1, 2, 3, 4],
            "a": [2, 0, 1, 3],
            "b": ["Yes", "", "0.5", None],
            "c": [0.5, float("nan"), 1.5, 0],
        }
    )
    here, there = sqlmine.rules(table, **options), sqlmine.rules(table, db=db, **options)
    assert comparable(there) == comparable(here)
    assert there.summary["notes"] == here.summary["notes"]


def test_an_evaluated_tree_is_as_on_duckdb(db):
    numbers = range(60)
    frame = pd.DataFrame(
        {
            "x": [n % 7 / 2 for n in numbers],
            "y": [n % 5 / 2 for n in numbers],
            "z": [n % 2 == 0 or None for n in numbers],
        }
    )
    frame["label"] = (frame.x < frame.y) * 1 + (frame.x > 2) * 2
    options = {"target": "label", "holdout": 0.25, "seed": 3, "compare_columns": True, "missing": "0.5"}
    here, there = sqlmine.tree(frame, **options), sqlmine.tree(frame, db=db, **options)
    assert comparable(there) == comparable(here)
    assert there.summary["recall"] == here.summary["recall"]
    assert json.loads(sqlmine.export(there, "tree.json").read_text())["root"]["count"] == 45


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("tt", {}, "no file or table 'tt'"),
        ("nowhere.t", {}, "no schema 'nowhere'"),
        ("t", {"where": "nope > 1"}, "nope.*Columns: b, i"),
        ("t", {"where": "true; DROP TABLE t"}, "not one SQL condition"),
        ("t", {"where": "true) UNION (SELECT 1, 2"}, "not one SQL condition"),
        ("t", {"into": "theirs"}, "did not make it"),
    ],
)
@pytest.mark.every_engine
def test_bad_input(db, source, options, message):
    for name in ("t", "theirs_l1"):
        query(db, f"CREATE TABLE {name} AS SELECT 1 AS b, 2 AS i")
    with pytest.raises(InputError, match=message):
        sqlmine.itemsets(source, db=db, **options)
    assert object_names(db) - {"sqlmine_runs"} == {"t", "theirs_l1"}
