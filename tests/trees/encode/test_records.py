"""The target, the attributes and the missing values that a tree learns from."""

import datetime

import pandas as pd
import pytest
from support.helpers import query, rows, write
from support.tree_helpers import (
    COLOURS,
    exported_classes,
    leaves,
    not_on_spark,
    predicted_classes,
)

import sqlmine
from sqlmine import InputError


@pytest.mark.parametrize(
    "labels", [[0, 1], [False, True], [0.5, 1.5], [datetime.date(2020, 1, d) for d in (1, 2)]]
)
def test_classes_keep_the_targets_type(con, labels):
    con.register("t", pd.DataFrame({"x": ["a", "b"], "label": labels}))
    result = sqlmine.tree("t", db=con, target="label")
    for found in (predicted_classes(sqlmine.predict("t", model=result)), exported_classes(con, result, "t")):
        assert [(label, type(label)) for label in sorted(found)] == [(label, type(label)) for label in labels]


def test_missing_text_leaves_a_column_numeric(con):
    write("s.csv", "x,label\n" + "1,a\n" * 5 + "2.5,b\n" * 3 + "?,b\n3,?\n4,\n")
    model = sqlmine.tree("s.csv", db=con, target="label", missing="?")
    assert leaves(model) == {"x <= 1": "a", "x > 1": "b"}
    assert [node["count"] for node in rows(model)] == [9, 5.625, 3.375]
    assert model.summary["rows_without_target"] == 2
    assert predicted_classes(sqlmine.predict("s.csv", model=model))[-3:] == ["a", "b", "b"]


def test_missing_numbers_in_a_table(con):
    con.execute("CREATE TABLE t AS FROM (VALUES (1::DOUBLE, 'a'), (-999, 'b'), ('nan', 'b')) v(x, label)")
    model = sqlmine.tree("t", db=con, target="label", missing=["-999", "?"], algorithm="id3")
    assert leaves(model) == {"x = 1": "a", "x IS NULL": "b"}
    assert exported_classes(con, model, "t") == ["a", "b", "b"]


@not_on_spark
def test_a_missing_number_in_a_column_of_32_bit_floats(db):
    values = ", ".join(["(1.5, 'a'), (2.5, 'b'), (-999.9, 'c')"] * 4)
    query(db, f"CREATE TABLE t AS SELECT CAST(x AS REAL) AS x, label FROM (VALUES {values}) AS v(x, label)")
    model = sqlmine.tree("t", db=db, target="label", missing="-999.9", algorithm="id3")
    assert leaves(model) == {"x = 1.5": "a", "x = 2.5": "b", "x IS NULL": "c"}


@pytest.mark.parametrize("ids", [list(range(20)), [f"c{n}" for n in range(20)]])
def test_an_id_like_column_is_pointed_out(ids):
    frame = pd.DataFrame({"customer": ids, "weight": [n / 7 for n in range(20)], "label": ["a", "b"] * 10})
    _, _, note = sqlmine.tree(frame, target="label").summary["notes"]
    assert "'customer' looks like an id" in note


@pytest.mark.parametrize("options", [{"attributes": "b,c"}, {"attributes": ["c", "B"]}, {"exclude": "a"}])
def test_chosen_attributes_keep_the_sources_order(options):
    frame = pd.DataFrame(dict.fromkeys(["a", "b", "c", "label"], ("x", "y")))
    assert leaves(sqlmine.tree(frame, target="label", **options)) == {"b = x": "x", "b = y": "y"}


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (COLOURS, {"target": None}, "--target. Columns: colour, label"),
        (COLOURS, {"target": "lable"}, "Did you mean 'label'"),
        (COLOURS, {"exclude": "colour"}, "no usable attribute"),
        (COLOURS.assign(colour=None), {}, "no usable attribute"),
        (COLOURS.assign(label=None), {}, "no row has a value in --target"),
        (COLOURS[:0], {}, "no rows"),
        (COLOURS[:0], {"folds": 2}, "no rows"),
        (COLOURS, {"attributes": "label"}, "names the target"),
        (COLOURS, {"holdout": 30}, "Did you mean 30%"),
        (COLOURS, {"holdout": 0.1}, "too few"),
        (COLOURS, {"folds": 4}, "too few"),
        (COLOURS, {"folds": 2, "holdout": 0.5}, "not both"),
        (pd.DataFrame({"x": range(1001), "label": range(1001)}), {}, "1,001 different values"),
        (
            pd.DataFrame({f"x{n}": [1] for n in range(30)}).assign(label=1),
            {"compare_columns": True},
            "past the limit",
        ),
    ],
)
def test_what_cannot_be_learned_from(frame, options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.tree(frame, **{"target": "label", **options})
