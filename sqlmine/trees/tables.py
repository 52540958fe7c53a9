"""The rows of the tables that `tree` publishes."""

from sqlmine.core.quoting import Name, Table
from sqlmine.steps import Run
from sqlmine.store.kinds import NewTable, Part
from sqlmine.trees.kinds import ATTRIBUTES, CONFUSION, DECILES, DISTRIBUTIONS, GAINS, NODES, TREE_RULES
from sqlmine.trees.learn import Learned
from sqlmine.trees.measures import deciles


def tree_tables(run: Run, learned: Learned, outcomes: Table | None) -> list[NewTable]:
    def columns_of(part: Part) -> list[str]:
        return [column for column in part.columns if column != "score" or learned.has_scores]

    shared = {"tree": learned.tree, "attributes": learned.attributes}
    nodes = run.select("core/columns", table=learned.tree, columns=list(map(Name, columns_of(NODES))))
    rules = run.select(
        "trees/tables/tree_rules",
        distributions=learned.distributions,
        may_retest=bool(learned.data.numbers) or learned.settings.algorithm.is_binary,
        has_scores=learned.has_scores,
        **shared,
    )
    parts = [
        NODES.filled(nodes, columns_of(NODES)),
        GAINS.filled(run.select("trees/tables/gains", splits=learned.splits, **shared)),
        TREE_RULES.filled(rules, columns_of(TREE_RULES)),
        ATTRIBUTES.filled(run.select("trees/tables/attributes", splits=learned.splits, **shared)),
        DISTRIBUTIONS.filled(run.select("core/union_all", tables=[learned.distributions])),
    ]
    if outcomes:
        parts.append(CONFUSION.filled(run.select("trees/tables/confusion", outcomes=outcomes)))
        if (positive := learned.data.classes.positive_name) is not None:
            parts.append(DECILES.filled(deciles(run, outcomes, positive)))
    return parts
