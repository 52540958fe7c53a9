"""Windows against a filter in Python."""

import random
from collections import Counter
from datetime import date, datetime, timedelta
from pathlib import Path

import pandas
import pytest
from support.helpers import counts, is_spark, notes, query, rows, write

import sqlmine
from sqlmine import InputError

START, HOUR, DAY = datetime(2024, 3, 25), timedelta(hours=1), timedelta(days=1)
COLUMNS = {"basket": "receipt", "item": "product", "time": "at", "min_count": 1, "max_size": 1}
SINCE, UNTIL = START + 4 * DAY, START + 9 * DAY


def lines(seed):
    """A receipt's rows lie up to five days apart, and a few have no time."""
    rng = random.Random(seed)
    made = []
    for receipt in range(60):
        opened = START + rng.randrange(14 * 4) * 6 * HOUR
        for product in rng.sample("abcdef", 3):
            at = opened + rng.choice([0, 0, 6, 120]) * HOUR
            made.append((receipt, product, None if rng.random() < 0.05 else at))
    return made


def frame(made):
    return pandas.DataFrame(made, columns=["receipt", "product", "at"])


def expected(made, is_inside):
    timed = [line for line in made if line[2]]
    opened = {receipt: min(at for other, _, at in timed if other == receipt) for receipt, _, _ in timed}
    return Counter(product for receipt, product, _ in timed if is_inside(opened[receipt]))


def store(db, made, type_name, suffix=""):
    values = ", ".join(
        f"({receipt}, '{product}', CAST({f'{str(at) + suffix!r}' if at else 'NULL'} AS {type_name}))"
        for receipt, product, at in made
    )
    query(db, f"CREATE TABLE lines AS SELECT * FROM (VALUES {values}) AS v(receipt, product, happened)")


@pytest.mark.parametrize("seed", [0, 1])
def test_each_kind_of_window(seed):
    made = lines(seed)
    newest = max(at for _, _, at in made if at)
    windows = [
        ({"since": "2024-03-29", "until": date(2024, 4, 2)}, lambda at: SINCE <= at < UNTIL),
        ({"until": "2024-04-03T02:00+02:00"}, lambda at: at <= UNTIL),
        ({"until": "2024-04-02", "last": "5d"}, lambda at: SINCE <= at < UNTIL),
        ({"last": timedelta(weeks=1)}, lambda at: at > newest - 7 * DAY),
        ({"last": "1w", "previous": True}, lambda at: newest - 14 * DAY < at <= newest - 7 * DAY),
        ({}, lambda at: True),
    ]
    for window, is_inside in windows:
        result = sqlmine.itemsets(frame(made), **COLUMNS, **window)
        assert counts(result) == expected(made, is_inside), window
        assert result.summary["rows_without_time"] == sum(at is None for _, _, at in made)


@pytest.mark.parametrize("kind", ["date", "timestamp", "zoned", "text"])
def test_no_type_of_column_depends_on_the_sessions_zone(db, kind):
    made = [
        (receipt, product, at and at.date() if kind == "date" else at) for receipt, product, at in lines(1)
    ]
    types = {"timestamp": "TIMESTAMP_NTZ", "zoned": "TIMESTAMP_LTZ", "text": "STRING"}
    if not is_spark(db):
        types = {"timestamp": "TIMESTAMP", "zoned": "TIMESTAMPTZ", "text": "TEXT"}
    store(db, made, types.get(kind, "DATE"), "+00:00" * (kind in ("zoned", "text")))
    query(db, "SET TIME ZONE 'Pacific/Auckland'")
    made = [(receipt, product, at and pandas.Timestamp(at)) for receipt, product, at in made]
    newest, options = max(at for _, _, at in made if at), COLUMNS | {"time": "happened", "db": db}

    result = sqlmine.itemsets("lines", **options, since="2024-03-29", until="2024-04-02")
    assert counts(result) == expected(made, lambda at: SINCE <= at < UNTIL)
    assert f"no time: {sum(at is None for _, _, at in made)}." in notes(result)
    result = sqlmine.itemsets("lines", **options, last="7d", where="product <> 'z'")
    assert counts(result) == expected(made, lambda at: at > newest - 7 * DAY)


@pytest.mark.parametrize("form", ["csv", "day first", "parquet", "view"])
def test_files_and_views(con, form):
    made, source = lines(0), "lines.csv"
    frame(made).to_csv(source, index=False, date_format="%d/%m/%Y %H:%M" if form == "day first" else None)
    if form == "parquet":
        frame(made).to_parquet(source := "lines.parquet")
    if form == "view":
        con.execute(f"CREATE VIEW {(source := 'lines')} AS FROM 'lines.csv'")
    result = sqlmine.itemsets(source, **COLUMNS, until="2024-04-02", last="5d", db=con)
    assert counts(result) == expected(made, lambda at: SINCE <= at < UNTIL)
    assert (result.summary["since"], result.summary["until"]) == ("2024-03-29", "2024-04-02")


