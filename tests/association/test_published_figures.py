"""Figures that arules and PyFIM give on public data."""

import pytest
from support.helpers import query, rows, rule

import sqlmine

SLOW_APRIORI = pytest.mark.parametrize(
    "algorithm", ["auto", *(pytest.param(name, marks=pytest.mark.slow) for name in ("apriori", "eclat"))]
)

FREQUENT_CLOSED_AND_MAXIMAL = [
    ("chess", 2_557, (8_227, 5_083, 226)),
    ("chess", 1_918, (254_944, 98_392, 3_323)),
    ("mushroom", 813, (574_431, 4_885, 547)),
    ("retail", 89, (7_589, 7_572, 3_452)),
    ("T10I4D100K", 100, (27_532, 26_806, 4_054)),
    ("connect", 60_802, (27_127, 3_486, 222)),
]


def test_groceries(public, algorithm):
    options = {"basket": "basket", "item": "item", "min_support": 0.001, "algorithm": algorithm}
    result = sqlmine.rules(public / "groceries_long.csv", **options)
    assert (result.summary["itemsets"], result.summary["rules"]) == (13_492, 5_829)
    assert sum(len(row["consequent"]) == 1 for row in rows(result)) == 5_668
    honey = rule(result, ["honey"], ["whole milk"])
    assert (honey["confidence"], honey["lift"]) == pytest.approx((0.7333333, 2.870009), abs=5e-7)


@pytest.mark.parametrize(
    ("support", "confidence", "rules"), [(0.001, 0.5, 5668), (0.001, 0.8, 410), (0.006, 0.25, 463)]
)
def test_groceries_with_one_item_consequents(public, algorithm, support, confidence, rules):
    options = {
        "min_support": support,
        "min_confidence": confidence,
        "max_consequent": 1,
        "algorithm": algorithm,
    }
    assert (
        sqlmine.rules(public / "groceries_baskets.csv", shape="baskets", **options).summary["rules"] == rules
    )


@SLOW_APRIORI
def test_adult(public, algorithm):
    path, options = public / "adult_arules_baskets.csv.gz", {"shape": "baskets", "algorithm": algorithm}
    assert sqlmine.itemsets(path, min_support=0.05, **options).summary["itemsets"] == 8_496
    result = sqlmine.rules(
        path, min_support=0.01, min_confidence=0.6, max_size=10, max_consequent=1, **options
    )
    assert result.summary["rules"] == 276_437


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algorithm", "name", "min_count", "expected"),
    [
        # Apriori takes a minute for so many itemsets.
        pytest.param(
            algorithm, *case, marks=[pytest.mark.long] * (algorithm == "apriori" and case[2][0] > 10**5)
        )
        for algorithm in ("auto", "apriori", "eclat", "fpgrowth")
        for case in FREQUENT_CLOSED_AND_MAXIMAL
    ],
)
def test_frequent_closed_and_maximal(public, con, algorithm, name, min_count, expected):
    path = public / f"{name}.dat.gz"
    sqlmine.itemsets(path, db=con, into="x", min_count=min_count, metrics=True, algorithm=algorithm)
    assert query(
        con, "SELECT count(*), count_if(is_closed), count_if(is_maximal) FROM x_itemset_metrics"
    ) == [expected]


def test_a_compound_key(public):
    result = sqlmine.itemsets(
        public / "Groceries_dataset.csv", basket=["Member_number", "Date"], item="itemDescription"
    )
    assert result.summary["baskets"] == 14_963


def test_online_retail(public):
    options = {"basket": "InvoiceNo", "item": "Description", "where": "Quantity > 0"}
    result = sqlmine.rules(public / "online_retail.csv.gz", **options)
    assert rule(result, ["PINK REGENCY TEACUP AND SAUCER"], ["GREEN REGENCY TEACUP AND SAUCER"])["lift"] > 10
