"""C4.5, against published results and the oracle."""

import random

import pyarrow as pa
import pytest
from support import tree_oracle
from support.random_trees import (
    assert_same_predictions,
    assert_same_tree,
    random_records,
    vary_the_plan,
    weighted,
)
from support.tree_helpers import leaves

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
