"""--positive: scores, their smoothing, and the figures that judge them."""

import json
import random
from pathlib import Path
from statistics import mean

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.datasets import make_classification
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier
from support import tree_oracle
from support.helpers import query, rows
from support.random_trees import assert_same_predictions, random_records, stored_tree, vary_the_plan, weighted
from support.tree_helpers import COLOURS, leaves, not_on_spark

import sqlmine
from sqlmine import InputError

# One row in ten is rare where x is p, and one in fifty elsewhere.
RARE = pd.DataFrame(
    [("p", "rare")] * 10 + [("p", "usual")] * 90 + [("q", "rare")] * 2 + [("q", "usual")] * 98,
    columns=["x", "label"],
)


@not_on_spark
@pytest.mark.parametrize("seed", range(6))
def test_splits_and_scores_against_the_oracle(db, seed, monkeypatch):
    rng = random.Random(seed)
    vary_the_plan(monkeypatch, rng)
    numeric, nulls = ["AC", "", "ABCDE"][seed % 3], [0.1, 0][seed // 3]
    records = random_records(rng, 150, numeric, nulls)
    options = {"positive": "high", "prune": False, "min_leaf": 2, "max_depth": 3}
    model = sqlmine.tree(pa.Table.from_pylist(records), db=db, target="label", **options)
    grown = tree_oracle.c45(weighted(records), numeric, prune=False, positive="high", max_depth=3)
    expected = tree_oracle.smoothed(grown, model.summary["smoothing"])
    found = {path: (node["count"], node["score"]) for path, node in stored_tree(model).items()}
    assert found == {
        path: pytest.approx((node.count, node.classes["high"] / node.count), abs=1e-4)
        for path, node in expected.items()
    }
    assert_same_predictions(db, model, expected, random_records(rng, 40, numeric, nulls=0.15, words="abcde"))


@pytest.mark.slow
def test_the_figures_are_those_of_scikit_learn():
    learned, tested = (pd.DataFrame(random_records(random.Random(n), 305, "AC", nulls=0.1)) for n in (1, 2))
    model = sqlmine.tree(learned, target="label", positive="low")
    scored = sqlmine.predict(tested, model=model).to_pandas()
    summary = sqlmine.evaluate(tested, model=model).summary
    is_low = scored["label"] == "low"
    assert summary["auc"] == pytest.approx(roc_auc_score(is_low, scored["score"]), abs=1e-12)
    for name, measure in (("precision", precision_score), ("recall", recall_score)):
        expected = measure(scored["label"], scored["prediction"], average=None)
        assert summary[name] == pytest.approx(dict(zip(["high", "low", "mid"], expected, strict=True)))
    ranked = scored.assign(rate=is_low.groupby(scored["score"]).transform("mean")).sort_values(
        "score", ascending=False
    )
    tenths = ranked.groupby(np.arange(305) * 10 // 305 + 1)
    assert summary["deciles"] == [
        pytest.approx(
            {
                "decile": decile,
                "count": len(tenth),
                "score": tenth["score"].mean(),
                "rate": tenth["rate"].mean(),
                "lift": tenth["rate"].mean() / is_low.mean(),
            }
        )
        for decile, tenth in tenths
    ]


@pytest.mark.slow
def test_the_test_rows_play_no_part_in_the_tree(con):
    """Ids that sort the rows fix the holdout, and the branches of an ID3 tree tell which rows it has."""
    frame = pd.DataFrame(random_records(random.Random(3), 400, "AC"))
    frame.insert(0, "id", range(400))
    options = {"db": con, "target": "label", "holdout": "1/4"}
    is_learned = frame["id"].isin(
        int(node["value"])
        for node in rows(sqlmine.tree(frame, attributes="id", algorithm="id3", **options))[1:]
    )
    held = sqlmine.tree(frame, positive="high", into="held", **options)
    alone = sqlmine.tree(frame[is_learned], db=con, target="label", positive="high")
    assert rows(held) == rows(alone)
    again = sqlmine.evaluate(frame[~is_learned], model=alone).summary
    assert [held.summary[key] for key in ("auc", "precision")] == [again["auc"], again["precision"]]
    assert rows(held, "deciles") == again["deciles"]


@pytest.mark.slow
def test_splits_on_noise_are_pruned():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.random((3000, 4)), columns=list("abcd"))
    frame["label"] = rng.random(3000) < np.where(frame["a"] > 0.5, 0.4, 0.02)
    pruned, whole = (sqlmine.tree(frame, target="label", positive=True, prune=p) for p in (None, False))
    assert pruned.summary["leaves"] * 3 < whole.summary["leaves"]


@pytest.mark.slow
def test_adult(public):
    summary = sqlmine.tree(public / "adult.csv", target="income", positive="large", holdout="1/3").summary
    assert summary["auc"] >= 0.905


@pytest.mark.long
def test_a_rare_class_is_ranked_as_well_as_by_a_tuned_tree_of_scikit_learn():
    leads = []
    for seed in range(5):
        cells, labels = make_classification(
            12_000, 10, n_informative=5, weights=[0.95], class_sep=0.7, random_state=seed
        )
        grid = {"min_samples_leaf": [10, 30, 100, 300], "max_depth": [4, 6, 9, None]}
        tuned = GridSearchCV(
            DecisionTreeClassifier(criterion="entropy", random_state=0), grid, scoring="roc_auc"
        )
        ours, theirs = (
            roc_auc_score(
                labels[6000:], each.fit(cells[:6000], labels[:6000]).predict_proba(cells[6000:])[:, 1]
            )
            for each in (sqlmine.TreeClassifier(positive=1), tuned)
        )
        leads.append(ours - theirs)
    assert mean(leads) >= 0


def test_a_class_that_is_never_predicted_leads_to_scores(cli):
    RARE.to_csv("rare.csv", index=False)
    plain = cli("tree", "rare.csv", "--target", "label", "--no-prune").stdout
    [hint] = [line for line in plain.splitlines() if line.startswith("The tree never predicts 'rare'.")]
    assert hint.endswith("--no-prune --positive rare")
    scoring = cli(*hint.partition("Try: sqlmine ")[2].split()).stdout
    assert "x = p → 10.0% rare (100 rows)" in scoring
    assert "--class-weight balanced" in scoring
    cli("export", "rare", "rare.json")
    assert json.loads(Path("rare.json").read_text())["root"]["score"] == pytest.approx(0.06)


def test_class_weights_change_the_predictions_and_not_the_scores(con):
    model = sqlmine.tree(RARE, db=con, target="label", positive="rare", class_weight="balanced")
    assert leaves(model) == {"x = p": "rare", "x <> p": "usual"}
    assert [node["score"] for node in rows(model)] == pytest.approx([0.06, 0.1, 0.02], abs=1e-3)
    assert rows(model)[0]["probability"] == 0.5


def test_a_rule_keeps_the_values_that_it_rules_out():
    frame = pd.DataFrame({"x": list("abccddee") * 10, "label": [1, 1, 0, 0, 0, 0, 0, 0] * 10})
    model = sqlmine.tree(frame, target="label", positive=1)
    assert leaves(model) == {"x = a": 1, "x = b": 1, "x <> a and x <> b": 0}


@pytest.mark.parametrize(
    ("labels", "given", "named"),
    [([0.0, 1.0], 1, "1.0"), ([False, True], "1", "true"), (["No", "Yes"], "yes", "Yes")],
)
def test_the_class_may_be_written_in_another_way(labels, given, named):
    frame = pd.DataFrame({"x": ["a", "b"], "label": labels})
    assert sqlmine.tree(frame, target="label", positive=given).summary["positive"] == named


def test_test_rows_of_one_class_have_no_auc():
    model = sqlmine.tree(COLOURS, target="label", positive="no")
    summary = sqlmine.evaluate(COLOURS[:2], model=model).summary
    assert "auc" not in summary
    assert [(tenth["count"], tenth["lift"]) for tenth in summary["deciles"]] == [(1, None)] * 2
    assert summary["notes"][0].startswith("There is no AUC")


def test_only_a_tree_with_scores_needs_the_name_score(con):
    con.from_df(COLOURS.assign(score="high")).create("t")
    plain = sqlmine.predict("t", model=sqlmine.tree("t", db=con, target="label"))
    assert "high" in sqlmine.show(plain, limit=1)._repr_html_()
    assert query(con, "SELECT count(*) FROM t_predictions WHERE score = 'high'") == [(3,)]
    with pytest.raises(InputError, match="has a column 'score' already"):
        sqlmine.predict("t", model=sqlmine.tree("t", db=con, target="label", positive="no"))


@pytest.mark.parametrize(
    ("frame", "positive", "message"),
    [
        (COLOURS, "yess", "no training row has the class 'yess'. Did you mean 'yes'"),
        (COLOURS, ["yes", "no"], "takes one class"),
        (COLOURS[:2], "yes", "needs two classes"),
    ],
)
def test_refusals(frame, positive, message):
    with pytest.raises(InputError, match=message):
        sqlmine.tree(frame, target="label", positive=positive)