def test_only_the_rows_near_the_window_leave_a_table(con):
    con.execute(
        "CREATE TABLE sales AS SELECT n // 2 AS receipt, n % 3 AS product, "
        "DATE '2020-01-01' + CAST(n // 10 AS INTEGER) AS day FROM range(10000) AS numbers(n)"
    )
    options = COLUMNS | {"time": "day", "last": "10d", "db": con, "show_sql": "steps.sql"}
    assert sqlmine.itemsets("sales", **options).summary["baskets"] == 50
    assert "10,000 rows" not in Path("steps.sql").read_text()
    assert "110 rows" in Path("steps.sql").read_text()


def test_each_shop_numbers_its_own_receipts():
    write("t.csv", "shop,receipt,product,at\nx,1,a,2024-01-01\ny,1,b,2024-02-01\ny,1,c,2024-03-01\n")
    window = {"since": "2024-02-01", "until": "2024-02-01", "segment": "shop", "min_segment_baskets": 1}
    assert counts(sqlmine.itemsets("t.csv", **COLUMNS, **window)) == {"b": 1, "c": 1}


@pytest.mark.parametrize(
    ("shape", "text", "items"),
    [
        ("baskets", "at,one,two\n2024-01-01,a,b\n2024-02-01,b,c\n,a,c\n", {"b", "c"}),
        ("onehot", "at,a,b,c\n2024-01-01,1,1,0\n2024-02-01,0,1,1\n,1,0,1\n", {"b", "c"}),
        ("attributes", "at,size\n2024-01-01,1\n2024-02-01,7\n,9\n", {"size=7"}),
        ("long", "id,at,item\n1,2024-01-01,a\n2,2024-02-01,b\n2,,c\n", {"b"}),
    ],
)
def test_the_time_is_no_item_in_any_shape(shape, text, items):
    result = sqlmine.itemsets(
        write("t.csv", text), shape=shape, time="at", last="3d", min_count=1, max_size=1
    )
    assert (set(counts(result)), result.summary["rows_without_time"]) == (items, 1)


def test_every_command_that_reads_baskets_takes_a_window():
    sales = frame([(n // 2, "ab"[n % 2], START + n // 2 * DAY) for n in range(40)])
    window = {"basket": "receipt", "item": "product", "time": "at", "last": "6d"}
    model = sqlmine.rules(sales, **window)
    summaries = [
        model.summary,
        sqlmine.shortlist(sales, **window).summary,
        sqlmine.check(sales, "a => b", **window).summary,
        sqlmine.evaluate(sales, model=model, **window).summary,
        sqlmine.recommend(source=sales, model=model, **window).summary,
    ]
    assert [summary["baskets"] for summary in summaries] == [6] * 5
    assert rows(model)[0]["count"] == 6


def test_nanoseconds_beside_the_widest_window(con):
    store(con, [(1, "a", "2024-01-01")], "TIMESTAMP_NS")
    for window in ({"since": "0001-01-05", "until": "9999-12-31"}, {"last": "1s"}):
        assert counts(sqlmine.itemsets("lines", **COLUMNS | {"time": "happened"}, **window, db=con)) == {
            "a": 1
        }


def test_a_placeholder_is_not_the_newest_time(con):
    store(con, [(1, "a", "2024-01-01"), (2, "b", "9999-12-31"), (3, "c", "infinity")], "DATE")
    result = sqlmine.itemsets("lines", **COLUMNS | {"time": "happened"}, last="1d", db=con)
    assert (counts(result), result.summary["rows_without_time"]) == ({"a": 1}, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"time": None, "last": "3d"}, "--last needs --time"),
        ({"last": "3m"}, "a duration such as 90d"),
        ({"last": "0d"}, "above 0"),
        ({"since": "31/01/2024"}, "a date such as 2024-01-31"),
        ({"since": "2024-02-30"}, "a date such as 2024-01-31"),
        ({"since": "2024-02-02", "until": "2024-02-01"}, "is after --until"),
        ({"since": "2024-02-02", "last": "1d"}, "give only one"),
        ({"since": "2024-02-02", "previous": True}, "a window with a length"),
        ({"since": "2030-01-01"}, "nothing begins in the window from 2030-01-01. The newest row is of 2024"),
        ({"time": "receipt"}, "holds numbers"),
        ({"time": "written"}, "holds '21-07-15', which is not a date"),
        ({"time": "never"}, "no row has a time"),
        ({"time": "never", "last": "1d"}, "no row has a time"),
    ],
)
def test_refusals(options, message):
    sales = frame([(1, "a", START)]).assign(written="21-07-15", never=pandas.NaT)
    with pytest.raises(InputError, match=message):
        sqlmine.itemsets(sales, **COLUMNS | options)
