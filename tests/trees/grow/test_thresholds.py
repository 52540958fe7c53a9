"""The thresholds of numeric attributes."""

import pandas as pd
import pytest
from support.helpers import rows
from support.tree_helpers import exported_classes, leaves

import sqlmine
from sqlmine.trees.grow import thresholds


def test_buckets_lose_no_threshold_among_thousands_of_values(con, monkeypatch):
    con.execute(
        "CREATE TABLE t AS SELECT *, (a + b * b + hash(a) % 100 / 200)::INT AS label FROM ("
        "SELECT hash(range) % 99991 / 99991 AS a, hash(-range) % 3001 / 3001 AS b, "
        "hash(range, 1) % 9973 AS c FROM range(6000))"
    )
    tables = []
    for values in (0, 10**9):
        monkeypatch.setattr(thresholds, "_BUCKETED_FROM_VALUES", values)
        result = sqlmine.tree("t", db=con, target="label", max_depth=5)
        tables.append((rows(result), rows(result, "gains")))
    assert tables[0][0] == tables[1][0]
    assert tables[0][1] == [pytest.approx(row, abs=1e-11) for row in tables[1][1]]
    assert len(tables[0][0]) > 20


@pytest.mark.parametrize(
    ("low", "middle", "high"),
    [(0.557, 0.561, 0.565), (-0.565, -0.561, -0.557), (0.1, 0.4, 0.7), (10**18 + 1, 10**18 + 3, 10**18 + 5)],
)
def test_a_threshold_may_be_the_very_midpoint(con, low, middle, high):
    records = [("p", low, "a"), ("p", high, "b")] * 6 + [("q", x, "c") for x in (low, middle, high)] * 8
    model = sqlmine.tree(pd.DataFrame(records, columns=["g", "x", "label"]), db=con, target="label")
    assert leaves(model)[f"g = p and x <= {middle}"] == "a"


@pytest.mark.parametrize(
    "values", [(0.1, 0.30000000000000004), (float("-inf"), float("inf")), (1e300, 1.5e300)]
)
def test_thresholds_survive_being_stored_as_text(con, values):
    con.register("t", pd.DataFrame({"x": values * 4, "label": ["a", "b"] * 4}))
    model = sqlmine.tree("t", db=con, target="label")
    assert exported_classes(con, model, "t") == ["a", "b"] * 4
    assert all(row["label"] == row["prediction"] for row in rows(sqlmine.predict("t", model=model)))
