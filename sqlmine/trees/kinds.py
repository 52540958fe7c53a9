"""The results of `tree` and `predict`: their tables, their columns, and their figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.core.formatting import Listing, counted, measure, printable, quantity, share
from sqlmine.store.destination import PREDICTIONS
from sqlmine.store.kinds import ColumnSpec, Figures, Part, ResultKind

_MAJORITY = "The commonest class among the training rows at the node."
_SCORE = ColumnSpec("With --positive, the smoothed chance of that class.", share, "Score")
_COUNT = ColumnSpec(
    "How many training rows reach it. C4.5 shares a row with a missing value among the branches.",
    quantity,
    "Rows",
)

NODES = Part(
    suffix="tree",
    description="The nodes of a decision tree.",
    noun="nodes",
    columns={
        "node_id": ColumnSpec("Numbered from 1 at the root, depth by depth."),
        "parent_id": ColumnSpec("The node above. NULL at the root."),
        "depth": ColumnSpec("How many tests lead to it."),
        "attribute": ColumnSpec("The column that the last of them looks at."),
        "operator": ColumnSpec("=, <>, <=, > or IS NULL; between two columns also < and >=."),
        "value": ColumnSpec("The value or threshold, as text; or the name of the other column."),
        "count": _COUNT,
        "entropy": ColumnSpec("The entropy of their classes, in bits.", measure),
        "prediction": ColumnSpec(_MAJORITY),
        "is_leaf": ColumnSpec("It has no children."),
        "probability": ColumnSpec("The share of those rows that have that class.", share),
        "attribute_id": ColumnSpec("The test's row among the attributes."),
        "score": _SCORE,
    },
    order=("node_id",),
    form="tree",
)
GAINS = Part(
    suffix="gains",
    description="The splits that were weighed at each node.",
    noun="gains",
    columns={
        "node_id": ColumnSpec("A node that was split."),
        "attribute": ColumnSpec("An attribute that could have split it."),
        "entropy": ColumnSpec("The weighted entropy of the branches that it would give, in bits.", measure),
        "gain": ColumnSpec(
            "The information gain. C4.5 lessens it for missing values and for the choice of a threshold.",
            measure,
        ),
        "gain_ratio": ColumnSpec("The information gain over the split information.", measure),
    },
    order=("node_id", "-gain", "attribute"),
)
TREE_RULES = Part(
    suffix="tree_rules",
    description="A rule for each leaf.",
    noun="leaves",
    title="The tree as rules",
    columns={
        "conditions": ColumnSpec(
            "The tests from the root to a leaf, in words.", heading="If", holds_items=True, separator=" and "
        ),
        "prediction": ColumnSpec(_MAJORITY, heading="Then"),
        "score": _SCORE,
        "count": _COUNT,
        "coverage": ColumnSpec("Those rows, as a share of all training rows.", share, "Coverage"),
        "confidence": ColumnSpec(
            "The share of those rows that have the predicted class.", share, "Confidence"
        ),
        "lift": ColumnSpec(
            "How many times as common the predicted class is there as among all training rows.",
            measure,
            "Lift",
        ),
        "node_id": ColumnSpec("The leaf.", heading="Node"),
    },
    order=("-count", "node_id"),
)
ATTRIBUTES = Part(
    suffix="attributes",
    description="The tests that the tree could make.",
    noun="attributes",
    columns={
        "attribute_id": ColumnSpec("Its position in the order that breaks ties."),
        "attribute": ColumnSpec("A column, or a comparison of two."),
        "column_name": ColumnSpec("The column that it reads."),
        "other_column": ColumnSpec("The column that it is compared with, if any."),
        "reading": ColumnSpec("How cells are read: text, boolean, number, decimal, date or timestamp."),
        "test": ColumnSpec("value (a branch for each), equality, threshold, = or <."),
        "importance": ColumnSpec(
            "Its share of the information gain of all splits, each weighed by its rows.", share
        ),
    },
    order=("-importance", "attribute_id"),
    shown=("attribute", "importance"),
)
DISTRIBUTIONS = Part(
    suffix="distributions",
    description="The classes at each node.",
    noun="class counts",
    columns={
        "node_id": ColumnSpec("A node."),
        "class_id": ColumnSpec("The class's position in the order that breaks ties."),
        "class": ColumnSpec("A class of the training rows that reach the node."),
        "count": ColumnSpec("How many of them have it.", quantity),
        "probability": ColumnSpec("Those rows, as a share of the node's.", share),
    },
    order=("node_id", "class_id"),
)
CONFUSION = Part(
    suffix="confusion",
    description="Predictions for test rows.",
    noun="outcomes",
    columns={
        "actual": ColumnSpec("The class of some test rows."),
        "prediction": ColumnSpec("What a tree that had not seen them said."),
        "count": ColumnSpec("How many rows.", quantity),
    },
    order=("actual", "prediction"),
)
DECILES = Part(
    suffix="deciles",
    description="Test rows in tenths, from the highest scores down.",
    noun="deciles",
    columns={
        "decile": ColumnSpec("1 is the tenth with the highest scores."),
        "count": ColumnSpec("How many rows.", quantity),
        "score": ColumnSpec("Their mean score.", share),
        "rate": ColumnSpec("The share of them that have the positive class.", share),
        "lift": ColumnSpec("That share, over the share among all test rows.", measure),
    },
    order=("decile",),
)


def _score(value: object) -> str:
    """Without --positive, a column of this name is the source's own."""
    return f"{value:.3f}" if isinstance(value, float) and 0 <= value <= 1 else printable(value)


