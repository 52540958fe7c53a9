"""A row's prediction depends on the tree and on that row, and on nothing else."""

import datetime

import pandas as pd
import pytest
from support.helpers import is_spark, query, rows, write

import sqlmine
from sqlmine import InputError

OK_IF_U_BUT_NOT_R = pd.DataFrame(
    [("p", "u", "yes"), ("q", "u", "yes")] * 10
    + [("p", "v", "no"), ("q", "v", "no")] * 4
    + [("r", "u", "no")] * 9
    + [("r", "v", "no")],
    columns=["a", "b", "ok"],
)
# A run takes many seconds there.
not_on_spark = pytest.mark.parametrize(
    "db", ["con", pytest.param("postgres", marks=pytest.mark.slow)], indirect=True
)


def leaves(result):
    return {" and ".join(rule["conditions"]): rule["prediction"] for rule in rows(result, "tree_rules")}


def exported(model, table):
    return sqlmine.export(model, "tree.sql", table=table).read_text()


def answers(db, model, select, *, early=None):
    """For a SELECT with an id, by `predict` and the same by the exported query.

    `early` is a query that was exported before there was a table to look at.
    """
    query(db, f"CREATE OR REPLACE VIEW fresh AS {select}")
    sqlmine.predict("fresh", db=db, model=model, into="scored")
    found = query(db, "SELECT prediction, probability FROM scored ORDER BY id")
    for sql in filter(None, [exported(model, "fresh"), early]):
        assert query(db, f"SELECT prediction, probability FROM ({sql}) AS exported ORDER BY id") == found
    query(db, "DROP VIEW fresh")
    return [prediction for prediction, _ in found]


def file_answers(model, text, **options):
    return [
        row["prediction"] for row in rows(sqlmine.predict(write("new.csv", text), model=model, **options))
    ]


def set_session(db, zone, date_style):
    query(db, f"SET TIME ZONE '{zone}'")
    if type(db).__module__.startswith("psycopg"):
        query(db, f"SET DateStyle = '{date_style}'")


@not_on_spark
def test_a_missing_value_goes_down_every_branch(db):
    model = sqlmine.tree(OK_IF_U_BUT_NOT_R, db=db, target="ok", algorithm="c45")
    values = "(1, NULL, 'v'), (2, NULL, 'u'), (3, 'new', 'v'), (4, NULL, NULL)"
    assert answers(db, model, f"SELECT * FROM (VALUES {values}) AS v(id, a, b)") == [
        "no",
        "yes",
        "yes",
        "yes",
    ]
    shares = [share for (share,) in query(db, "SELECT probability FROM scored ORDER BY id")]
    assert shares == pytest.approx([1, 28 / 38, 20 / 38, 20 / 38])
    assert file_answers(model, "a,b\n,v\n") == ["no"]


def test_a_class_that_is_no_leafs_majority_can_win(con):
    frame = pd.DataFrame({"x": list("p" * 10 + "q" * 10), "label": list("aaaaaacccc" + "bbbbbbcccc")})
    model = sqlmine.tree(frame, db=con, target="label", algorithm="c45")
    assert answers(con, model, "FROM (VALUES (1, 'p'), (2, 'q'), (3, NULL)) v(id, x)") == ["a", "b", "c"]


@pytest.mark.parametrize("name", ["weight", "Class", "number", "share", "read_1", "source", "cell", "way"])
def test_a_column_may_be_named_like_the_exported_querys_own(con, name):
    model = sqlmine.tree(OK_IF_U_BUT_NOT_R.rename(columns={"a": name}), db=con, target="ok", algorithm="c45")
    assert answers(con, model, f"FROM (VALUES (1, NULL, 'v'), (2, 'p', 'u')) v(id, {name}, b)") == [
        "no",
        "yes",
    ]


@pytest.mark.parametrize("name", ["votes", "incomplete", "splits", "tree_branches", "cell"])
def test_a_table_may_be_named_like_a_part_of_the_exported_query(con, name):
    model = sqlmine.tree(OK_IF_U_BUT_NOT_R, db=con, target="ok", algorithm="c45")
    con.execute(f"CREATE TABLE {name} AS SELECT NULL::TEXT AS a, 'v' AS b")
    assert query(con, exported(model, name)) == [(None, "v", "no", 1)]


def test_a_stray_cell_changes_no_other_rows_answer(con):
    lines = "".join(f'"${n},000.00",{"low" if n <= 10 else "high"}\n' for n in range(1, 21))
    model = sqlmine.tree(write("s.csv", "pay,label\n" + lines), db=con, target="label")
    clean = file_answers(model, "pay,label\n" + lines)
    assert clean == ["low"] * 10 + ["high"] * 10
    for stray in ("unknown", "007", "5 €", '"1,5"'):
        assert file_answers(model, f"pay,label\n{lines}{stray},\n")[:-1] == clean
    assert query(con, "SELECT pay FROM new_predictions LIMIT 1") == [(1000,)]
    result = sqlmine.predict(write("new.csv", f"pay,label\n{lines}unknown,\n"), model=model)
    assert [row["pay"] for row in rows(result)[-2:]] == ["$20,000.00", "unknown"]
    assert result.summary["notes"] == ["Cells of 'pay' that are not numbers, taken as missing: 1."]


