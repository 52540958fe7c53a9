"""`--top` prunes the search."""

import random

import pytest
from support.helpers import rows

import sqlmine
from sqlmine import LimitError


def test_top_by_count_is_not_refused_for_what_it_would_never_count():
    baskets = [range(250)] * 3 + [[0, 1]]
    assert [row["count"] for row in rows(sqlmine.rules(baskets, top=2, by="count"))] == [4, 4]


def test_top_does_not_enumerate_every_rule(monkeypatch):
    monkeypatch.setattr("sqlmine.association.rules.limits.MAX_RULES", 20_000)
    rng = random.Random(0)
    baskets = [[item for item in range(11) if rng.random() < 0.9] for _ in range(200)]
    with pytest.raises(LimitError):
        sqlmine.rules(baskets, min_confidence=0, max_rules=20_000)
    assert sqlmine.rules(baskets, top=5, by="confidence", max_rules=20_000).summary["rules"] == 5
