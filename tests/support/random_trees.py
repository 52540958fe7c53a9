"""Random records, and the comparison of their trees with the oracle's."""

import pyarrow as pa
import pytest
from support import tree_oracle
from support.helpers import query, rows, sql_name
from support.tree_helpers import exported_query

import sqlmine


def random_records(rng, count, numeric="", nulls=0.0, words="abcd"):
    """Five attributes, A to E. The label follows the first three, with some noise."""
    ranges = {name: rng.randint(5, 40) if name in numeric else rng.randint(2, len(words)) for name in "ABCDE"}
    records = []
    for _ in range(count):
        codes = {name: rng.randrange(size) for name, size in ranges.items()}
        score = sum(codes[name] / ranges[name] for name in "ABC") + rng.gauss(0, 0.15)
        cells = {name: code if name in numeric else words[code] for name, code in codes.items()}
        cells = {name: None if rng.random() < nulls else cell for name, cell in cells.items()}
        records.append(cells | {"label": "low" if score < 0.9 else "mid" if score < 1.4 else "high"})
    return records


def vary_the_plan(monkeypatch, rng):
    """Small data then takes the ways that wide, large or many-classed data takes."""
    monkeypatch.setattr("sqlmine.trees.encode.columns.COLUMNS_AT_ONCE", rng.choice([2, 64]))
    monkeypatch.setattr("sqlmine.trees.encode.columns._VALUES_AT_ONCE", rng.choice([1, 500_000]))
    monkeypatch.setattr("sqlmine.trees.grow.contingency._MAX_CLASS_COLUMNS", rng.choice([2, 8]))
    monkeypatch.setattr("sqlmine.trees.encode.packs._RECORDS_PER_PACKED_VALUE", rng.choice([1, 256]))
    monkeypatch.setattr("sqlmine.trees.grow.contingency.SMALL_TABLE", rng.choice([0, 500_000]))
    monkeypatch.setattr("sqlmine.trees.predict.traversal._MAX_BRANCHES_IN_CASE", rng.choice([0, 2000]))


def weighted(records):
    return [({name: record[name] for name in "ABCDE"}, record["label"], 1) for record in records]


def stored_tree(result):
    """The rows of NAME_tree, by the tests that lead to each."""
    paths, nodes = {}, {}
    for node in rows(result):
        test = (node["attribute"], node["operator"], node["value"])
        path = paths[node["node_id"]] = (*paths[node["parent_id"]], test) if node["depth"] else ()
        nodes[path] = node
    return nodes


def assert_same_tree(result, expected):
    found = {
        path: (pytest.approx(node["count"], abs=1e-4), node["prediction"], node["is_leaf"])
        for path, node in stored_tree(result).items()
    }
    assert found == {path: node[:3] for path, node in expected.items()}


def assert_same_predictions(db, result, expected, records):
    """Every column that `predict` adds is the oracle's, and the exported query's."""
    fresh = pa.Table.from_pylist([{"id": n, **record} for n, record in enumerate(records)])
    predicted = sqlmine.predict(fresh, model=result, into="answers", probabilities=True)
    labels, positive = sorted(expected[()].classes), result.summary.get("positive")
    added = [
        "prediction",
        "probability",
        *(f"probability_{label}" for label in labels),
        *["score"] * bool(positive),
    ]
    select = f"SELECT {', '.join(added)} FROM {{}} AS predicted ORDER BY id"
    answers = query(db, select.format("answers"))
    distributes_missing = result.summary["algorithm"] == "c45"
    for answer, record in zip(answers, records, strict=True):
        shares = tree_oracle.probabilities(expected, record, distributes_missing)
        by_class = [shares.get(label, 0) for label in filter(None, [*labels, positive])]
        right = (*tree_oracle.predict(expected, record, distributes_missing), *by_class)
        assert answer == pytest.approx(right, abs=1e-4)
    exported = exported_query(result, "fresh", probabilities=True)
    query(
        db,
        f"CREATE VIEW fresh AS SELECT id, {', '.join(sql_name(db, name) for name in 'ABCDE')} FROM answers",
    )
    assert query(db, select.format(f"({exported})")) == answers
    assert predicted.summary["rows"] == len(records)
