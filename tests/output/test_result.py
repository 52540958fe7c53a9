import doctest

import pytest

import sqlmine
from sqlmine import InputError
from sqlmine.api import mining

BASKETS = [["tea", "jam"], ["tea", "jam"], ["tea"], ["egg"]]


def test_frames():
    result = sqlmine.rules(BASKETS)
    assert result.to_pandas()["confidence"].tolist() == [1, 2 / 3]
    assert result.to_polars("itemsets")["items"].to_list() == [["tea"], ["jam"], ["jam", "tea"]]
    assert result.to_arrow("l2").to_pylist() == [
        {"item_1": "jam", "item_2": "tea", "count": 2, "support": 0.5}
    ]
    with pytest.raises(InputError, match=r"no part 'rule'. Did you mean 'rules'"):
        result.to_pandas("rule")


def test_a_notebook_shows_the_top_rules_as_text():
    html = sqlmine.rules([["<script>", "a&b"]] * 2, into="<b>")._repr_html_()
    assert "<td>&lt;script&gt;</td><td>a&amp;b</td><td>2</td>" in html
    assert "<script>" not in html
    assert html.count("<b>") == 1


def test_results_in_memory_are_independent():
    first, second = sqlmine.itemsets([["a"]] * 2), sqlmine.itemsets([["b"]] * 2)
    assert [result.top()[0]["items"] for result in (first, second)] == [["a"], ["b"]]
    assert first.db.execute("SELECT item_1 FROM baskets_l1").fetchall() == [("a",)]


def test_a_replaced_result_does_not_pass_for_the_new_one(con):
    first = sqlmine.rules(BASKETS, db=con)
    sqlmine.rules(BASKETS, db=con, min_confidence=1)
    with pytest.raises(InputError, match="a later run has replaced baskets"):
        first.to_pandas()


def test_show_finds_a_result_by_its_name_or_a_tables(monkeypatch):
    monkeypatch.setenv("SQLMINE_DB", "shop.duckdb")
    stored = sqlmine.rules(BASKETS, into="orders")
    assert sqlmine.show("Orders").summary.items() > stored.summary.items()
    assert sqlmine.show("orders_rules", limit=1).top() == stored.top(1)
    assert "2 rules and 3 itemsets from 4 baskets" in repr(stored)
    with pytest.raises(InputError, match="Did you mean 'orders'"):
        sqlmine.show("order")


def test_the_examples_in_docstrings():
    outcome = doctest.testmod(mining)
    assert outcome.attempted
    assert not outcome.failed
