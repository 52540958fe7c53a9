"""Columns that stay as they are written, or whose cells are read one by one."""

import pytest
from support.helpers import rows, write

import sqlmine


def table(cells):
    return "x;label\n" + "".join(f"{cell};{'low' if n < 5 else 'high'}\n" for n, cell in enumerate(cells))


def test_a_tree_and_its_predictions_read_decimal_commas(con):
    model = sqlmine.tree(write("s.csv", table(f"{n},5" for n in range(10))), target="label", db=con)
    assert [rule["conditions"] for rule in rows(model, "tree_rules")] in (
        [["x <= 4.5"], ["x > 4.5"]],
        [["x > 4.5"], ["x <= 4.5"]],
    )
    new = write("new.csv", "day;x\r\n01/02/2024;4,6\r\n01/03/2024;4,4\r\n".encode("utf-16"))
    sqlmine.predict(new, model=model, into="scored")
    scored = con.execute("SELECT day, x, prediction FROM scored").fetchall()
    assert scored == [("01/02/2024", 4.6, "high"), ("01/03/2024", 4.4, "low")]


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("version > 1", {"1.1", "1.10", "2"}),
        ("version < 2", {"1.1", "1.10"}),
        ("version = '1.10'", {"1.10"}),
        ("version <> '1.1'", {"1.10", "2"}),
    ],
)
def test_segments_stay_as_written_when_where_compares_them(where, expected):
    path = write("s.csv", "b,i,version\n1,tea,1.1\n2,tea,1.10\n3,tea,2\n")
    result = sqlmine.rules(
        path, basket="b", item="i", segment="version", min_segment_baskets=1, min_count=1, where=where
    )
    assert {row["segment"] for row in rows(result, "segments")} == expected


def test_customers_stay_as_written_when_where_compares_them():
    lines = [f"{n},{item},{who}\n" for n, who in enumerate(["1.1", "1.10"]) for item in ("tea", "jam")]
    path = write("s.csv", "b,i,who\n" + "".join(lines))
    result = sqlmine.rules(path, basket="b", item="i", customer="who", where="who > 1")
    assert [row["customers"] for row in rows(result)] == [2, 2]