def test_the_tree_remembers_its_decimal_mark(con):
    model = sqlmine.tree(write("s.csv", "x;label\n" + "1,5;a\n2.000,5;b\n" * 3), db=con, target="label")
    assert file_answers(model, "id;x\n1;1.200\n2;1,200\n") == ["b", "a"]
    assert file_answers(model, "id;x\n1;1.200\n2;1,200\n", decimal="point") == ["a", "b"]
    with pytest.raises(InputError, match=r"'1.200' on line 2 .*--decimal"):
        file_answers(model, "id,x\n1,1.200\n2,1.25\n")


def test_the_tree_remembers_its_order_of_day_and_month(con):
    text = "day,label\n31/01/2024,a\n31/01/2024,a\n01/02/2024,b\n02/01/2024,c\n"
    model = sqlmine.tree(write("s.csv", text), db=con, target="label")
    new = "id,day\n1,01/02/2024\n2,2 Jan 2024\n3,2024-02-01 00:00:00\n"
    assert file_answers(model, new) == ["b", "c", "b"]
    assert file_answers(model, new + "4,soon\n") == ["b", "c", "b", "a"]


def test_a_cell_that_reads_two_ways_is_not_settled_by_other_rows(con):
    days = [datetime.date(2024, 2, 1), datetime.date(2024, 1, 2)]
    model = sqlmine.tree(pd.DataFrame({"day": days, "label": ["a", "b"]}), db=con, target="label")
    text = "id,day\n1,02/01/2024\n2,31/01/2024\n"
    with pytest.raises(InputError, match=r"'02/01/2024' on line 2 .*--date-order"):
        file_answers(model, text)
    assert file_answers(model, text, date_order="dmy")[0] == "b"


@not_on_spark
def test_a_files_columns_are_stored_as_written(db):
    model = sqlmine.tree(OK_IF_U_BUT_NOT_R, db=db, target="ok", max_depth=1, missing="?")
    text = "a,b,phone,version,n,day,remark\np,u,+4915112345678,1.10,1,1/31/24,?\nr,u,+49152,1.1,20,NA,(2)\n"
    sqlmine.predict(write("new.csv", text), model=model, into="scored", where="n > 0 AND version > 1")
    assert query(db, "SELECT phone, version, n, day, remark FROM scored ORDER BY n") == [
        ("+4915112345678", "1.10", 1, "1/31/24", "?"),
        ("+49152", "1.1", 20, "NA", "(2)"),
    ]


def test_numbers_of_any_width(db):
    """Learned: doubles, and integers that no double tells apart. Predicted: 32-bit floats and decimals."""
    big = 1234567890123456780
    records = [(x, big + n, f"{place}{n}") for place, x in enumerate((0.1, 1 / 3, 2.3)) for n in (0, 1)]
    model = sqlmine.tree(pd.DataFrame(records * 4, columns=["x", "n", "label"]), db=db, target="label")
    assert model.summary["leaves"] == 6
    values = ", ".join(f"({x!r}, {n}, '{label}')" for x, n, label in records)
    select = (
        "SELECT id, CAST(x AS REAL) AS x, CAST(n AS DECIMAL(25, 2)) AS n "
        f"FROM (VALUES {values}, (NULL, {big + 1}, '99')) AS v(x, n, id)"
    )
    assert answers(db, model, select) == [*(label for _, _, label in records), "01"]


@pytest.mark.parametrize("algorithm", ["id3", "c45"])
def test_large_integers_stay_apart(con, algorithm):
    select = "SELECT range AS id, 1234567890123456780 + range % 2 AS n, range % 2 AS label FROM range(8)"
    con.execute(f"CREATE TABLE t AS {select}")
    model = sqlmine.tree("t", db=con, target="label", attributes="n", algorithm=algorithm, folds=2)
    assert leaves(model)[f"n {'=' if algorithm == 'id3' else '<='} 1234567890123456780"] == 0
    assert (model.summary["leaves"], model.summary["accuracy"]) == (2, 1)
    assert answers(con, model, select, early=exported(model, "fresh")) == [0, 1] * 4
    assert file_answers(model, "n\n1234567890123456781\n1234567890123456780\n") == [1, 0]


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
    early = exported(model, "fresh")
    for values in given:
        select = f"SELECT unnest([1, 2]) AS id, unnest([{values}]) AS x"
        assert answers(con, model, select, early=early) == ["a", "b"]
        con.execute(f"COPY ({select}) TO 'copied.csv'")
        assert [row["prediction"] for row in rows(sqlmine.predict("copied.csv", model=model))] == ["a", "b"]


