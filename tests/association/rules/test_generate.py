"""Rule generation and its limit."""

import pytest
from support.helpers import rows, rule
from support.receipts import baskets

import sqlmine
from sqlmine import LimitError


def test_consequents_of_any_size(algorithm):
    options = {"min_confidence": 1, "algorithm": algorithm}
    every = sqlmine.rules(baskets("abc abc"), **options)
    assert len(rows(every)) == 12
    assert rule(every, ["a"], ["b", "c"])["conviction"] is None
    assert len(rows(sqlmine.rules(baskets("abc abc"), max_consequent=1, **options))) == 9


def test_the_rule_limit_counts_the_rules_that_pass():
    assert sqlmine.rules(baskets("abc abc"), max_rules=12).summary["rules"] == 12
    with pytest.raises(LimitError, match="more than 11 rules"):
        sqlmine.rules(baskets("abc abc"), max_rules=11)
    assert sqlmine.rules(baskets("abc abc"), max_rules=11, min_lift=2).summary["rules"] == 0
