"""The results of `tree` and `predict`: their tables, their columns, and their figures."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.core.formatting import Listing, counted, measure, printable, quantity, share
from sqlmine.store.destination import PREDICTIONS
from sqlmine.store.kinds import ColumnSpec, Figures, Part, ResultKind

_MAJORITY = "The commonest class among the training rows at the node."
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
        "operator": ColumnSpec("=, <=, > or IS NULL; between two columns also <>, < and >=."),
        "value": ColumnSpec("The value or threshold, as text; or the name of the other column."),
        "count": _COUNT,
        "entropy": ColumnSpec("The entropy of their classes, in bits.", measure),
        "prediction": ColumnSpec(_MAJORITY),
        "is_leaf": ColumnSpec("It has no children."),
        "probability": ColumnSpec("The share of those rows that have that class.", share),
        "attribute_id": ColumnSpec("The test's row among the attributes."),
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
        "test": ColumnSpec("value (a branch for each), threshold, = or <."),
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
    nodes: int
    leaves: int
    depth: int
    # With --holdout or --folds.
    tested_rows: int | None = None
    accuracy: float | None = None
    baseline: float | None = None
    recall: dict[str, float] | None = None

    def findings(self) -> str:
        return (
            f"{self.algorithm} tree for {self.target!r} with {counted(self.leaves, 'leaf', 'leaves')}, "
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
            (share(self.accuracy), f"right on {self.tested_rows:,} unseen rows"),
            (share(self.baseline), "by always saying the commonest class"),
        ]

    def listings(self) -> list[Listing]:
        if self.accuracy is None or self.baseline is None or self.recall is None:
            return []
        title = (
            f"Accuracy {share(self.accuracy)} on {self.tested_rows:,} unseen rows; "
            f"always saying the majority gets {share(self.baseline)}"
        )
        return [_by_class(title, "recall", {label: share(value) for label, value in self.recall.items()})]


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
        return [
            _by_class("Predictions", "rows", {label: f"{rows:,}" for label, rows in self.classes.items()})
        ]


def _by_class(title: str, column: str, values: Mapping[str, str]) -> Listing:
    return Listing(title, ["class"], [column], [[printable(label), value] for label, value in values.items()])


TREE = ResultKind(
    family="tree",
    noun="tree",
    figures=TreeFigures,
    parts=(NODES, TREE_RULES, GAINS, ATTRIBUTES, DISTRIBUTIONS, CONFUSION),
)
PREDICTION = ResultKind(
    family="prediction", noun="prediction", figures=PredictionFigures, parts=[PREDICTED_ROWS]
)
