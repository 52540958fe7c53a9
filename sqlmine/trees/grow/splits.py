"""Choosing each node's split: entropy, information gain, gain ratio, and then the algorithm's criterion."""

from sqlmine.core.quoting import Table
from sqlmine.steps import Run
from sqlmine.trees.encode.codes import Encoded
from sqlmine.trees.grow.contingency import class_columns
from sqlmine.trees.grow.settings import GrowthSettings


def choose_splits(
    run: Run,
    data: Encoded,
    settings: GrowthSettings,
    nodes: Table,
    contingency: Table | None,
    thresholds: Table | None,
) -> Table:
    """The possible splits of the nodes of one depth, of which one in each node `is_chosen`.

    The templates nest into one statement, because a deep tree pays for each statement at every depth.
    """
    algorithm, min_leaf = settings.algorithm, settings.min_leaf * data.unit
    gains = []
    if contingency:
        counted = {
            "contingency": contingency,
            "nodes": nodes,
            "class_columns": class_columns(data),
            "attributes": data.attribute_ids,
        }
        entropies = run.subquery(
            "trees/grow/entropy",
            min_leaf=min_leaf,
            rows_per_weight=data.rows_per_weight,
            known_only=algorithm.distributes_missing,
            **counted,
        )
        gains.append(run.subquery(algorithm.gain_template, entropies=entropies, **counted))
    if thresholds:
        gains.append(
            run.subquery("trees/grow/thresholds/information_gain", thresholds=thresholds, nodes=nodes)
        )
    splits = run.subquery("trees/grow/gain_ratio", gains=gains)
    return run.step(algorithm.choice_template, splits=splits, min_leaf=min_leaf)
