"""Baskets as people hold them in pandas."""

import numpy as np
import pandas as pd
import pytest
from support.helpers import counts, rows

import sqlmine
from sqlmine import InputError

TEA_AND_JAM = {"tea": 3, "jam": 2, "jam tea": 2}


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


SALES = pd.DataFrame({"sale": [1, 1, 2, 2, 3], "product": ["tea", "jam", "jam", "tea", "tea"]})
RAGGED = pd.DataFrame([["tea", "jam"], ["jam", "tea"], ["tea", None]])
BY_SALE = SALES.groupby("sale")["product"]


@pytest.mark.parametrize("missing", [np.nan, None, pd.NA, pd.NaT, np.float32("nan")])
def test_a_missing_value_in_a_list_is_no_item(missing):
    baskets = [["tea", "jam"], ["tea", missing], ["egg", missing]]
    for source in (baskets, pd.DataFrame({"items": baskets})):
        assert counts(sqlmine.itemsets(source, min_count=2)) == {"tea": 2}


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (RAGGED.to_numpy().tolist(), {}),
        (RAGGED.to_numpy(), {}),
        (RAGGED, {"shape": "baskets"}),
        (RAGGED.assign(empty=np.nan, sale=[1, 2, 3]), {"shape": "baskets", "basket": "sale"}),
        *((BY_SALE.agg(kind), {}) for kind in (set, frozenset, tuple, list)),
        *((BY_SALE.agg(kind).reset_index(), {}) for kind in (set, frozenset, tuple)),
        (BY_SALE.agg(set).to_frame(), {}),
        (BY_SALE.unique(), {}),
        (BY_SALE.unique().reset_index(), {}),
        (SALES.set_index("sale"), {"basket": "sale", "item": "product"}),
        (
            SALES.assign(month=pd.Period("2024-01"), size=pd.cut(SALES["sale"], 2)),
            {"basket": "sale", "item": "product"},
        ),
        (pd.crosstab(SALES["sale"], SALES["product"]), {"shape": "onehot"}),
    ],
)
def test_idioms(source, options):
    before = repr(source)
    assert counts(mine(source, **options)) == TEA_AND_JAM
    assert repr(source) == before


def test_whole_numbers_stay_whole():
    by_sale = SALES.assign(product=[10, 20, 20, 10, 10]).groupby("sale")["product"]
    ragged = pd.DataFrame([[10, 20], [20, 10], [10, None]])
    for source in (by_sale.unique(), by_sale.unique().reset_index(), [[10, 20], [20, 10], [10, np.nan]]):
        assert [row["items"] for row in rows(mine(source))] == [[10], [20], [10, 20]]
    assert counts(mine(ragged, shape="baskets")) == {"10": 3, "20": 2, "10 20": 2}


def test_the_ranges_of_cut():
    frame = pd.DataFrame(
        {"age": pd.cut([5, 15, 16, np.nan], [0, 10, 20]), "buys": ["no", "yes", "yes", "no"]}
    )
    assert counts(mine(frame, shape="attributes"))["age=(10, 20] buys=yes"] == 2
    assert sqlmine.tree(frame.dropna(), target="buys").summary["leaves"] == 2


def test_a_list_of_flags_is_refused():
    with pytest.raises(InputError, match="one-hot matrix"):
        mine([[True, False], [True, True]])


def test_numbers_among_words_have_one_spelling():
    assert counts(mine([["a", 1], [1, 2.5], [1.0]], max_size=1)) == {"1": 3, "2.5": 1, "a": 1}


def test_a_sparse_column_beside_lists():
    frame = pd.DataFrame(
        {"items": [["tea", "jam"]] * 2 + [["tea"]], "sale": pd.arrays.SparseArray([0, 0, 0])}
    )
    assert counts(mine(frame, item="items")) == TEA_AND_JAM


def test_a_condition_on_a_one_hot_frame_lists_its_columns():
    with pytest.raises(InputError, match=r"Columns: tea, jam$"):
        mine(pd.DataFrame({"tea": [1], "jam": [1]}), shape="onehot", where="egg = 1")
