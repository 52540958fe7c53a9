"""The tables that `tree` publishes, with the comments on their columns."""

from sqlmine.core.quoting import Name, Table
from sqlmine.steps import Run
from sqlmine.store.publish import Part
from sqlmine.trees.learn import Learned

SUFFIXES = ("tree", "gains", "tree_rules", "attributes")
PREDICTION = {
    "prediction": "The commonest class among the training rows at the node or nodes that the row reaches.",
    "probability": "That class's share of them. A node weighs as much as the part of the row that it gets.",
}
_MAJORITY = {
    "prediction": "The commonest class among the training rows at the node.",
    "probability": "The share of those rows that have that class.",
}
_COUNT = "How many training rows reach it. C4.5 shares a row with a missing value among the branches."
_TREE = {
    "node_id": "Numbered from 1 at the root, depth by depth.",
    "parent_id": "The node above. NULL at the root.",
    "depth": "How many tests lead to it.",
    "attribute": "The column that the last of them looks at.",
    "operator": "=, <=, > or IS NULL; between two columns also <>, < and >=.",
    "value": "The value or threshold, as text; or the name of the other column.",
    "count": _COUNT,
    "entropy": "The entropy of their classes, in bits.",
    "prediction": _MAJORITY["prediction"],
    "is_leaf": "It has no children.",
    "probability": _MAJORITY["probability"],
    "attribute_id": "The test's row among the attributes.",
}
_GAINS = {
    "node_id": "A node that was split.",
    "attribute": "An attribute that could have split it.",
    "entropy": "The mean entropy of the branches that it would give, in bits.",
    "gain": "The fall in entropy. C4.5 lessens it for missing values and for the choice of a threshold.",
    "gain_ratio": "gain, over the entropy of the branches' sizes.",
}
_RULES = {
    "conditions": "The tests from the root to a leaf, in words.",
    "prediction": _MAJORITY["prediction"],
    "count": _COUNT,
    "coverage": "count, as a share of all training rows.",
    "confidence": "The share of those rows that have the predicted class.",
    "lift": "confidence, over that class's share of all training rows.",
    "node_id": "The leaf.",
}
_ATTRIBUTES = {
    "attribute_id": "Its place in the order that breaks ties.",
    "attribute": "A column, or a comparison of two.",
    "column_name": "The column that it reads.",
    "other_column": "The column that it is compared with, if any.",
    "reading": "How cells are read: text, boolean, number, decimal, date or timestamp.",
    "test": "value (a branch for each), threshold, = or <.",
    "importance": "Its share of the gain of all splits, each weighed by its rows.",
}
_DISTRIBUTIONS = {
    "node_id": "A node.",
    "class_id": "The class's place in the order that breaks ties.",
    "class": "A class of the training rows that reach the node.",
    "count": "How many of them have it.",
    "probability": "count, as a share of the node's.",
}
_CONFUSION = {
    "actual": "The class of some test rows.",
    "prediction": "What a tree that had not seen them said.",
    "count": "How many rows.",
}


def tree_parts(run: Run, learned: Learned, outcomes: Table | None) -> list[Part]:
    tree, data = learned.tree, learned.data
    shared = {"tree": tree, "attributes": learned.attributes}
    nodes = run.select("core/columns", table=tree, columns=[Name(column) for column in _TREE])
    gains = run.select("trees/tables/gains", scores=learned.scores, **shared)
    rules = run.select(
        "trees/tables/tree_rules",
        classes=data.classes,
        records=data.records,
        has_thresholds=bool(data.numbers),
        **shared,
    )
    attributes = run.select("trees/tables/attributes", scores=learned.scores, **shared)
    parts = [
        Part("tree", "The nodes of a decision tree.", _TREE, nodes),
        Part("gains", "The splits that were weighed at each node.", _GAINS, gains),
        Part("tree_rules", "A rule for each leaf.", _RULES, rules),
        Part("attributes", "The tests that the tree could make.", _ATTRIBUTES, attributes),
    ]
    if learned.distributions:
        distributions = run.select(
            "trees/distributions", tree=tree, classes=data.classes, unit=data.unit or 1
        )
        parts.append(Part("distributions", "The classes at each node.", _DISTRIBUTIONS, distributions))
    if outcomes:
        confusion = run.select("trees/tables/confusion", outcomes=outcomes)
        parts.append(Part("confusion", "Predictions for test rows.", _CONFUSION, confusion))
    return parts
