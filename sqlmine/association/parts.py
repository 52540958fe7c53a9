"""The tables and views that `itemsets` and `rules` publish, with the comments on their columns."""

from collections.abc import Mapping, Sequence

from sqlmine.association.lattice import lacking_counts
from sqlmine.association.levels import Level
from sqlmine.association.rule_search import Rules
from sqlmine.publishing import Destination, Part
from sqlmine.quoting import Table
from sqlmine.steps import Run

_FREQUENCY = {
    "count": "How many baskets hold all of the items.",
    "support": "count, as a share of all baskets.",
}
_ITEMSETS = {"items": "The items, ascending.", "size": "How many items.", **_FREQUENCY}
_METRICS = {
    **_ITEMSETS,
    "all_confidence": "support over the largest support of one item: the confidence of its weakest rule.",
    "collective_strength": "How much more often than by chance a basket holds all or none of the items; "
    "1 is chance. NULL for one item, or if every basket holds them all.",
    "is_closed": "No superset has the same count. NULL at the --max-size cap.",
    "is_maximal": "No superset is frequent. NULL at the --max-size cap.",
}
_RULES = {
    "antecedent": "The items on the left (if), ascending.",
    "consequent": "The items on the right (then), ascending.",
    "count": "How many baskets hold both sides.",
    "antecedent_count": "How many baskets hold the antecedent.",
    "consequent_count": "How many baskets hold the consequent.",
    "support": _FREQUENCY["support"],
    "coverage": "antecedent_count, as a share of all baskets.",
    "confidence": "count / antecedent_count: how often the rule is right.",
    "lift": "confidence over the support of the consequent; 1 is chance.",
    "leverage": "support, less the support expected by chance.",
    "conviction": "How much more often the rule would be wrong by chance. Infinity at confidence 1; "
    "NULL if every basket holds the consequent.",
}


def plain_itemsets(run: Run, named: Table, baskets: int) -> Part:
    select = run.select("results/itemsets", itemsets=named, baskets=baskets)
    return Part("itemsets", "Frequent itemsets.", _ITEMSETS, select)


def measured_itemsets(
    run: Run,
    destination: Destination,
    levels: Sequence[Level],
    named: Table,
    subsets: Table,
    baskets: int,
    max_size: int | None,
) -> list[Part]:
    lacking = zip(lacking_counts(run, levels, subsets), (level.next_id for level in levels), strict=True)
    metrics = run.select(
        "results/itemset_metrics",
        itemsets=named,
        subsets=subsets,
        lacking=list(lacking),
        baskets=baskets,
        unsearched_size=max_size,
    )
    view = run.select("results/itemsets_view", metrics=destination.neighbour(run.engine, "itemset_metrics"))
    return [
        Part("itemset_metrics", "Frequent itemsets and their measures.", _METRICS, metrics),
        # On a server it is always a table, so that a rerun never has to turn one into the other.
        Part("itemsets", "Frequent itemsets.", _ITEMSETS, view, is_view=True)
        if run.engine.is_local
        else plain_itemsets(run, named, baskets),
    ]


def level_views(run: Run, destination: Destination, levels: Sequence[Level]) -> list[Part]:
    return [
        Part(
            f"l{level.size}",
            f"Frequent itemsets of size {level.size}.",
            _item_columns(level.size) | _FREQUENCY,
            run.select(
                "results/level_view", itemsets=destination.neighbour(run.engine, "itemsets"), size=level.size
            ),
            is_view=True,
        )
        for level in levels
    ]


def candidates(run: Run, by_size: Mapping[int, Table], items: Table) -> list[Part]:
    return [
        Part(
            f"c{size}",
            f"Candidates of size {size} that the prune left.",
            _item_columns(size),
            run.select("results/candidates", candidates=table, items=items, size=size),
        )
        for size, table in by_size.items()
    ]


def rules(run: Run, found: Rules, named: Table, baskets: int) -> list[Part]:
    select = run.select("results/rules", rules=found.kept, itemsets=named, baskets=baskets)
    return [Part("rules", "Association rules.", _RULES, select)]


def _item_columns(size: int) -> dict[str, str]:
    return {f"item_{place}": f"Item {place} of {size}, in ascending order." for place in range(1, size + 1)}
