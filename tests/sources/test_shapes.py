"""Sources in each shape."""

import pandas as pd
import pytest
from support.helpers import counts, query

import sqlmine
from sqlmine import InputError

LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


def table(con, values, columns="basket, item"):
    con.execute(f"CREATE TABLE t AS FROM (VALUES {values}) AS v({columns})")
    return "t"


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
        ({"shape": "baskets"}, "'receipt' holds no text as others do.*--basket"),
        ({"shape": "baskets", "item": "product"}, "column of lists.*--split"),
        ({"shape": "onehot", "split": ","}, "--split does not go with"),
        ({"present": "x"}, "--present needs --shape onehot"),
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
