"""A tree reads new rows as it read its own, whatever the types of their columns."""

import datetime

import pandas as pd
import pytest
from support.helpers import is_spark, query, rows, write
from support.tree_helpers import (
    exported_classes,
    exported_query,
    leaves,
    not_on_spark,
    predict_both_ways,
    predict_file,
)

import sqlmine


def set_session(db, zone, date_style):
    query(db, f"SET TIME ZONE '{zone}'")
    if type(db).__module__.startswith("psycopg"):
        query(db, f"SET DateStyle = '{date_style}'")


def test_a_model_from_a_file_knows_a_tables_types(con):
    write("s.csv", "windy,doors,n,label\n" + "TRUE,2,1,a\nFALSE,2,1,b\nFALSE,5more,1,c\nFALSE,2,2,d\n")
    model = sqlmine.tree("s.csv", db=con, target="label", algorithm="id3")
    con.execute(
        "CREATE TABLE t AS FROM (VALUES (true, 2, 1.0), (false, 2, 1.0), (false, 2, 2.0)) v(windy, doors, n)"
    )
    predicted = {row["prediction"] for row in rows(sqlmine.predict("t", model=model))}
    assert sorted(predicted) == exported_classes(con, model, "t") == ["a", "b", "d"]


def test_numbers_of_any_width(db):
    """Learned: doubles, and integers that no double tells apart. Predicted: 32-bit floats and decimals."""
    big = 1234567890123456780
    records = [(x, big + n, f"{group}{n}") for group, x in enumerate((0.1, 1 / 3, 2.3)) for n in (0, 1)]
    model = sqlmine.tree(pd.DataFrame(records * 4, columns=["x", "n", "label"]), db=db, target="label")
    assert model.summary["leaves"] == 6
    values = ", ".join(f"({x!r}, {n}, '{label}')" for x, n, label in records)
    select = (
        "SELECT id, CAST(x AS REAL) AS x, CAST(n AS DECIMAL(25, 2)) AS n "
        f"FROM (VALUES {values}, (NULL, {big + 1}, '99')) AS v(x, n, id)"
    )
    assert predict_both_ways(db, model, select) == [*(label for _, _, label in records), "01"]


@pytest.mark.parametrize("algorithm", ["id3", "c45"])
def test_large_integers_stay_apart(con, algorithm):
    select = "SELECT range AS id, 1234567890123456780 + range % 2 AS n, range % 2 AS label FROM range(8)"
    con.execute(f"CREATE TABLE t AS {select}")
    model = sqlmine.tree("t", db=con, target="label", attributes="n", algorithm=algorithm, folds=2)
    assert leaves(model)[f"n {'=' if algorithm == 'id3' else '<='} 1234567890123456780"] == 0
    assert (model.summary["leaves"], model.summary["accuracy"]) == (2, 1)
    assert predict_both_ways(con, model, select, early=exported_query(model, "fresh")) == [0, 1] * 4
    assert predict_file(model, "n\n1234567890123456781\n1234567890123456780\n") == [1, 0]


@pytest.mark.parametrize(
    ("learned", "given"),
    [
        ("false, true", ["0, 1", "0.0, 1.0", "'FALSE', 'True'", "'no', 'yes'"]),
        ("0, 1", ["false, true", "'0', '1.0'"]),
        ("0.1::FLOAT, 2.3::FLOAT", ["0.1::DOUBLE, 2.3::DOUBLE", "0.1, 2.3", "0.1::FLOAT, 2.3::FLOAT"]),
        ("DATE '2024-01-31', DATE '2024-02-01'", ["TIMESTAMP '2024-01-31', TIMESTAMP '2024-02-01'"]),
    ],
)
def test_the_same_values_in_another_type(con, learned, given):
    con.execute(
        f"CREATE TABLE t AS SELECT unnest([{learned}]) AS x, unnest(['a', 'b']) AS label FROM range(3)"
    )
    model = sqlmine.tree("t", db=con, target="label")
    early = exported_query(model, "fresh")
    for values in given:
        select = f"SELECT unnest([1, 2]) AS id, unnest([{values}]) AS x"
        assert predict_both_ways(con, model, select, early=early) == ["a", "b"]
        con.execute(f"COPY ({select}) TO 'copied.csv'")
        assert [row["prediction"] for row in rows(sqlmine.predict("copied.csv", model=model))] == ["a", "b"]


def test_a_category_is_matched_with_a_column_of_numbers(con):
    frame = pd.DataFrame({"doors": ["2", "4", "5more", "5more"], "label": list("abcc")})
    model = sqlmine.tree(frame, db=con, target="label")
    assert predict_both_ways(con, model, "SELECT range AS id, 2e0 + range AS doors FROM range(3)") == [
        "a",
        "c",
        "b",
    ]


@pytest.mark.every_engine
def test_times_under_other_session_settings(db):
    # The last two are the same hour on Berlin's clocks.
    times = ["2024-01-31 10:00:00.5", "2024-10-27 00:30:00", "2024-10-27 01:30:00"]
    records = [(time, day) for time in times for day in ("2024-01-02", "2024-02-01")]
    values = ", ".join(f"({n}, '{time}+00:00', '{day}')" for n, (time, day) in enumerate(records))
    zoned = "TIMESTAMP" if is_spark(db) else "TIMESTAMPTZ"
    select = (
        f"SELECT id, CAST(moment AS {zoned}) AS moment, CAST(day AS DATE) AS day "
        f"FROM (VALUES {values}) AS v(id, moment, day)"
    )
    set_session(db, "Europe/Berlin", "SQL, DMY")
    query(db, f"CREATE TABLE t AS {select}")
    model = sqlmine.tree("t", db=db, target="id", missing=["?", "1900-01-01"])
    assert leaves(model) == {f"moment = {time} and day = {day}": n for n, (time, day) in enumerate(records)}
    early = exported_query(model, "fresh")
    set_session(db, "America/New_York", "SQL, MDY")
    assert predict_both_ways(db, model, select, early=early) == list(range(6))


@not_on_spark
def test_text_that_is_no_date_or_number_does_not_stop_the_other_rows(db):
    days = [datetime.date(2024, 2, 29), datetime.date(2024, 3, 1)]
    frame = pd.DataFrame([(day, x, f"{day.month}{x}") for day in days for x in (1, 2)] * 4)
    model = sqlmine.tree(frame.set_axis(["day", "x", "label"], axis=1), db=db, target="label")
    select = (
        "SELECT * FROM (VALUES (1, '2024-02-29', '1e300'), (2, '2024-03-01T01:00+01:00', '-inf'), "
        "(3, '2023-02-29', 'many')) AS v(id, day, x)"
    )
    assert predict_both_ways(db, model, select) == ["22", "31", "21"]
