"""Measures, on examples worked by hand and on published figures."""

import math

import pytest
from scipy.stats import fisher_exact
from support.helpers import itemset, query, rows, rule
from support.receipts import baskets

import sqlmine


def test_collective_strength(algorithm):
    result = sqlmine.itemsets(baskets("abc abc a z"), metrics=True, algorithm=algorithm)
    assert itemset(result, "a", "b", "c")["collective_strength"] == pytest.approx(9)
    assert itemset(result, "b", "c")["collective_strength"] == math.inf
    assert itemset(result, "a")["collective_strength"] is None


def test_groceries_has_18_redundant_rules_of_410_and_scipys_p_values(public):
    options = {"min_support": 0.001, "min_confidence": 0.8, "max_consequent": 1, "metrics": True}
    found = rows(sqlmine.rules(public / "groceries_baskets.csv", shape="baskets", **options), "rule_metrics")
    assert (len(found), sum(row["is_redundant"] for row in found)) == (410, 18)
    for row in found:
        both, left, right = row["count"], row["antecedent_count"], row["consequent_count"]
        table = [[both, left - both], [right - both, 9835 - left - right + both]]
        assert row["p_value"] == pytest.approx(fisher_exact(table, alternative="greater").pvalue, rel=1e-8)


def test_an_odds_ratio_is_never_negative():
    result = sqlmine.rules([["a", "b"], ["a"], ["c"]], min_count=1, metrics=True)
    assert [row["odds_ratio"] for row in rows(result, "rule_metrics")] == [float("inf")] * 2


def test_large_amounts_add_up(db):
    query(
        db,
        "CREATE TABLE t AS SELECT *, 9e12 AS v FROM (VALUES (1), (2)) AS b(b), (VALUES (1), (2)) AS i(i)",
    )
    assert rows(sqlmine.rules("t", db=db, basket="b", item="i", value="v"))[0]["value"] == 36e12


def test_confidence_of_one_and_two_item_consequents(algorithm):
    baskets = [["beer", "cheese", "eggs"]] * 3 + [["beer", "cheese"], ["beer"]] + [["tea"]] * 5
    result = sqlmine.rules(baskets, algorithm=algorithm)
    assert rule(result, ["beer", "cheese"], ["eggs"])["confidence"] == 0.75
    assert rule(result, ["beer"], ["cheese", "eggs"])["confidence"] == 0.6


def test_lift_and_leverage(algorithm):
    baskets = [["bread", "powder"]] * 20 + [["bread"]] * 80 + [["powder"]] * 20 + [["other"]] * 880
    found = rule(sqlmine.rules(baskets, algorithm=algorithm), ["powder"], ["bread"])
    assert (found["lift"], found["leverage"]) == (5, 0.016)
    assert found["count"] / found["lift"] == pytest.approx(4)


def test_coverage(fixtures, algorithm):
    result = sqlmine.rules(
        fixtures / "lecture_baskets.csv", shape="baskets", min_count=1, algorithm=algorithm
    )
    found = rule(result, ["beer", "cheese"], ["honey"])
    assert (found["coverage"], found["confidence"]) == (0.1, 0.5)