def test_a_category_is_matched_with_a_column_of_numbers(con):
    frame = pd.DataFrame({"doors": ["2", "4", "5more", "5more"], "label": list("abcc")})
    model = sqlmine.tree(frame, db=con, target="label")
    assert answers(con, model, "SELECT range AS id, 2e0 + range AS doors FROM range(3)") == ["a", "c", "b"]


@not_on_spark
def test_a_missing_number_in_a_column_of_32_bit_floats(db):
    values = ", ".join(["(1.5, 'a'), (2.5, 'b'), (-999.9, 'c')"] * 4)
    query(db, f"CREATE TABLE t AS SELECT CAST(x AS REAL) AS x, label FROM (VALUES {values}) AS v(x, label)")
    model = sqlmine.tree("t", db=db, target="label", missing="-999.9", algorithm="id3")
    assert leaves(model) == {"x = 1.5": "a", "x = 2.5": "b", "x IS NULL": "c"}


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
    early = exported(model, "fresh")
    set_session(db, "America/New_York", "SQL, MDY")
    assert answers(db, model, select, early=early) == list(range(6))


@not_on_spark
def test_text_that_is_no_date_or_number_does_not_stop_the_other_rows(db):
    days = [datetime.date(2024, 2, 29), datetime.date(2024, 3, 1)]
    frame = pd.DataFrame([(day, x, f"{day.month}{x}") for day in days for x in (1, 2)] * 4)
    model = sqlmine.tree(frame.set_axis(["day", "x", "label"], axis=1), db=db, target="label")
    select = (
        "SELECT * FROM (VALUES (1, '2024-02-29', '1e300'), (2, '2024-03-01T01:00+01:00', '-inf'), "
        "(3, '2023-02-29', 'many')) AS v(id, day, x)"
    )
    assert answers(db, model, select) == ["22", "31", "21"]


@pytest.mark.slow
def test_an_export_keeps_every_digit_in_a_session_that_prints_fewer(postgres):
    postgres.execute("SET extra_float_digits = 0")
    frame = pd.DataFrame({"x": [1 / 3, 0.5] * 3, "label": ["a", "b"] * 3})
    model = sqlmine.tree(frame, db=postgres, target="label")
    assert answers(postgres, model, "SELECT 1 AS id, CAST(1 AS FLOAT8) / 3 AS x") == ["a"]
    assert query(postgres, "SHOW extra_float_digits") == [("0",)]


def test_an_exported_class_is_the_same_instant_in_any_zone(con):
    select = "SELECT range AS id, to_timestamp(range * 86400) AS due FROM range(2)"
    con.execute(f"SET TimeZone = 'Asia/Tokyo'; CREATE TABLE t AS {select}")
    sql = exported(sqlmine.tree("t", db=con, target="due", algorithm="id3"), "t")
    con.execute("SET TimeZone = 'America/Lima'")
    assert query(con, f"SELECT count(*) FROM ({sql}) WHERE prediction = due") == [(2,)]


@pytest.mark.parametrize(
    ("low", "middle", "high"),
    [(0.557, 0.561, 0.565), (-0.565, -0.561, -0.557), (0.1, 0.4, 0.7), (10**18 + 1, 10**18 + 3, 10**18 + 5)],
)
def test_a_threshold_may_be_the_very_midpoint(con, low, middle, high):
    records = [("p", low, "a"), ("p", high, "b")] * 6 + [("q", x, "c") for x in (low, middle, high)] * 8
    model = sqlmine.tree(pd.DataFrame(records, columns=["g", "x", "label"]), db=con, target="label")
    assert leaves(model)[f"g = p and x <= {middle}"] == "a"


def test_trees_of_format_1_still_work(con, fixtures):
    con.execute((fixtures / "format_1_trees.sql").read_text())
    assert "b = v → no" in sqlmine.show("shared", db=con)._repr_html_()
    assert sqlmine.export("shared", "tree.dot", db=con).read_text().count("->") == 7
    shared, singles, times = (sqlmine.show(name, db=con) for name in ("shared", "singles", "times"))
    assert answers(con, shared, "FROM (VALUES (1, NULL, 'v'), (2, 'p', 'u')) v(id, a, b)") == ["no", "yes"]
    assert answers(con, singles, "SELECT rowid AS id, x FROM singles") == list("abc") * 4
    assert answers(con, times, "SELECT rowid AS id, moment, day FROM times") == list("abc")
    assert file_answers(times, "moment,day\n2024-01-31T11:00:00+01:00,1 Feb 2024\n") == ["c"]
