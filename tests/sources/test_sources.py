"""Tables, frames and lists, in each shape."""

import datetime
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support.helpers import AWKWARD_TEXT, counts, query, rows

import sqlmine
from sqlmine import InputError

AWKWARD_ITEMS = [*AWKWARD_TEXT, "x\ny"]
LONG = {"order": [1, 1, 2], "product": ["a", "b", "a"]}
LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


def table(con, values, columns="basket, item"):
    con.execute(f"CREATE TABLE t AS FROM (VALUES {values}) AS v({columns})")
    return "t"


@pytest.mark.parametrize(
    "make",
    [
        pd.DataFrame,
        pl.DataFrame,
        pl.LazyFrame,
        pa.table,
        lambda data: pa.table(data).to_reader(),
        lambda data: pd.DataFrame(data).astype({"product": pd.CategoricalDtype(["b", "a"])}),
    ],
)
def test_frames(make):
    assert counts(mine(make(LONG))) == LONG_COUNTS


@pytest.mark.parametrize(
    "baskets",
    [
        [["a", "b"], ["a"]],
        ({"a", "b"}, ("a",)),
        iter([["b", "a", None], ["a", " "]]),
        pd.Series([["a", "b"], ["a"]]),
    ],
)
def test_lists(baskets):
    assert counts(mine(baskets)) == LONG_COUNTS


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["ab", "a"], "a basket is a list of items, not a str"),
        ([], "no rows"),
        (42, "not a int"),
        ({"a": [1]}, "not a dict"),
        (pd.DataFrame({"a": [], "b": []}), "no rows"),
        (pd.DataFrame(), "cannot read"),
        (pd.DataFrame({"a": [None], "b": ["x"]}), "no row has a basket key"),
    ],
)
def test_unusable_objects(source, message):
    with pytest.raises(InputError, match=message):
        mine(source)


@pytest.mark.parametrize(
    ("values", "items"),
    [
        ("(1, 10), (1, 9)", [9, 10]),
        ("(1, ' a'), (1, 'a'), (1, 'B'), (1, ''), (1, chr(9))", [" a", "B", "a"]),
        ("(1, DATE '2020-01-02'), (1, NULL)", [datetime.date(2020, 1, 2)]),
        ("(1, 1.5::DOUBLE), (1, 'nan')", [1.5]),
    ],
)
def test_items_from_a_table_keep_their_type_and_value(con, values, items):
    result = mine(table(con, values), db=con)
    assert max((row["items"] for row in rows(result)), key=len) == items
    assert query(con, "SELECT count(*) FROM t JOIN t_l1 ON item = item_1") == [(len(items),)]


def test_baskets_without_items_count_and_rows_without_keys_do_not(con, algorithm):
    source = table(
        con, "(1, 1, 'a'), (1, 2, 'a'), (2, 1, NULL), (NULL, 1, 'a'), (3, NULL, 'b')", "shop, till, item"
    )
    result = mine(source, db=con, basket=["shop", "till"], item="item", algorithm=algorithm)
    assert counts(result) == {"a": 2}
    assert (result.summary["baskets"], result.summary["rows_without_key"]) == (3, 2)


def test_a_list_column_is_unnested(con):
    source = table(con, "(1, ['a']), (1, ['b']), (2, ['a']), (3, []), (4, NULL)")
    keyed = mine(source, db=con)
    assert (counts(keyed), keyed.summary["baskets"]) == (LONG_COUNTS, 4)
    assert mine(source, db=con, item="item", shape="baskets").summary["baskets"] == 5


@pytest.mark.parametrize("options", [{}, {"item": "item"}, {"basket": "N"}])
def test_two_columns_need_no_names(con, options):
    assert (
        counts(mine(table(con, "('a', 1), ('b', 1), ('a', 2)", "item, n"), db=con, **options)) == LONG_COUNTS
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs --basket COL and --item COL.*Columns: receipt, product, qty"),
        ({"basket": "receipt", "item": "prodcut"}, "Did you mean 'product'. Columns: receipt, product, qty"),
        ({"basket": "receipt", "item": "receipt"}, "same column"),
        ({"shape": "baskets"}, "column of lists"),
        ({"shape": "onehot", "item": "product"}, "--item does not go with"),
        ({"shape": "onehot"}, "column 'product' holds 'a'"),
        ({"delimiter": ";"}, "--delimiter is for a text file"),
        ({"shape": "attributes", "where": "qtty > 0"}, "qtty.*Columns: receipt, product, qty"),
        ({"shape": "attributes", "where": "qty > 5"}, "no row passes --where"),
        ({"shape": "attributes", "where": "true; DROP TABLE t"}, "several statements"),
        ({"shape": "attributes", "where": "true); DROP TABLE t; SELECT (1"}, "not one SQL condition"),
        ({"shape": "attributes", "where": "true UNION SELECT 1, 2, 3 LIMIT 1"}, "not one SQL condition"),
    ],
)
def test_wrong_options_for_the_table(con, options, message):
    with pytest.raises(InputError, match=message):
        mine(table(con, "(1, 'a', 2)", "receipt, product, qty"), db=con, **options)
    assert query(con, "FROM t") == [(1, "a", 2)]


