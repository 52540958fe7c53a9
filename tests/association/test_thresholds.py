"""Minimum support, confidence and lift are inclusive and exact."""

from decimal import Decimal
from fractions import Fraction

import pytest
from support.helpers import counts, rows
from support.receipts import baskets

import sqlmine


@pytest.mark.parametrize("support", [0.07, "0.07", "7%", " 7 % ", "7e-2", Decimal("0.07"), Fraction(7, 100)])
def test_support_is_exact(support, algorithm):
    result = sqlmine.itemsets([["tea", "jam"]] * 7 + [["egg"]] * 93, min_support=support, algorithm=algorithm)
    assert counts(result)["jam tea"] == 7


@pytest.mark.parametrize(("confidence", "kept"), [(0.8, 2), ("0.8" + "0" * 30 + "1", 1), (1e-30, 2)])
def test_confidence_is_inclusive_and_exact(confidence, kept, algorithm):
    result = sqlmine.rules(baskets("ab ab ab ab a c"), min_confidence=confidence, algorithm=algorithm)
    assert len(rows(result)) == kept


@pytest.mark.parametrize(("lift", "kept"), [(1.2, 2), ("1.2000000000000000000001", 0), ("1e60", 0)])
def test_lift_is_inclusive_and_exact(lift, kept):
    assert len(rows(sqlmine.rules(baskets("ab ab ab ab a c"), min_lift=lift))) == kept


@pytest.mark.parametrize(
    ("options", "size", "min_count"),
    [
        ({}, 50, 2),
        ({}, 301, 4),
        ({"min_support": "1%"}, 50, 1),
        ({"min_count": 1}, 301, 1),
        ({"min_count": 3, "min_support": 0.1}, 50, 5),
        ({"min_count": 7, "min_support": 0.1}, 50, 7),
    ],
)
def test_the_minimum_count(options, size, min_count):
    assert sqlmine.itemsets([["a"]] * size, **options).summary["min_count"] == min_count
