"""Data frames and lists of baskets."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support.helpers import counts

import sqlmine
from sqlmine import InputError

LONG = {"order": [1, 1, 2], "product": ["a", "b", "a"]}
LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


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
