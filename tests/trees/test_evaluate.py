"""--holdout and --folds."""

import pandas as pd
from support.helpers import object_names, query, rows
from support.tree_helpers import COLOURS, leaves

import sqlmine


def test_a_holdout_is_stratified_and_unseen():
    frame = pd.DataFrame({"id": [f"c{n}" for n in range(40)], "label": ["a"] * 30 + ["b"] * 10})
    result, other = (sqlmine.tree(frame, target="label", holdout="20%", seed=seed) for seed in (1, 2))
    figures = [result.summary[key] for key in ("rows", "tested_rows", "accuracy", "baseline", "recall")]
    assert figures == [32, 8, 0.75, 0.75, {"a": 1, "b": 0}]
    assert [tuple(row.values()) for row in rows(result, "confusion")] == [("a", "a", 6), ("b", "a", 2)]
    assert leaves(result) != leaves(other)


def test_folds_test_every_row_once_and_the_tree_has_them_all(con):
    frame = pd.concat([COLOURS] * 4).assign(noise="x")
    result = sqlmine.tree(frame, db=con, target="label", folds=3)
    assert [result.summary[key] for key in ("rows", "tested_rows", "accuracy", "baseline")] == [
        12,
        12,
        1,
        2 / 3,
    ]
    assert {row["attribute"]: row["importance"] for row in rows(result, "attributes")} == {
        "colour": 1,
        "noise": 0,
    }
    assert all(
        comment for (comment,) in query(con, "SELECT comment FROM duckdb_columns() WHERE NOT internal")
    )
    sqlmine.tree(frame, db=con, target="label")
    assert "data_confusion" not in object_names(con)
