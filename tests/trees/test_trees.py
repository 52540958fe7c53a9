import datetime
import json
from pathlib import Path

import pandas as pd
import pytest
from support.helpers import object_names, query, rows, write

import sqlmine
from sqlmine import InputError, LimitError
from sqlmine.trees import grow as growth

COLOURS = pd.DataFrame({"colour": ["red", "red", "blue"], "label": ["yes", "yes", "no"]})


def leaves(result):
    return {" and ".join(rule["conditions"]): rule["prediction"] for rule in rows(result, "tree_rules")}


def answers(result):
    return [row["prediction"] for row in rows(result)]


def exported_answers(con, model, table):
    sql = sqlmine.export(model, "tree.sql", table=table).read_text()
    return [answer for (answer,) in query(con, f"SELECT prediction FROM ({sql})")]


def test_weather_as_quinlan_has_it(public):
    result = sqlmine.tree(public / "weather_nominal.csv", target="play")
    gains = {row["attribute"]: row["gain"] for row in rows(result, "gains") if row["node_id"] == 1}
    expected = {"outlook": 0.2467, "humidity": 0.1518, "windy": 0.0481, "temperature": 0.0292}
    assert gains == pytest.approx(expected, abs=5e-5)
    assert rows(result)[0]["entropy"] == pytest.approx(0.9403, abs=5e-5)
    overcast = rows(result, "tree_rules")[0]
    assert (overcast["coverage"], overcast["confidence"], overcast["lift"]) == pytest.approx(
        (4 / 14, 1, 14 / 9)
    )
    assert result.summary["leaves"] == 5


def test_numeric_weather_as_c45_has_it(public):
    result = sqlmine.tree(public / "weather_numeric.csv", target="play")
    assert leaves(result)["outlook = sunny and humidity <= 75"] == "yes"
    assert (result.summary["algorithm"], result.summary["leaves"]) == ("c45", 5)
    assert result.summary["notes"] == ["Chose c45, because some attributes are numeric."]


def test_contact_lenses(public):
    result = sqlmine.tree(public / "contact-lenses.csv", target="contact-lenses")
    assert [node["attribute"] for node in rows(result)[1:5]] == ["tear-prod-rate"] * 2 + ["astigmatism"] * 2
    assert (result.summary["leaves"], result.summary["depth"]) == (9, 4)


@pytest.mark.parametrize(("name", "count"), [("mushroom", 24), ("car", 296), ("tic-tac-toe", 218)])
def test_leaves_of_plain_id3(public, name, count):
    assert sqlmine.tree(public / f"{name}.csv", target="class").summary["leaves"] == count


@pytest.mark.slow
def test_adult(public):
    assert sqlmine.tree(public / "adult.csv", target="income", holdout="1/3").summary["accuracy"] >= 0.855


@pytest.mark.slow
def test_soybean_whose_classes_follow_its_missing_values(public):
    header, data = (public / "soybean.arff").read_text().split("@DATA")
    names = [line.split()[1] for line in header.splitlines() if line.startswith("@ATTRIBUTE")]
    records = [line for line in data.splitlines() if line.strip() and not line.startswith("%")]
    path = write("soybean.csv", "\n".join([",".join(names), *records]))
    summary = sqlmine.tree(path, target="class", missing="?", algorithm="c45", folds=10).summary
    assert summary["tested_rows"] == 683
    assert summary["accuracy"] >= 0.9