PREDICTED_ROWS = Part(
    suffix=PREDICTIONS,
    description="Rows with a tree's predictions.",
    noun="predictions",
    columns={
        "prediction": ColumnSpec(
            "The commonest class among the training rows at the node or nodes that the row reaches."
        ),
        "probability": ColumnSpec(
            "That class's share of them. A node weighs as much as the part of the row that it gets.", share
        ),
        "score": ColumnSpec("The row's chance of the tree's positive class.", _score),
    },
)


@dataclass(kw_only=True)
class TreeFigures(Figures):
    algorithm: str
    source_table: str
    target: str
    missing: list[str]
    # By column of a text file, its decimal mark or its date order. Format 1 has none.
    spellings: dict[str, str] | None = None
    rows: int
    rows_without_target: int
    classes: int
    # With --positive: that class, and the smoothing that was chosen, in rows.
    positive: str | None = None
    smoothing: int | None = None
    nodes: int
    leaves: int
    depth: int
    # With --holdout or --folds.
    tested_rows: int | None = None
    accuracy: float | None = None
    baseline: float | None = None
    precision: dict[str, float] | None = None
    recall: dict[str, float] | None = None
    auc: float | None = None

    def findings(self) -> str:
        subject = repr(self.target) + ("" if self.positive is None else f" = {self.positive!r}")
        return (
            f"{self.algorithm} tree for {subject} with {counted(self.leaves, 'leaf', 'leaves')}, "
            f"depth {self.depth}, from {counted(self.rows, 'row')}"
        )

    def highlights(self) -> list[tuple[str, str]]:
        shape = [
            (f"{self.rows:,}", "rows"),
            (f"{self.leaves:,}", "leaves"),
            (f"{self.depth}", "questions at most"),
        ]
        if self.accuracy is None or self.baseline is None:
            return shape
        return [
            *shape,
            *([] if self.auc is None else [(f"{self.auc:.3f}", "AUC")]),
            (share(self.accuracy), f"right on {self.tested_rows:,} unseen rows"),
            (share(self.baseline), "by always saying the commonest class"),
        ]

    def listings(self) -> list[Listing]:
        if self.accuracy is None or self.baseline is None or self.recall is None:
            return []
        accuracy, baseline = (
            f"{share(self.accuracy)} on {self.tested_rows:,} unseen rows",
            share(self.baseline),
        )
        title = f"Accuracy {accuracy}; always saying the majority gets {baseline}"
        if self.auc is not None:
            title = f"AUC {self.auc:.3f} and accuracy {accuracy}; the majority gets {baseline}"
        return [precision_and_recall(title, self.precision, self.recall)]

    def ranked_by(self, part: Part) -> str | None:
        return "score" if part is TREE_RULES and self.positive is not None else None


@dataclass(kw_only=True)
class PredictionFigures(Figures):
    model: str
    rows: int
    classes: dict[str, int]

    def findings(self) -> str:
        return f"predictions of {self.model} for {counted(self.rows, 'row')}"

    def highlights(self) -> list[tuple[str, str]]:
        return [(f"{self.rows:,}", "rows")]

    def listings(self) -> list[Listing]:
        rows = [[printable(label), f"{rows:,}"] for label, rows in self.classes.items()]
        return [Listing("Predictions", ["class"], ["rows"], rows)]


def precision_and_recall(
    title: str, precision: Mapping[str, float] | None, recall: Mapping[str, float]
) -> Listing:
    """A summary of format 1 has no precision."""
    columns = {"recall": recall} if precision is None else {"precision": precision, "recall": recall}
    rows = [
        [printable(label), *(share(values[label]) if label in values else "" for values in columns.values())]
        for label in dict.fromkeys([*recall, *(precision or ())])
    ]
    return Listing(title, ["class"], list(columns), rows)


def decile_listing(deciles: Sequence[Mapping[str, Any]]) -> Listing:
    formats = {name: spec.format or str for name, spec in DECILES.columns.items()}
    rows = [
        ["" if row[name] is None else text(row[name]) for name, text in formats.items()] for row in deciles
    ]
    return Listing("Test rows in tenths by score, and the true rate in each", [], list(formats), rows)


TREE = ResultKind(
    family="tree",
    noun="tree",
    figures=TreeFigures,
    parts=(NODES, TREE_RULES, GAINS, ATTRIBUTES, DISTRIBUTIONS, CONFUSION, DECILES),
)
PREDICTION = ResultKind(
    family="prediction", noun="prediction", figures=PredictionFigures, parts=[PREDICTED_ROWS]
)
