"""`--antecedent`, `--consequent` and `--containing`."""

import pytest
from support.helpers import itemset, rule

import sqlmine
from sqlmine import LimitError


def test_baskets_without_the_consequent_still_count():
    result = sqlmine.rules([["a", "e"], ["a"], ["b", "e"]], min_count=1, consequent="e")
    assert rule(result, ["a"], ["e"])["confidence"] == 0.5


def test_constraints_and_top_make_a_hopeless_search_small():
    wholesale = [list(range(100, 140))] * 2
    with pytest.raises(LimitError):
        sqlmine.rules([[1, 2]] * 3 + wholesale)
    for options in ({"consequent": 2}, {"containing": 1}, {"antecedent": 1}, {"top": 1, "by": "support"}):
        result = sqlmine.rules([[1, 2]] * 3 + wholesale, **options)
        assert rule(result, [1], [2])["count"] == 3
        assert result.summary["is_narrowed"]
        assert (itemset(result, 1)["is_maximal"], itemset(result, 1, 2)["is_maximal"]) == (False, None)
