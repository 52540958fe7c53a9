"""Significance and adjusted lift are not fooled by chance."""

import random
import statistics

import pandas
import pytest
from support import shop
from support.helpers import rows

import sqlmine


@pytest.mark.parametrize("seed", range(5))
def test_independent_items_give_no_significant_rule(seed):
    rng = random.Random(seed)
    baskets = [[item for item in range(40) if rng.random() < 0.12] for _ in range(2000)]
    result = sqlmine.rules(baskets, min_count=4, min_confidence=0, metrics=True, negative=True)
    found = rows(result, "rule_metrics")
    assert sum(row["p_value"] < 0.05 for row in found) > 100
    assert min(row["p_adjusted"] for row in found) > 0.05
    assert result.summary["negative_rules"] == 0


@pytest.mark.parametrize("seed", range(3))
def test_adjusted_lift_sees_through_uneven_basket_sizes(seed):
    rng = random.Random(seed)
    popularity = [1 / (item + 5) for item in range(60)]
    baskets = [
        rng.choices(range(60), popularity, k=rng.choice([1] * 6 + [2, 2, 3, 5, 12, 40])) for _ in range(12000)
    ]
    for basket in rng.sample(baskets, 600):
        basket += [100, 101]
    found = rows(
        sqlmine.rules(baskets, min_count=300, min_confidence=0, max_size=3, metrics=True), "rule_metrics"
    )
    chance = [row for row in found if max(row["antecedent"] + row["consequent"]) < 100]
    assert {len(row["antecedent"]) for row in chance} == {1, 2}
    assert min(row["lift"] for row in chance) > 2
    assert all(0.85 < row["adjusted_lift"] < 1.15 for row in chance)
    assert statistics.mean(row["adjusted_lift"] for row in chance) == pytest.approx(1, abs=0.02)
    assert min(row["adjusted_lift"] for row in found if row not in chance) > 3


def test_opportunity_never_exceeds_what_the_consequent_sells():
    sales = (
        [(n, "milk", 1) for n in range(1000)] + [(n, "beef", 50) for n in (1, 2, 3)] + [(-1, "tea", 1)] * 2
    )
    frame = pandas.DataFrame(sales, columns=["basket", "item", "price"])
    options = {"basket": "basket", "item": "item", "value": "price", "min_count": 2}
    assert (
        0 < max(row["opportunity"] for row in rows(sqlmine.rules(frame, **options, min_confidence=0))) < 150
    )


@pytest.mark.parametrize("by", ["excess_baskets", "excess_value"])
def test_rules_can_be_ranked_by_their_excess(by):
    options = {"basket": "receipt", "item": "code", "value": "price", "min_confidence": 0}
    every = rows(sqlmine.rules(shop.sales(), **options, metrics=True), "rule_metrics")
    best = rows(sqlmine.rules(shop.sales(), **options, top=3, by=by), "rule_metrics")
    assert sorted(row[by] for row in best) == sorted(row[by] for row in every)[-3:]


def test_the_summary_warns_of_habits_until_they_are_left_out():
    habit = [(n, item, 0) for n in range(12) for item in ("gin", "lime")]
    common = [(n, item, n) for n in range(100, 200) for item in ("tea", "milk")]
    options = {"basket": "basket", "item": "item", "customer": "customer"}
    frame = pandas.DataFrame(habit + common, columns=list(options))
    [note] = sqlmine.rules(frame, **options).summary["notes"]
    assert "fewer than 10 customers" in note
    assert "2 of 4" in note
    assert sqlmine.rules(frame, **options, min_customers=10).summary["notes"] == [
        "Rules left out by --min-customers: 2."
    ]
