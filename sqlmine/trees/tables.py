"""The rows of the tables that `tree` publishes."""

from sqlmine.core.quoting import Name, Table
from sqlmine.steps import Run
from sqlmine.store.kinds import NewTable
from sqlmine.trees.kinds import ATTRIBUTES, CONFUSION, DISTRIBUTIONS, GAINS, NODES, TREE_RULES
from sqlmine.trees.learn import Learned


def tree_tables(run: Run, learned: Learned, outcomes: Table | None) -> list[NewTable]:
    tree, data = learned.tree, learned.data
    shared = {"tree": tree, "attributes": learned.attributes}
    nodes = run.select("core/columns", table=tree, columns=[Name(column) for column in NODES.columns])
    gains = run.select("trees/tables/gains", splits=learned.splits, **shared)
    rules = run.select(
        "trees/tables/tree_rules",
        classes=data.classes,
        records=data.records,
        has_thresholds=bool(data.numbers),
        **shared,
    )
    attributes = run.select("trees/tables/attributes", splits=learned.splits, **shared)
    parts = [
        NODES.filled(nodes),
        GAINS.filled(gains),
        TREE_RULES.filled(rules),
        ATTRIBUTES.filled(attributes),
    ]
    if learned.distributions:
        distributions = run.select("core/union_all", tables=[learned.distributions])
        parts.append(DISTRIBUTIONS.filled(distributions))
    if outcomes:
        confusion = run.select("trees/tables/confusion", outcomes=outcomes)
        parts.append(CONFUSION.filled(confusion))
    return parts
