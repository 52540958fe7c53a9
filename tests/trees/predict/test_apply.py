"""`predict`, and rows with new or missing values."""

import pandas as pd
import pytest
from support.helpers import query
from support.tree_helpers import COLOURS, OK_IF_U_BUT_NOT_R, not_on_spark, predict_both_ways, predict_file

import sqlmine
from sqlmine import InputError


def test_an_unseen_value_gets_the_majority_of_its_node():
    fresh = pd.DataFrame({"id": [3, 1, 2], "Colour": ["green", "blue", None]})
    result = sqlmine.predict(fresh, model=sqlmine.tree(COLOURS, target="label"))
    assert result.to_arrow().to_pydict() == {
        "id": [3, 1, 2],
        "Colour": ["green", "blue", None],
        "prediction": ["yes", "no", "yes"],
        "probability": [2 / 3, 1, 2 / 3],
    }


@not_on_spark
def test_a_missing_value_goes_down_every_branch(db):
    model = sqlmine.tree(OK_IF_U_BUT_NOT_R, db=db, target="ok", algorithm="c45")
    values = "(1, NULL, 'v'), (2, NULL, 'u'), (3, 'new', 'v'), (4, NULL, NULL)"
    assert predict_both_ways(db, model, f"SELECT * FROM (VALUES {values}) AS v(id, a, b)") == [
        "no",
        "yes",
        "yes",
        "yes",
    ]
    shares = [share for (share,) in query(db, "SELECT probability FROM scored ORDER BY id")]
    assert shares == pytest.approx([1, 28 / 38, 20 / 38, 20 / 38])
    assert predict_file(model, "a,b\n,v\n") == ["no"]


def test_a_class_that_is_no_leafs_majority_can_win(con):
    frame = pd.DataFrame({"x": list("p" * 10 + "q" * 10), "label": list("aaaaaacccc" + "bbbbbbcccc")})
    model = sqlmine.tree(frame, db=con, target="label", algorithm="c45")
    assert predict_both_ways(con, model, "FROM (VALUES (1, 'p'), (2, 'q'), (3, NULL)) v(id, x)") == [
        "a",
        "b",
        "c",
    ]


def test_predictions_for_a_large_file_keep_its_order(con):
    con.execute(
        "COPY (SELECT range AS id, ['red', 'blue', 'green'][range % 3 + 1] AS colour "
        "FROM range(900000)) TO 's.csv'"
    )
    sqlmine.predict("s.csv", model=sqlmine.tree(COLOURS, db=con, target="label"), into="scored")
    assert query(con, "SELECT count(*), count_if(id = rowid) FROM scored") == [(900_000, 900_000)]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("t", {"model": "m2"}, "no tree 'm2'.*Trees: m"),
        ("t", {"model": None}, "--model"),
        ("t", {"into": "t"}, "did not make it"),
        ("t", {"into": "m_tree"}, "did not make it"),
        ("scored", {}, "has a column 'prediction' already"),
        (pd.DataFrame({"color": ["red"]}), {}, "no column 'colour'"),
    ],
)
def test_what_cannot_be_predicted(con, source, options, message):
    con.from_df(COLOURS).create("t")
    sqlmine.tree("t", db=con, target="label", into="m")
    for _ in range(2):
        sqlmine.predict("t", db=con, model="m", into="scored")
    with pytest.raises(InputError, match=message):
        sqlmine.predict(source, db=con, **{"model": "m", **options})
    assert query(con, "SELECT count(*) FROM t, scored, m_tree") == [(27,)]


def test_trees_of_format_1_still_work(con, fixtures):
    con.execute((fixtures / "format_1_trees.sql").read_text())
    assert "b = v → no" in sqlmine.show("shared", db=con)._repr_html_()
    assert sqlmine.export("shared", "tree.dot", db=con).read_text().count("->") == 7
    shared, singles, times = (sqlmine.show(name, db=con) for name in ("shared", "singles", "times"))
    assert predict_both_ways(con, shared, "FROM (VALUES (1, NULL, 'v'), (2, 'p', 'u')) v(id, a, b)") == [
        "no",
        "yes",
    ]
    assert predict_both_ways(con, singles, "SELECT rowid AS id, x FROM singles") == list("abc") * 4
    assert predict_both_ways(con, times, "SELECT rowid AS id, moment, day FROM times") == list("abc")
    assert predict_file(times, "moment,day\n2024-01-31T11:00:00+01:00,1 Feb 2024\n") == ["c"]
    with pytest.raises(InputError, match="knows only each node's majority"):
        sqlmine.predict("singles", model=singles, probabilities=True)


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (COLOURS.assign(label=["a", "A", "b"]), "differ only in case"),
        (COLOURS.assign(Probability_No=1), "has a column 'Probability_No' already"),
    ],
)
def test_each_probability_needs_a_name_of_its_own(frame, message):
    with pytest.raises(InputError, match=message):
        sqlmine.predict(frame, model=sqlmine.tree(frame, target="label"), probabilities=True)
