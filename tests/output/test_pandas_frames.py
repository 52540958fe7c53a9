"""Results in pandas."""

import math
import pickle
from datetime import datetime

import numpy as np
import pandas as pd
import pytest

import sqlmine
from sqlmine import InputError

BASKETS = [["tea", "jam", "bag"]] * 2 + [["tea", "bag"], ["egg", "bag"]]


@pytest.fixture
def rules():
    return sqlmine.rules(BASKETS, min_count=2, min_confidence=0.6).to_pandas()


def test_lists_can_be_compared(rules):
    for wanted in (("tea",), "tea"):
        assert list(map(list, rules[rules["antecedent"] == wanted]["antecedent"])) == [["tea"]] * 3
        assert (rules["antecedent"] != wanted).sum() == len(rules) - 3
    assert (rules["antecedent"] == ("bag", "tea")).sum() == 1
    assert (rules["antecedent"] == frozenset({"tea", "bag"})).sum() == 1
    assert rules["antecedent"].isin([("tea",), ("bag", "tea")]).sum() == 4
    assert (rules["antecedent"] == rules["antecedent"][0]).any()
    assert not (rules["antecedent"] == rules["consequent"]).any()


def test_lists_can_be_grouped_pivoted_sorted_and_joined(rules):
    assert rules.groupby("antecedent").size().to_dict()[("tea",)] == 3
    assert rules["antecedent"].value_counts().sum() == len(rules)
    pivot = rules.pivot(index="antecedent", columns="consequent", values="count")
    assert pivot.shape == (rules["antecedent"].nunique(), rules["consequent"].nunique())
    assert pivot.sum().sum() == rules["count"].sum()
    assert list(map(tuple, rules.sort_values("antecedent")["antecedent"])) == sorted(
        map(tuple, rules["antecedent"])
    )
    assert len(rules.merge(pickle.loads(pickle.dumps(rules)), on=["antecedent", "consequent"])) == len(rules)
    assert len(pd.concat([rules, rules]).drop_duplicates()) == len(rules)


def test_a_cell_still_does_what_an_array_did(rules):
    cell = next(items for items in rules["antecedent"] if items == ["bag", "tea"])
    assert (cell.tolist(), cell.size, cell.shape, cell[1], cell[:1].tolist()) == (
        ["bag", "tea"],
        2,
        (2,),
        "tea",
        ["bag"],
    )
    assert (cell == "tea").any()
    assert (cell == np.array(["bag", "tea"])).all()
    assert list(cell[cell != "tea"]) == ["bag"]
    assert np.isin(cell, ["tea"]).tolist() == [False, True]
    assert rules["antecedent"].str.join("+").str.contains("bag+tea", regex=False).any()
    assert len(rules.explode("antecedent")) == rules["antecedent"].str.len().sum()
    rules.to_parquet("rules.parquet")
    assert list(map(list, pd.read_parquet("rules.parquet")["antecedent"])) == list(
        map(list, rules["antecedent"])
    )


@pytest.mark.parametrize("item", [7, 1.5, datetime(2024, 1, 31, 9)])
def test_items_keep_their_type(item):
    assert list(sqlmine.itemsets([[item], [item]]).to_pandas()["items"][0]) == [item]


def test_the_style_of_mlxtend(db):
    result = sqlmine.rules(BASKETS, min_count=2, min_confidence=0.6, db=db)
    itemsets = result.to_pandas("itemsets", style="mlxtend")
    assert list(itemsets.columns) == ["support", "itemsets"]
    assert dict(zip(itemsets["itemsets"], itemsets["support"], strict=True))[frozenset({"jam", "tea"})] == 0.5
    rules = {
        (row["antecedents"], row["consequents"]): row
        for row in result.to_pandas(style="mlxtend").to_dict("records")
    }
    tea, jam, bag = (frozenset([item]) for item in ("tea", "jam", "bag"))
    assert list(rules[tea, jam].items()) == [
        *{
            "antecedents": tea,
            "consequents": jam,
            "antecedent support": 0.75,
            "consequent support": 0.5,
        }.items(),
        *{
            "support": 0.5,
            "confidence": 2 / 3,
            "lift": 4 / 3,
            "representativity": 1,
            "leverage": 0.125,
        }.items(),
        *{
            "conviction": 1.5,
            "zhangs_metric": 1,
            "jaccard": 2 / 3,
            "certainty": 1 / 3,
            "kulczynski": 5 / 6,
        }.items(),
    ]
    # Every basket has a bag, and there sqlmine's own measures are NULL.
    assert [rules[tea, bag][name] for name in ("conviction", "zhangs_metric", "certainty")] == [
        math.inf,
        0,
        0,
    ]


def test_the_style_keeps_filters_and_segments():
    sales = pd.DataFrame({"items": BASKETS * 2, "shop": list("aaaabbbb")})
    result = sqlmine.rules(sales, item="items", segment="shop", min_segment_baskets=1, min_count=2)
    frame = sqlmine.show(result, segment="b", sort="count", limit=2).to_pandas(style="mlxtend")
    assert (list(frame["segment"]), frame["support"][0]) == (["b", "b"], 0.75)


def test_what_has_no_such_style():
    result = sqlmine.rules(BASKETS)
    with pytest.raises(InputError, match="for rules and itemsets"):
        result.to_pandas("l1", style="mlxtend")
    with pytest.raises(InputError, match="not 'arules'"):
        result.to_pandas(style="arules")
