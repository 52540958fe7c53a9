"""`--top` and `--non-redundant` give the same rules from a pruned search as from a whole one."""

import random

import pandas
import pytest
from support.helpers import rows
from support.plans import prune_at_once

import sqlmine
from sqlmine.association.measures.definitions import BOUNDED


def implied_items(rng):
    """Rows in which many items imply others, in two stores."""
    made = []
    for basket in range(rng.randint(20, 60)):
        a, b, c, d = (rng.random() < chance for chance in (0.5, 0.6, 0.7, 0.5))
        flags = [a, b, c, d, a, a or b, b and c, c or d, True]
        made += [("ns"[basket % 2], basket, item) for item, flag in enumerate(flags) if flag]
    return pandas.DataFrame(made, columns=["store", "basket", "item"])


def compare(db, rng, monkeypatch, options):
    sometimes = {
        "max_size": rng.randint(3, 5),
        "min_confidence": rng.choice(["0.6", "1"]),
        "min_lift": "1.1",
        "algorithm": rng.choice(["apriori", "eclat"]),
        "segment": "store",
    }
    options = {name: value for name, value in sometimes.items() if rng.random() < 0.3} | options
    options |= {"basket": "basket", "item": "item", "min_count": rng.randint(2, 5), "db": db}
    options |= {"min_segment_baskets": 1} if "segment" in options else {}
    frame = implied_items(rng)
    whole = sqlmine.rules(frame, **options, into="whole")
    prune_at_once(monkeypatch)
    pruned = sqlmine.rules(frame, **options, into="pruned")
    assert rows(pruned) == rows(whole)
    assert pruned.summary["is_narrowed"]
    return pruned.summary["itemsets"] / whole.summary["itemsets"]


@pytest.mark.parametrize("seed", range(24))
def test_the_best_rules(con, seed, monkeypatch):
    rng = random.Random(seed)
    measures = sorted(BOUNDED - {"count", "support"})
    options = {"top": rng.choice([1, 4, 30]), "by": measures[seed % len(measures)]}
    assert compare(con, rng, monkeypatch, options | {"max_consequent": rng.choice([None, None, 1, 2])}) < 1


@pytest.mark.parametrize("seed", range(12))
def test_non_redundant_rules(con, seed, monkeypatch):
    rng = random.Random(seed)
    bound = rng.choice(
        [{"max_consequent": 1}, {"max_consequent": 2}, {"consequent": ["6"]}, {"consequent": ["4", "5"]}]
    )
    assert compare(con, rng, monkeypatch, {"non_redundant": True, **bound}) <= 1


def test_the_best_rules_of_mushroom_need_few_of_its_millions_of_itemsets(public):
    result = sqlmine.rules(public / "mushroom.dat.gz", min_support="5%", top=10)
    assert result.summary["itemsets"] < 100_000
    # The best lift of any split of any closed set, by brute force.
    assert [row["lift"] for row in rows(result)] == [pytest.approx(8124 / 496)] * 10


@pytest.mark.parametrize(("support", "rules"), [("5%", 269), ("1%", 779)])
def test_the_non_redundant_signs_of_poison(public, support, rules):
    options = {"shape": "attributes", "consequent": "class=p", "min_confidence": "99%", "non_redundant": True}
    result = sqlmine.rules(public / "mushroom.csv", min_support=support, **options)
    assert result.summary["rules"] == rules
    assert result.summary["itemsets"] < 300_000
