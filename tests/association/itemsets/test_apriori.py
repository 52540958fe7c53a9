"""Apriori's steps, on the examples of its paper and of the lectures."""

import doctest
import re
from pathlib import Path

import pytest
from support.helpers import rows
from support.receipts import baskets

import sqlmine
from sqlmine import LimitError
from sqlmine.association.itemsets import apriori


def test_apriori_refuses_too_many_candidates(monkeypatch):
    monkeypatch.setattr(apriori, "MAX_CANDIDATES", 5)
    with pytest.raises(LimitError, match=r"6 candidates.*--algorithm auto"):
        sqlmine.itemsets(baskets("abcd abcd"), algorithm="apriori")


def joined_and_pruned(baskets, size=3):
    """How many candidates the join step made, and those that the prune step left."""
    result = sqlmine.itemsets(
        baskets, min_count=1, algorithm="apriori", keep_candidates=True, show_sql="steps.sql"
    )
    joined = re.search(rf"(?s)make a candidate of {size}.*?ms, (\d+) rows", Path("steps.sql").read_text())
    return int(joined[1]), [list(row.values()) for row in rows(result, f"c{size}")]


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


def test_the_example_in_the_docstring():
    outcome = doctest.testmod(apriori)
    assert outcome.attempted
    assert not outcome.failed


def test_the_papers_join_gives_1234_and_1345_and_its_prune_leaves_1234():
    l3 = [[1, 2, 3], [1, 2, 4], [1, 3, 4], [1, 3, 5], [2, 3, 4]]
    assert joined_and_pruned(l3, size=4) == (2, [[1, 2, 3, 4]])
