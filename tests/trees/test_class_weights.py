"""--class-weight."""

import random
from collections import Counter

import pandas as pd
import pyarrow as pa
import pytest
from support import tree_oracle
from support.helpers import rows
from support.random_trees import random_records, stored_tree, vary_the_plan, weighted
from support.tree_helpers import COLOURS, leaves, not_on_spark

import sqlmine
from sqlmine import InputError
from sqlmine.trees.grow import thresholds


@not_on_spark
@pytest.mark.parametrize("seed", range(3))
def test_id3_against_the_oracle(db, seed, monkeypatch):
    rng = random.Random(seed)
    vary_the_plan(monkeypatch, rng)
    records = random_records(rng, 200)
    counts = Counter(record["label"] for record in records)
    balanced = [(cells, label, 200 / 3 / counts[label]) for cells, label, _ in weighted(records)]
    expected = tree_oracle.id3(balanced, list("ABCDE"), max_depth=2, min_leaf=7)
    options = {"class_weight": "balanced", "max_depth": 2, "min_leaf": 7}
    found = stored_tree(sqlmine.tree(pa.Table.from_pylist(records), db=db, target="label", **options))
    assert {path: (node["count"], node["probability"]) for path, node in found.items()} == {
        path: (
            sum(all(record[column] == value for column, _, value in path) for record in records),
            pytest.approx(max(node.classes.values()) / node.count, abs=1e-5),
        )
        for path, node in expected.items()
    }


@pytest.mark.parametrize("bucketed_from", [0, 10**9])
def test_weights_move_a_threshold_and_min_leaf_still_counts_rows(bucketed_from, monkeypatch):
    monkeypatch.setattr(thresholds, "_BUCKETED_FROM_VALUES", bucketed_from)
    frame = pd.DataFrame({"x": range(200), "label": ["a"] * 196 + ["b"] * 4})
    options = {"target": "label", "min_leaf": 30, "max_depth": 1}
    assert leaves(sqlmine.tree(frame, **options)) == {"": "a"}
    model = sqlmine.tree(frame, class_weight={"b": 49}, **options)
    assert leaves(model) == {"x <= 169": "a", "x > 169": "b"}
    assert [node["count"] for node in rows(model)] == [200, 170, 30]
    assert [(row["count"], row["probability"]) for row in rows(model, "distributions")[-2:]] == [
        (26, pytest.approx(26 / 222, abs=1e-5)),
        (4, pytest.approx(196 / 222, abs=1e-5)),
    ]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("even", "takes balanced alone, or CLASS=WEIGHT"),
        (["balanced", "no=2"], "takes balanced alone"),
        ({"no": 0}, "a weight above 0"),
        ("maybe=2", "no training row has the class 'maybe'"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(InputError, match=message):
        sqlmine.tree(COLOURS, target="label", class_weight=given)
