"""TreeClassifier, in scikit-learn's own tools."""

import pickle
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator
from support.tree_helpers import OK_IF_U_BUT_NOT_R

import sqlmine
from sqlmine import TreeClassifier
from sqlmine.trees.options import TreeOptions

CELLS, LABELS = OK_IF_U_BUT_NOT_R[["a", "b"]], OK_IF_U_BUT_NOT_R["ok"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_checks_of_scikit_learn():
    outcomes = check_estimator(TreeClassifier(max_depth=4))
    # scikit-learn itself skips this one unless SCIPY_ARRAY_API is set.
    assert {each["check_name"] for each in outcomes if each["status"] != "passed"} <= {
        "check_array_api_input"
    }
    check_dataframe_column_names_consistency("TreeClassifier", TreeClassifier(max_depth=1))


def test_its_parameters_have_every_option_of_learning():
    defaults = {name: option.default for name, option in TreeOptions.declared.items() if name != "target"}
    assert defaults.items() <= TreeClassifier().get_params().items()


def test_it_predicts_as_the_tree_that_it_stores():
    fitted = TreeClassifier(positive="yes", db="shop.duckdb", into="ok").fit(CELLS, LABELS)
    fresh = pd.DataFrame({"a": ["r", None, "new"], "b": ["u", "u", "v"]}, index=[7, 3, 5])
    expected = sqlmine.predict(fresh, model="ok", db="shop.duckdb", probabilities=True).to_pandas()
    copy = pickle.loads(pickle.dumps(fitted))
    assert list(copy.predict(fresh)) == list(expected["prediction"])
    assert (copy.predict_proba(fresh) == expected[["probability_no", "probability_yes"]].to_numpy()).all()
    assert len(copy.rules_) == copy.summary_["leaves"]


def test_columns_may_have_the_names_that_predict_adds():
    cells = pl.DataFrame({"score": [1, 2, 3, 4] * 3, "target": ["x"] * 12, "prediction": [0] * 12})
    fitted = TreeClassifier(positive=True).fit(cells, [False, False, True, True] * 3)
    assert list(fitted.predict(cells[:4])) == [False, False, True, True]
    assert list(fitted.feature_importances_) == [1, 0, 0]


@pytest.mark.slow
def test_in_a_pipeline_a_grid_search_and_cross_validation():
    cells = np.random.default_rng(0).random((90, 2))
    labels = cells[:, 0] > 0.7
    pipeline = make_pipeline(SimpleImputer(), TreeClassifier())
    search = GridSearchCV(pipeline, {"treeclassifier__max_depth": [0, 1]}, cv=2).fit(cells, labels)
    assert search.best_params_ == {"treeclassifier__max_depth": 1}
    assert cross_val_score(TreeClassifier(positive=True), cells, labels, cv=2, scoring="roc_auc").min() > 0.9


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    with pytest.raises(ImportError, match=r"pip install '\.\[sklearn\]'"):
        _ = sqlmine.TreeClassifier