@pytest.mark.parametrize("algorithm", ["id3", "auto"])
def test_the_lectures_counter_example(con, fixtures, algorithm):
    options = {"source": fixtures / "lecture_equal.csv", "target": "class", "algorithm": algorithm, "db": con}
    assert [rule["confidence"] for rule in rows(sqlmine.tree(**options), "tree_rules")] != [1, 1]
    result = sqlmine.tree(**options, compare_columns=True)
    assert leaves(result) == {"X = Y": "yes", "X <> Y": "no"}
    con.execute("CREATE TABLE fresh AS FROM (VALUES (9, 9.0), (9, 8), (NULL, 1)) v(y, x)")
    assert (
        answers(sqlmine.predict("fresh", model=result))
        == exported_answers(con, result, "fresh")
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
    assert exported_answers(con, result, None) == [label for (label,) in query(con, "SELECT label FROM t")]
    assert all(row["label"] == row["prediction"] for row in rows(sqlmine.predict("t", model=result)))


def test_xor_is_split_at_zero_gain():
    frame = pd.DataFrame({"A": [False, False, True, True], "B": [False, True] * 2, "label": [0, 1, 1, 0]})
    result = sqlmine.tree(frame, target="label")
    assert sorted(leaves(result).values()) == [0, 0, 1, 1]
    assert {rule["confidence"] for rule in rows(result, "tree_rules")} == {1}


@pytest.mark.parametrize(
    "labels", [[0, 1], [False, True], [0.5, 1.5], [datetime.date(2020, 1, d) for d in (1, 2)]]
)
def test_classes_keep_the_targets_type(con, labels):
    con.register("t", pd.DataFrame({"x": ["a", "b"], "label": labels}))
    result = sqlmine.tree("t", db=con, target="label")
    for found in (answers(sqlmine.predict("t", model=result)), exported_answers(con, result, None)):
        assert [(label, type(label)) for label in sorted(found)] == [(label, type(label)) for label in labels]


def test_an_unseen_value_gets_the_majority_of_its_node():
    fresh = pd.DataFrame({"id": [3, 1, 2], "Colour": ["green", "blue", None]})
    result = sqlmine.predict(fresh, model=sqlmine.tree(COLOURS, target="label"))
    assert result.to_arrow().to_pydict() == {
        "id": [3, 1, 2],
        "Colour": ["green", "blue", None],
        "prediction": ["yes", "no", "yes"],
        "probability": [2 / 3, 1, 2 / 3],
    }


def test_predictions_for_a_large_file_keep_its_order(con):
    con.execute(
        "COPY (SELECT range AS id, ['red', 'blue', 'green'][range % 3 + 1] AS colour "
        "FROM range(900000)) TO 's.csv'"
    )
    sqlmine.predict("s.csv", model=sqlmine.tree(COLOURS, db=con, target="label"), into="scored")
    assert query(con, "SELECT count(*), count_if(id = rowid) FROM scored") == [(900_000, 900_000)]


def test_one_class_gives_one_leaf(con):
    con.register("t", COLOURS[:2])
    result = sqlmine.tree("t", db=con, target="label")
    assert (leaves(result), rows(result, "gains")) == ({"": "yes"}, [])
    assert answers(sqlmine.predict("t", model=result)) == exported_answers(con, result, None) == ["yes"] * 2


def test_a_model_from_a_file_knows_a_tables_types(con):
    write("s.csv", "windy,doors,n,label\n" + "TRUE,2,1,a\nFALSE,2,1,b\nFALSE,5more,1,c\nFALSE,2,2,d\n")
    model = sqlmine.tree("s.csv", db=con, target="label", algorithm="id3")
    con.execute(
        "CREATE TABLE t AS FROM (VALUES (true, 2, 1.0), (false, 2, 1.0), (false, 2, 2.0)) v(windy, doors, n)"
    )
    predicted = {row["prediction"] for row in rows(sqlmine.predict("t", model=model))}
    assert sorted(predicted) == exported_answers(con, model, "t") == ["a", "b", "d"]


def test_missing_text_leaves_a_column_numeric(con):
    write("s.csv", "x,label\n" + "1,a\n" * 5 + "2.5,b\n" * 3 + "?,b\n3,?\n4,\n")
    model = sqlmine.tree("s.csv", db=con, target="label", missing="?")
    assert leaves(model) == {"x <= 1": "a", "x > 1": "b"}
    assert [node["count"] for node in rows(model)] == [9, 5.625, 3.375]
    assert model.summary["rows_without_target"] == 2
    assert answers(sqlmine.predict("s.csv", model=model))[-3:] == ["a", "b", "b"]


def test_missing_numbers_in_a_table(con):
    con.execute("CREATE TABLE t AS FROM (VALUES (1::DOUBLE, 'a'), (-999, 'b'), ('nan', 'b')) v(x, label)")
    model = sqlmine.tree("t", db=con, target="label", missing=["-999", "?"], algorithm="id3")
    assert leaves(model) == {"x = 1": "a", "x IS NULL": "b"}
    assert exported_answers(con, model, None) == ["a", "b", "b"]


@pytest.mark.parametrize(
    "values", [(0.1, 0.30000000000000004), (float("-inf"), float("inf")), (1e300, 1.5e300)]
)
def test_thresholds_survive_being_stored_as_text(con, values):
    con.register("t", pd.DataFrame({"x": values * 4, "label": ["a", "b"] * 4}))
    model = sqlmine.tree("t", db=con, target="label")
    assert exported_answers(con, model, None) == ["a", "b"] * 4
    assert all(row["label"] == row["prediction"] for row in rows(sqlmine.predict("t", model=model)))


def test_a_rule_keeps_only_its_tightest_bounds():
    frame = pd.DataFrame({"x": [1, 2, 3, 4] * 9, "label": list("abcd") * 9})
    assert set(leaves(sqlmine.tree(frame, target="label"))) == {
        "x <= 1",
        "x <= 2 and x > 1",
        "x > 2 and x <= 3",
        "x > 3",
    }


@pytest.mark.parametrize("ids", [list(range(20)), [f"c{n}" for n in range(20)]])
def test_an_id_like_column_is_pointed_out(ids):
    frame = pd.DataFrame({"customer": ids, "weight": [n / 7 for n in range(20)], "label": ["a", "b"] * 10})
    _, note = sqlmine.tree(frame, target="label").summary["notes"]
    assert "'customer' looks like an id" in note


@pytest.mark.parametrize("options", [{"attributes": "b,c"}, {"attributes": ["c", "B"]}, {"exclude": "a"}])
def test_chosen_attributes_keep_the_sources_order(options):
    frame = pd.DataFrame(dict.fromkeys(["a", "b", "c", "label"], ("x", "y")))
    assert leaves(sqlmine.tree(frame, target="label", **options)) == {"b = x": "x", "b = y": "y"}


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
        (pd.DataFrame({"x": range(300), "label": range(300)}), {}, "300 different values"),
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


def test_a_tree_past_the_depth_limit_is_refused(monkeypatch):
    monkeypatch.setattr(growth, "MAX_DEPTH", 0)
    with pytest.raises(LimitError, match="--max-depth"):
        sqlmine.tree(COLOURS, target="label")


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


def test_a_tree_and_rules_share_a_name(con):
    rules = sqlmine.rules(COLOURS, db=con, shape="attributes")
    tree = sqlmine.tree(COLOURS, db=con, target="label")
    assert object_names(con) == {*rules.tables.values(), *tree.tables.values(), "sqlmine_runs"}
    assert sqlmine.show("data_rules", db=con).tables == rules.tables
    assert sqlmine.show("data", db=con, part="itemsets").tables == rules.tables
    assert sqlmine.show("data", db=con).tables == tree.tables


def test_awkward_text_stays_text_in_every_export(con):
    values = ["a'); DROP TABLE t; --", "{{ 7*7 }}", "${x}", '"<b>\\', "two\nlines"]
    con.register("t", pd.DataFrame({'a"b': values, "order": values[::-1]}))
    model = sqlmine.tree("t", db=con, target="order")
    assert exported_answers(con, model, None) == values[::-1]
    root = json.loads(sqlmine.export(model, "tree.json").read_text())["root"]
    assert {child["value"]: child["prediction"] for child in root["children"]} == dict(
        zip(values, values[::-1], strict=True)
    )
    assert r'1 -> 2 [label="a\"b = \"<b>\\"];' in sqlmine.export(model, "tree.dot").read_text()
    assert "&quot;&lt;b&gt;" in model._repr_html_()


def test_the_commands(cli):
    COLOURS.to_csv("paint.csv", index=False)
    learned = cli("tree", "paint.csv", "--target", "label", "--no-prune")
    assert "├─ colour = blue → no (1 row, 100%)\n└─ colour = red → yes (2 rows, 100%)" in learned.stdout
    assert cli("show", "paint").stdout == learned.stdout
    assert "top 2 of 3 nodes" in cli("show", "paint", "--limit", "2").stdout
    predicted = cli("predict", "paint.csv", "--model", "paint", "--json")
    assert json.loads(predicted.stdout)["classes"] == {"yes": 2, "no": 1}
    assert "for 3 rows" in cli("show", "paint_predictions").stdout
    assert cli("export", "paint", "paint.sql").stdout == "Wrote paint.sql\n"
    assert 'FROM "paint" AS source' in Path("paint.sql").read_text()
    assert [cli("export", "paint", name).exit_code for name in ("paint.png", "nowhere/paint.dot")] == [2, 2]
