"""C4.5, against published results and the oracle."""

import random

import pandas as pd
import pyarrow as pa
import pytest
from support import tree_oracle
from support.helpers import rows
from support.random_trees import (
    assert_same_predictions,
    assert_same_tree,
    random_records,
    vary_the_plan,
    weighted,
)
from support.tree_helpers import leaves, not_on_spark, predict_both_ways

import sqlmine
from sqlmine.trees.grow import thresholds


def test_numeric_weather_as_c45_has_it(public):
    result = sqlmine.tree(public / "weather_numeric.csv", target="play")
    assert leaves(result)["outlook = sunny and humidity <= 75"] == "yes"
    assert (result.summary["algorithm"], result.summary["leaves"]) == ("c45", 5)
    assert result.summary["notes"] == ["Chose c45, because some attributes are numeric."]


@pytest.mark.slow
def test_adult(public):
    assert sqlmine.tree(public / "adult.csv", target="income", holdout="1/3").summary["accuracy"] >= 0.855


@pytest.mark.slow
def test_soybean_whose_classes_follow_its_missing_values(public):
    summary = sqlmine.tree(public / "soybean.arff", target="class", algorithm="c45", folds=10).summary
    assert summary["tested_rows"] == 683
    assert summary["accuracy"] >= 0.9


@pytest.mark.parametrize("seed", range(14))
def test_against_the_oracle(db, seed, monkeypatch):
    rng = random.Random(seed)
    vary_the_plan(monkeypatch, rng)
    monkeypatch.setattr(thresholds, "_BUCKETED_FROM_VALUES", seed % 2 * 10**9)
    numeric, prune = rng.choice(["", "A", "ACE", "ABCDE"]), rng.choice([True, False])
    records = random_records(rng, rng.randint(30, 200), numeric, nulls=rng.choice([0, 0.1]))
    result = sqlmine.tree(pa.Table.from_pylist(records), db=db, target="label", algorithm="c45", prune=prune)
    expected = tree_oracle.c45(weighted(records), numeric, prune)
    assert_same_tree(result, expected)
    assert_same_predictions(db, result, expected, random_records(rng, 60, numeric, nulls=0.15, words="abcde"))


def test_many_classes_against_the_oracle():
    rng = random.Random(0)
    records = [
        r | {"label": f"c{(r['A'] or 0) + rng.randrange(3):02}"}
        for r in random_records(rng, 120, "ACE", nulls=0.05)
    ]
    result = sqlmine.tree(pa.Table.from_pylist(records), target="label", max_depth=3, prune=False)
    assert result.summary["classes"] > 20
    assert_same_tree(result, tree_oracle.c45(weighted(records), "ACE", prune=False, max_depth=3))


@not_on_spark
def test_rows_that_lack_the_value_of_a_very_wide_split_are_pooled(db):
    """They still count in every branch, but their other values no longer do: x would split each branch."""
    known = [(f"v{n}", "pq"[n % 2 == 0], "ab"[n % 2]) for n in range(300)] * 4
    frame = pd.DataFrame(
        known + [(None, "p", "a"), (None, "q", "b"), (None, "p", "b"), (None, "q", "b")] * 300,
        columns=["t", "x", "label"],
    )
    model = sqlmine.tree(frame, db=db, target="label", algorithm="c45", min_leaf=1, prune=False)
    assert [node["count"] for node in rows(model)] == pytest.approx([2400] + [8] * 300)
    fresh = "SELECT * FROM (VALUES (1, NULL, 'p'), (2, 'v0', 'p')) AS v(id, t, x)"
    assert predict_both_ways(db, model, fresh) == ["b", "a"]
