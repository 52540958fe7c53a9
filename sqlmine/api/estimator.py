"""`tree` as a scikit-learn estimator."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy
import pandas
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d, validate_data

from sqlmine.api.mining import tree
from sqlmine.engines import IN_MEMORY
from sqlmine.sources.base import name_key
from sqlmine.trees.options import PredictCall
from sqlmine.trees.predict.detached import DetachedTree
from sqlmine.trees.predict.model import MODEL_PARTS

Names = str | Sequence[str] | None


class TreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A decision tree for pipelines, `cross_val_score` and `GridSearchCV`.

    The parameters are the options of `sqlmine.tree`. X may have text and missing values as they are.
    With `db`, the tree is learned there and stays there under the name `into`. The fitted estimator keeps a
    copy, and so needs no database to predict.

    After `fit` it has `classes_`, `feature_importances_`, `summary_` (as `Result.summary`), and `rules_`
    (a data frame with a row for each leaf).
    """

    def __init__(
        self,
        *,
        positive: object = None,
        class_weight: str | Mapping[Any, float] | None = None,
        attributes: Names = None,
        exclude: Names = None,
        missing: Names = None,
        as_number: Names = None,
        algorithm: str = "auto",
        max_depth: int | None = None,
        min_leaf: int | None = None,
        prune: bool | None = None,
        compare_columns: bool = False,
        holdout: float | str | None = None,
        folds: int | None = None,
        seed: int = 0,
        db: str | Path = IN_MEMORY,
        into: str | None = None,
        threads: int | None = None,
        memory_limit: str | None = None,
        timeout: float | None = None,
    ) -> None:
        self.positive = positive
        self.class_weight = class_weight
        self.attributes = attributes
        self.exclude = exclude
        self.missing = missing
        self.as_number = as_number
        self.algorithm = algorithm
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.prune = prune
        self.compare_columns = compare_columns
        self.holdout = holdout
        self.folds = folds
        self.seed = seed
        self.db = db
        self.into = into
        self.threads = threads
        self.memory_limit = memory_limit
        self.timeout = timeout

    def fit(self, X: Any, y: Any) -> Self:
        frame = self._frame(X, reset=True)
        if y is None:
            raise ValueError("TreeClassifier requires y to be passed, but the target y is None")
        target, labels = getattr(y, "name", None), column_or_1d(y, warn=True)
        check_consistent_length(frame, labels)
        assert_all_finite(labels, input_name="y")
        if pandas.isna(labels).any():
            raise ValueError("y has missing values: leave those rows out")
        check_classification_targets(labels)
        target, taken = str(target or "target"), set(map(name_key, frame.columns))
        while name_key(target) in taken:
            target += "_"
        result = tree(
            pandas.concat([frame, pandas.Series(labels, name=target)], axis="columns"),
            target=target,
            **self.get_params(),
        )
        self._tree = DetachedTree(
            {part: result.to_arrow(part) for part in MODEL_PARTS}, result.stored.summary.figures
        )
        self.classes_ = numpy.unique(labels)
        self.summary_ = result.summary
        self.rules_ = result.to_pandas("tree_rules")
        return self

    @property
    def feature_importances_(self) -> Any:
        """A comparison of two columns counts half for each."""
        check_is_fitted(self)
        attributes = self._tree.parts["attributes"].to_pandas()
        columns = pandas.concat(
            [attributes["column_name"], attributes["other_column"].fillna(attributes["column_name"])]
        )
        halves = pandas.concat([attributes["importance"] / 2] * 2)
        return halves.groupby(columns.to_numpy()).sum().reindex(self._names(), fill_value=0.0).to_numpy()

    def predict(self, X: Any) -> Any:
        predicted = self._predictions(X)
        return self.classes_[self._positions(predicted["prediction"])]

    def predict_proba(self, X: Any) -> Any:
        """A column for each of `classes_`."""
        predicted = self._predictions(X)
        distributions = self._tree.parts["distributions"].to_pandas()
        root = distributions[distributions["node_id"] == 1]
        # The tree may lack a class, if `holdout` or `missing` took all of its rows.
        probabilities = numpy.zeros((len(predicted), len(self.classes_)))
        probabilities[:, self._positions(root["class"])] = predicted[
            [f"probability_{n}" for n in root["class_id"]]
        ]
        return probabilities

    def _predictions(self, X: Any) -> Any:
        check_is_fitted(self)
        call = PredictCall(
            self._frame(X, reset=False),
            model=self.summary_["name"],
            as_number=self.as_number,
            db=IN_MEMORY,
            threads=self.threads,
            memory_limit=self.memory_limit,
        )
        return self._tree.predict(call).to_pandas()

    def _positions(self, labels: Any) -> Any:
        return pandas.Index(self.classes_).get_indexer(labels)

    def _frame(self, X: Any, *, reset: bool) -> Any:
        """A data frame keeps the type of each column."""
        is_frame = hasattr(X, "columns")
        X = validate_data(
            self, X, reset=reset, skip_check_array=is_frame, dtype=None, ensure_all_finite=False
        )
        frame = X.to_pandas() if hasattr(X, "to_pandas") else pandas.DataFrame(X).infer_objects()
        return frame.set_axis(self._names(), axis="columns").reset_index(drop=True)

    def _names(self) -> list[str]:
        return list(getattr(self, "feature_names_in_", [f"x{n}" for n in range(self.n_features_in_)]))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_tree")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags
