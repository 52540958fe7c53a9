"""Three trees of depth 1 that between them take every template of sql/trees to each engine."""

import random

import pyarrow as pa
import pytest
from support.helpers import query, rows, sql_name
from support.random_trees import random_records
from support.templates import TREE_TEMPLATES, watch_templates
from support.tree_helpers import exported_query, leaves

import sqlmine
from sqlmine.core.templates import render
from sqlmine.trees.grow import thresholds
from sqlmine.trees.predict import traversal

pytestmark = pytest.mark.every_engine
ONLY_ID3 = {
    "trees/grow/information_gain.sql",
    "trees/grow/id3.sql",
    "trees/grow/branch_class_counts.sql",
    "trees/predict/majorities.sql",
}


def test_id3(db, fixtures, monkeypatch):
    rendered = watch_templates(monkeypatch)
    result = sqlmine.tree(fixtures / "deliveries.csv", db=db, target="on_time", max_depth=1)
    assert leaves(result) == {"route = city": "no", "route = motorway": "yes", "route = rural": "no"}
    assert [row["gain"] for row in rows(result, "gains")] == pytest.approx([0.242, 0.104, 0.072], abs=5e-4)
    # A tree of format 1 has only this to go by.
    with result.connected() as engine:
        found = engine.fetch(
            render(engine.dialect, "trees/predict/majorities", tree=result.stored.table("tree"))
        )
    assert sorted(row[:3] for row in found) == [(1, 2, "yes"), (2, 1, "no"), (3, 2, "yes"), (4, 1, "no")]
    assert rendered >= ONLY_ID3


def test_c45_in_buckets_and_a_tree_for_scores(db, monkeypatch):
    """They must give what DuckDB gives when it tries every threshold, and predicts by a CASE."""
    # Finer numbers, so that a bucket holds several.
    records = pa.Table.from_pylist(
        [
            record | {"id": n, "A": record["A"] and record["A"] + n / 128}
            for n, record in enumerate(random_records(random.Random(1), 120, numeric="AC", nulls=0.1))
        ]
    )
    shared = {"target": "label", "attributes": "A,B,C", "max_depth": 1, "class_weight": "balanced"}
    scoring = shared | {"positive": "high", "holdout": "1/4"}
    plain, expected = (sqlmine.tree(records, **options) for options in (shared, scoring))
    assert [node["operator"] for node in rows(plain) + rows(expected)] == [None, "<=", ">"] * 2
    columns = ["prediction", "probability", "score", "probability_low"]
    predicted = rows(sqlmine.predict(records, model=expected, probabilities=True))
    predictions = [
        pytest.approx(tuple(map(row.get, columns))) for row in sorted(predicted, key=lambda row: row["id"])
    ]
    figures = sqlmine.evaluate(records, model=expected).summary

    rendered = watch_templates(monkeypatch)
    result = sqlmine.tree(records, db=db, **scoring)
    for part in ("tree", "gains", "confusion", "deciles"):
        assert rows(result, part) == [pytest.approx(row) for row in rows(expected, part)]
    assert "right on 30 unseen rows" in sqlmine.report(result, "tree.html").read_text()
    assert sqlmine.evaluate(records, model=result).summary == figures | {
        "deciles": list(map(pytest.approx, figures["deciles"]))
    }
    monkeypatch.setattr(traversal, "_MAX_BRANCHES_IN_CASE", 0)
    sqlmine.predict(records, model=result, into="scored", probabilities=True)
    select = f"SELECT {', '.join(columns)} FROM {{}} AS predicted ORDER BY id"
    assert query(db, select.format("scored")) == predictions
    # The exported query adds those columns itself.
    query(db, f"CREATE VIEW fresh AS SELECT id, {sql_name(db, 'A')}, {sql_name(db, 'C')} FROM scored")
    assert query(db, select.format(f"({exported_query(result, 'fresh', probabilities=True)})")) == predictions

    monkeypatch.setattr(thresholds, "_BUCKETED_FROM_VALUES", 0)
    result = sqlmine.tree(records, db=db, into="plain", **shared)
    for part in ("tree", "gains"):
        assert rows(result, part) == [pytest.approx(row) for row in rows(plain, part)]
    assert TREE_TEMPLATES - rendered == ONLY_ID3