def test_where_may_name_the_table_and_end_in_a_comment(con):
    source = table(con, "(1, 'a'), (2, 'b')")
    assert counts(mine(source, db=con, where="t.item <> 'b' -- not b; really")) == {"a": 1}


def test_a_view_is_read_once(con):
    con.execute("CREATE SEQUENCE reads; CREATE VIEW v AS SELECT 1 AS basket, nextval('reads') AS item")
    assert counts(mine("v", db=con)) == {"1": 1}


@pytest.mark.parametrize(
    "name", ["shop.sales", "SHOP.Sales", "memory.shop.sales", '"shop"."a.b"', "shop.my sales", "tmp"]
)
def test_table_names(con, name):
    con.execute("CREATE SCHEMA shop")
    for created in ("TABLE shop.sales", 'TABLE shop."a.b"', 'VIEW shop."my sales"', "TEMP TABLE tmp"):
        con.execute(f"CREATE {created} AS SELECT 1, 'a'")
    assert counts(mine(name, db=con)) == {"a": 1}


def test_a_missing_table_lists_the_real_ones(con):
    table(con, "(1, 'a')")
    with pytest.raises(InputError, match=r"no file or table 'tt'.*Tables: t$"):
        mine("tt", db=con)


def test_a_source_database_is_only_read(con):
    with duckdb.connect("shop.duckdb") as shop:
        table(shop, "(1, 'a')")
    before = Path("shop.duckdb").read_bytes()
    assert counts(mine("t", db=con, source_db="shop.duckdb")) == {"a": 1}
    assert Path("shop.duckdb").read_bytes() == before
    assert query(con, "SELECT database_name FROM duckdb_databases() WHERE path IS NOT NULL") == []
    assert counts(mine("t", db="shop.duckdb", source_db="shop.duckdb")) == {"a": 1}


@pytest.mark.parametrize(
    "cells",
    [
        "(2, 0), (0, 1), (1, 1), (0, 0)",
        "(true, false), (NULL, true), (true, true), (false, NULL)",
        "('Yes', 'no'), ('', ' TRUE'), ('1', '0.5'), ('-1', NULL)",
        "(0.5::DOUBLE, 'nan'::DOUBLE), (-1, 1), (1, 1), (0, 0)",
    ],
)
def test_onehot(con, cells, algorithm):
    con.execute(f"CREATE TABLE t AS SELECT 7 AS id, * FROM (VALUES {cells}) AS v(a, b)")
    result = mine("t", db=con, shape="onehot", basket="id", algorithm=algorithm)
    assert (counts(result), result.summary["baskets"]) == ({"a": 2, "b": 2, "a b": 1}, 4)


def test_attributes_are_named_and_numbers_binned():
    frame = pd.DataFrame(
        {
            "id": range(9),
            "age": range(21, 30),
            "gain": [0] * 6 + [5, 6, 90],
            "kids": [1] * 7 + [2, 3],
            "basket": ["x"] * 7 + ["", None],
        }
    )
    result = mine(frame, shape="attributes", basket="id", max_size=1)
    ages = {"age=21..23": 3, "age=24..26": 3, "age=27..29": 3}
    kids = {"kids=1": 7, "kids=2": 1, "kids=3": 1}
    assert counts(result) == {**ages, **kids, "gain=0": 6, "gain=5..90": 3, "basket=x": 7}


@pytest.mark.parametrize(
    "column", ["order", "count", "item id", 'a"b', "it's", "{{ x }}", "basket_1", "column_1", "?"]
)
def test_awkward_names_and_items_stay_text(con, column, algorithm):
    con.register("t", pa.table({column: AWKWARD_ITEMS, "item": [1] * len(AWKWARD_ITEMS)}))
    options = {"db": con, "into": column.replace('"', "") + "'s", "algorithm": algorithm, "max_size": 1}
    result = mine("t", basket="item", item=column, exclude_item=AWKWARD_ITEMS[1], **options)
    assert set(counts(result)) == set(AWKWARD_ITEMS) - {AWKWARD_ITEMS[1]}
    result = mine("t", shape="attributes", basket="item", **options)
    assert set(counts(result)) == {f"{column}={item}" for item in AWKWARD_ITEMS}
