import re
from pathlib import Path

import pytest
from support.helpers import rows, rule

import sqlmine


def joined_and_pruned(pairs):
    """How many candidates of three the join made, and the result."""
    result = sqlmine.itemsets(
        pairs, min_count=1, algorithm="apriori", keep_candidates=True, show_sql="steps.sql"
    )
    joined = re.search(r"(?s)make a candidate of 3.*?ms, (\d+) rows", Path("steps.sql").read_text())
    return int(joined[1]), [list(row.values()) for row in rows(result, "c3")]


def test_milk_noodles_tights():
    pairs = ["milk noodles", "milk tights", "noodles peas", "noodles quorn", "noodles tights"]
    assert joined_and_pruned([pair.split() for pair in pairs]) == (4, [["milk", "noodles", "tights"]])


def test_acd():
    assert joined_and_pruned([list(pair) for pair in ["ac", "ad", "cd", "ce", "cf"]]) == (4, [list("acd")])


def test_c4_is_empty():
    baskets = [list(basket) for basket in ["acd", "ce", "cf"]]
    result = sqlmine.itemsets(baskets, min_count=1, algorithm="apriori", keep_candidates=True)
    assert [len(rows(result, part)) for part in ("l2", "c3", "l3", "c4")] == [5, 1, 1, 0]


def test_level_k_is_pruned_by_k_minus_2_clauses():
    sqlmine.itemsets([list("abcde")], min_count=1, algorithm="apriori", show_sql="steps.sql")
    prunes = re.findall(r"(?s)which gives C(\d).*?\n(SELECT.*?);\n", Path("steps.sql").read_text())
    assert {int(size): sql.count("NOT EXISTS") for size, sql in prunes} == {2: 0, 3: 1, 4: 2, 5: 3, 6: 4}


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
