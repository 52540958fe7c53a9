"""The functions that read a source. Some import their code when called, to keep start-up quick."""

from collections.abc import Sequence
from pathlib import Path

from sqlmine.association.analysis_options import MIN_SEGMENT_BASKETS
from sqlmine.association.mining import mine
from sqlmine.association.options import BINS, MAX_ITEMSETS, MAX_RULES
from sqlmine.core.call import Call
from sqlmine.core.options import WAIT_SECONDS
from sqlmine.core.thresholds import Threshold
from sqlmine.engines import Database
from sqlmine.output.answer import Answer
from sqlmine.output.result import Result


def itemsets(
    source: object,
    *,
    shape: str | None = None,
    basket: str | Sequence[str] | None = None,
    item: str | None = None,
    where: str | None = None,
    exclude_item: object = None,
    max_basket_size: int | None = None,
    bins: int = BINS,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    as_text: str | Sequence[str] | None = None,
    min_support: Threshold | None = None,
    min_count: int | None = None,
    max_size: int | None = None,
    metrics: bool = False,
    algorithm: str = "auto",
    keep_candidates: bool = False,
    max_itemsets: int = MAX_ITEMSETS,
    db: "Database | None" = None,
    source_db: str | Path | None = None,
    into: str | None = None,
    show_sql: str | Path | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    wait: float = WAIT_SECONDS,
    timeout: float | None = None,
) -> Result:
    """Find the sets of items that many baskets hold.

    `source` is a table's name, a file or several, a pandas, Polars or Arrow table, or a list of baskets.
    The options are those of `sqlmine itemsets --help`.

    >>> itemsets([["tea", "jam"], ["tea", "jam"], ["egg"]]).summary["itemsets"]
    3
    """
    return mine(Call(itemsets, locals()))


def rules(
    source: object,
    *,
    shape: str | None = None,
    basket: str | Sequence[str] | None = None,
    item: str | None = None,
    where: str | None = None,
    exclude_item: object = None,
    max_basket_size: int | None = None,
    bins: int = BINS,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    as_text: str | Sequence[str] | None = None,
    min_support: Threshold | None = None,
    min_count: int | None = None,
    min_confidence: Threshold | None = None,
    min_lift: Threshold | None = None,
    max_size: int | None = None,
    max_consequent: int | None = None,
    metrics: bool = False,
    consequent: object = None,
    antecedent: object = None,
    containing: object = None,
    top: int | None = None,
    by: str | None = None,
    significant: Threshold | None = None,
    non_redundant: bool = False,
    either: bool = False,
    negative: bool = False,
    within: str | None = None,
    segment: str | None = None,
    min_segment_baskets: int = MIN_SEGMENT_BASKETS,
    items: object = None,
    items_key: str | None = None,
    label: str | None = None,
    hierarchy: str | Sequence[str] | None = None,
    value: str | Sequence[str] | None = None,
    customer: str | None = None,
    algorithm: str = "auto",
    keep_candidates: bool = False,
    max_itemsets: int = MAX_ITEMSETS,
    max_rules: int = MAX_RULES,
    db: "Database | None" = None,
    source_db: str | Path | None = None,
    into: str | None = None,
    show_sql: str | Path | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    wait: float = WAIT_SECONDS,
    timeout: float | None = None,
) -> Result:
    """Find frequent itemsets, then the rules among them.

    `source` is a table's name, a file or several, a pandas, Polars or Arrow table, or a list of baskets.
    The options are those of `sqlmine rules --help`.

    >>> [rule] = rules([["tea", "jam"], ["tea", "jam"], ["tea"]], min_confidence="90%").top()
    >>> rule["antecedent"], rule["consequent"], rule["confidence"]
    (['jam'], ['tea'], 1.0)
    """
    return mine(Call(rules, locals()))


def tree(
    source: object,
    *,
    target: str | None = None,
    attributes: str | Sequence[str] | None = None,
    exclude: str | Sequence[str] | None = None,
    where: str | None = None,
    missing: str | Sequence[str] | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    as_text: str | Sequence[str] | None = None,
    algorithm: str = "auto",
    max_depth: int | None = None,
    min_leaf: int | None = None,
    prune: bool | None = None,
    compare_columns: bool = False,
    holdout: Threshold | None = None,
    folds: int | None = None,
    seed: int = 0,
    db: "Database | None" = None,
    source_db: str | Path | None = None,
    into: str | None = None,
    show_sql: str | Path | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    wait: float = WAIT_SECONDS,
    timeout: float | None = None,
) -> Result:
    """Learn a decision tree, and a rule for each of its leaves.

    `source` is a table's name, a file or several, or a pandas, Polars or Arrow table.
    The options are those of `sqlmine tree --help`.
    """
    call = Call(tree, locals())
    from sqlmine.trees.train import train

    return train(call)


def predict(
    source: object,
    *,
    model: str | Result | None = None,
    where: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    as_text: str | Sequence[str] | None = None,
    db: "Database | None" = None,
    source_db: str | Path | None = None,
    into: str | None = None,
    show_sql: str | Path | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    wait: float = WAIT_SECONDS,
    timeout: float | None = None,
) -> Result:
    """Apply a stored tree to every row of a source.

    `model` is the tree's name, or the Result of `tree`, which also supplies `db`.
    """
    call = Call(predict, locals())
    from sqlmine.trees.predict import apply_tree

    return apply_tree(call)


def recommend(
    items: object = None,
    *,
    model: str | Result | None = None,
    by: str = "confidence",
    limit: int = 5,
    segment: object = None,
    source: object = None,
    shape: str | None = None,
    basket: str | Sequence[str] | None = None,
    item: str | None = None,
    where: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    as_text: str | Sequence[str] | None = None,
    db: "Database | None" = None,
    source_db: str | Path | None = None,
    into: str | None = None,
    show_sql: str | Path | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    wait: float = WAIT_SECONDS,
    timeout: float | None = None,
) -> Answer | Result:
    """Rank the next items for one basket, or for a table of them.

    `model` is the name of stored rules, or the Result of `rules`, which also supplies `db`.

    >>> model = rules([["tea", "jam"], ["tea", "jam"], ["tea"]])
    >>> [best] = recommend(["jam"], model=model).summary["recommendations"]
    >>> best["item"], best["confidence"]
    ('tea', 1.0)
    """
    call = Call(recommend, locals())
    from sqlmine.association.recommend.recommend import recommend_items

    return recommend_items(call)


def check(
    source: object,
    rule: str,
    *,
    shape: str | None = None,
    basket: str | Sequence[str] | None = None,
    item: str | None = None,
    where: str | None = None,
    exclude_item: object = None,
    max_basket_size: int | None = None,
    bins: int = BINS,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    as_text: str | Sequence[str] | None = None,
    db: "Database | None" = None,
    source_db: str | Path | None = None,
    show_sql: str | Path | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    wait: float = WAIT_SECONDS,
    timeout: float | None = None,
) -> Answer:
    """Measure one given rule, frequent or not. Nothing is stored.

    >>> check([["glue", "beer"], ["glue", "eggs"], ["tea"]], "glue => beer or eggs").summary["observed"]
    [[2, 0], [0, 1]]
    """
    call = Call(check, locals())
    from sqlmine.association.check.check import check_rule

    return check_rule(call)
