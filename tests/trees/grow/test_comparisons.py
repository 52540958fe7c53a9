"""--compare-columns."""

import pytest
from support.helpers import query, rows
from support.tree_helpers import exported_classes, leaves, predicted_classes

import sqlmine


@pytest.mark.parametrize("algorithm", ["id3", "auto"])
def test_the_lectures_counter_example(con, fixtures, algorithm):
    options = {"source": fixtures / "lecture_equal.csv", "target": "class", "algorithm": algorithm, "db": con}
    assert [rule["confidence"] for rule in rows(sqlmine.tree(**options), "tree_rules")] != [1, 1]
    result = sqlmine.tree(**options, compare_columns=True)
    assert leaves(result) == {"X = Y": "yes", "X <> Y": "no"}
    con.execute("CREATE TABLE fresh AS FROM (VALUES (9, 9.0), (9, 8), (NULL, 1)) v(y, x)")
    assert (
        predicted_classes(sqlmine.predict("fresh", model=result))
        == exported_classes(con, result, "fresh")
        == ["yes", "no", "no"]
    )


def test_comparisons_of_order_with_missing_values(con):
    con.execute("CREATE TABLE t AS SELECT x, y, sign(x - y)::TEXT AS label FROM range(5) a(x), range(5) b(y)")
    con.execute("INSERT INTO t VALUES (NULL, 1, 'unknown')")
    result = sqlmine.tree("t", db=con, target="label", algorithm="id3", compare_columns=True)
    assert leaves(result) == {
        "x < y": "-1",
        "x >= y and x = y": "0",
        "x >= y and x <> y": "1",
        "(x < y) IS NULL": "unknown",
    }
    assert exported_classes(con, result, "t") == [label for (label,) in query(con, "SELECT label FROM t")]
    assert all(row["label"] == row["prediction"] for row in rows(sqlmine.predict("t", model=result)))
