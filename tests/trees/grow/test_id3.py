"""ID3, against published trees and the oracle."""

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
from support.tree_helpers import leaves

import sqlmine


def test_weather_as_quinlan_has_it(public):
    result = sqlmine.tree(public / "weather_nominal.csv", target="play")
    gains = {row["attribute"]: row["gain"] for row in rows(result, "gains") if row["node_id"] == 1}
    expected = {"outlook": 0.2467, "humidity": 0.1518, "windy": 0.0481, "temperature": 0.0292}
    assert gains == pytest.approx(expected, abs=5e-5)
    assert rows(result)[0]["entropy"] == pytest.approx(0.9403, abs=5e-5)
    overcast = rows(result, "tree_rules")[0]
    assert (overcast["coverage"], overcast["confidence"], overcast["lift"]) == pytest.approx(
        (4 / 14, 1, 14 / 9)
    )
    assert result.summary["leaves"] == 5


def test_contact_lenses(public):
    result = sqlmine.tree(public / "contact-lenses.csv", target="contact-lenses")
    assert [node["attribute"] for node in rows(result)[1:5]] == ["tear-prod-rate"] * 2 + ["astigmatism"] * 2
    assert (result.summary["leaves"], result.summary["depth"]) == (9, 4)


@pytest.mark.parametrize(("name", "count"), [("mushroom", 24), ("car", 296), ("tic-tac-toe", 218)])
def test_leaves_of_plain_id3(public, name, count):
    assert sqlmine.tree(public / f"{name}.csv", target="class").summary["leaves"] == count


def test_xor_is_split_at_zero_gain():
    frame = pd.DataFrame({"A": [False, False, True, True], "B": [False, True] * 2, "label": [0, 1, 1, 0]})
    result = sqlmine.tree(frame, target="label")
    assert sorted(leaves(result).values()) == [0, 0, 1, 1]
    assert {rule["confidence"] for rule in rows(result, "tree_rules")} == {1}


@pytest.mark.parametrize("seed", range(12))
def test_against_the_oracle(db, seed, monkeypatch):
    rng = random.Random(seed)
    vary_the_plan(monkeypatch, rng)
    records = random_records(rng, rng.randint(8, 150), nulls=rng.choice([0, 0.1]))
    limits = {"max_depth": rng.choice([None, None, 2]), "min_leaf": rng.choice([1, 1, 3])}
    result = sqlmine.tree(pa.Table.from_pylist(records), db=db, target="label", **limits)
    expected = tree_oracle.id3(weighted(records), "ABCDE", **limits)
    assert_same_tree(result, expected)
    assert_same_predictions(db, result, expected, random_records(rng, 60, nulls=0.15, words="abcde"))
