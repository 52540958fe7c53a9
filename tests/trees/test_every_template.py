"""Two trees of depth 1 that between them take every template of sql/trees to each engine."""

import random

import pyarrow as pa
import pytest
from support.helpers import query, rows, sql_name
from support.random_trees import random_records
from support.templates import TREE_TEMPLATES, watch_templates
from support.tree_helpers import exported_query, leaves

import sqlmine
from sqlmine.trees.grow import thresholds

pytestmark = pytest.mark.every_engine
ONLY_ID3 = {"trees/grow/information_gain.sql", "trees/grow/id3.sql"}


def test_id3(db, fixtures, monkeypatch):
    rendered = watch_templates(monkeypatch)
    result = sqlmine.tree(fixtures / "deliveries.csv", db=db, target="on_time", max_depth=1)
    assert leaves(result) == {"route = city": "no", "route = motorway": "yes", "route = rural": "no"}
    assert [row["gain"] for row in rows(result, "gains")] == pytest.approx([0.242, 0.104, 0.072], abs=5e-4)
    assert rendered >= ONLY_ID3


def test_c45_in_buckets_with_a_holdout_and_predictions(db, monkeypatch):
    """It must give what DuckDB gives when it tries every threshold."""
    records = pa.Table.from_pylist(random_records(random.Random(1), 120, numeric="AC", nulls=0.1))
    records = records.append_column("id", pa.array(range(120)))
    options = {"target": "label", "attributes": "A,B,C", "max_depth": 1, "holdout": "1/4"}
    expected = sqlmine.tree(records, **options)
    assert [node["operator"] for node in rows(expected)] == [None, "<=", ">"]
    predictions = [
        (row["prediction"], pytest.approx(row["probability"]))
        for row in sorted(rows(sqlmine.predict(records, model=expected)), key=lambda row: row["id"])
    ]

    monkeypatch.setattr(thresholds, "_BUCKETED_FROM_VALUES", 0)
    rendered = watch_templates(monkeypatch)
    result = sqlmine.tree(records, db=db, **options)
    for part in ("tree", "gains", "confusion"):
        assert rows(result, part) == [pytest.approx(row) for row in rows(expected, part)]
    assert "right on 30 unseen rows" in sqlmine.report(result, "tree.html").read_text()
    sqlmine.predict(records, model=result, into="scored")
    assert query(db, "SELECT prediction, probability FROM scored ORDER BY id") == predictions
    tested = sqlmine.evaluate(records, model=result).summary
    assert tested == sqlmine.evaluate(records, model=expected).summary
    # The exported query adds the columns `prediction` and `probability` itself.
    query(db, f"CREATE VIEW fresh AS SELECT id, {sql_name(db, 'A')}, {sql_name(db, 'C')} FROM scored")
    exported = f"SELECT prediction, probability FROM ({exported_query(result, 'fresh')}) AS q ORDER BY id"
    assert query(db, exported) == predictions
    assert TREE_TEMPLATES - rendered == ONLY_ID3
