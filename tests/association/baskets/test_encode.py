"""What counts as an item and as a basket."""

import pytest
from support.helpers import counts
from support.receipts import baskets

import sqlmine
from sqlmine import InputError


def test_an_item_counts_once_per_basket(algorithm):
    assert counts(sqlmine.itemsets(baskets("aab a"), min_count=1, algorithm=algorithm)) == {
        "a": 2,
        "b": 1,
        "a b": 1,
    }
    assert counts(sqlmine.itemsets(baskets("bbba a"), min_count=2, algorithm=algorithm)) == {"a": 2}


def test_excluded_items_leave_their_baskets_counted():
    result = sqlmine.itemsets(baskets("ap ap p"), exclude_item=["p", "q"])
    assert (counts(result), result.summary["baskets"]) == ({"a": 2}, 3)
    assert result.summary["notes"] == ["--exclude-item 'q' is not among the items."]
    assert counts(sqlmine.itemsets([[1, 22], [1, 22]], exclude_item=22)) == {"1": 2}


def test_basket_size_counts_different_items_after_exclusion():
    result = sqlmine.itemsets(baskets("aaab abp axy"), max_basket_size=2, exclude_item="p")
    assert counts(result) == {"a": 2, "b": 2, "a b": 2}
    assert (result.summary["baskets"], result.summary["oversized_baskets"]) == (2, 1)
    with pytest.raises(InputError, match="every basket is over"):
        sqlmine.itemsets(baskets("ab"), max_basket_size=1)


@pytest.mark.slow
def test_a_million_rare_items_need_little_memory(con, algorithm):
    con.execute(
        "CREATE TABLE t AS SELECT range AS basket, unnest(['bag', 'sku' || range]) FROM range(1000000)"
    )
    result = sqlmine.rules("t", db=con, min_count=2, algorithm=algorithm, memory_limit="500MB")
    assert counts(result) == {"bag": 1_000_000}
