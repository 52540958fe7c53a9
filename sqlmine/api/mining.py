"""The functions that read a source."""

from sqlmine.api.command import command
from sqlmine.association.check.options import CheckCall
from sqlmine.association.mining import mine_itemsets, mine_rules
from sqlmine.association.options import ItemsetsCall, RulesCall
from sqlmine.association.recommend.options import RecommendCall
from sqlmine.association.shortlist.options import ShortlistCall
from sqlmine.evaluation.options import EvaluateCall
from sqlmine.output.answer import Answer
from sqlmine.output.result import Result
from sqlmine.trees.options import PredictCall, TreeCall


@command(ShortlistCall, "sqlmine shortlist receipts.csv --basket receipt --item product --value amount")
def shortlist(call: ShortlistCall) -> Result:
    """List the combinations of items most worth acting on, with no thresholds to give.

    `source` is a table's name, a file or several, a pandas, Polars or Arrow table, or a list of baskets.
    The options are those of `sqlmine shortlist --help`.

    >>> baskets = [["tea", "jam"], ["egg", "ham"]] * 20 + [["tea", "egg"], ["jam", "ham"]] * 2
    >>> [entry["items"] for entry in shortlist(baskets).top()]
    [['egg', 'ham'], ['jam', 'tea']]
    """
    from sqlmine.association.shortlist.shortlist import make_shortlist

    return Result.of(make_shortlist(call))


@command(ItemsetsCall, "sqlmine itemsets baskets.csv --shape baskets --min-support 2%")
def itemsets(call: ItemsetsCall) -> Result:
    """Find the sets of items that many baskets hold.

    `source` is a table's name, a file or several, a pandas, Polars or Arrow table, or a list of baskets.
    The options are those of `sqlmine itemsets --help`.

    >>> itemsets([["tea", "jam"], ["tea", "jam"], ["egg"]]).summary["itemsets"]
    3
    """
    return Result.of(mine_itemsets(call))


@command(RulesCall, "sqlmine rules orders --db shop.duckdb --basket order_id --item product")
def rules(call: RulesCall) -> Result:
    """Find frequent itemsets, then the rules among them.

    `source` is a table's name, a file or several, a pandas, Polars or Arrow table, or a list of baskets.
    The options are those of `sqlmine rules --help`.

    >>> [rule] = rules([["tea", "jam"], ["tea", "jam"], ["tea"]], min_confidence="90%").top()
    >>> rule["antecedent"], rule["consequent"], rule["confidence"]
    (['jam'], ['tea'], 1.0)
    """
    return Result.of(mine_rules(call))


@command(TreeCall, "sqlmine tree customers --db shop.duckdb --target churned --holdout 30%")
def tree(call: TreeCall) -> Result:
    """Learn a decision tree, and a rule for each of its leaves.

    `source` is a table's name, a file or several, or a pandas, Polars or Arrow table.
    The options are those of `sqlmine tree --help`.
    """
    from sqlmine.trees.train import train

    return Result.of(train(call))


@command(PredictCall, "sqlmine predict prospects --db shop.duckdb --model customers --into scored")
def predict(call: PredictCall) -> Result:
    """Apply a stored tree to every row of a source.

    `model` is the tree's name, or the Result of `tree`, which also supplies `db`.
    """
    from sqlmine.trees.predict import apply_tree

    return Result.of(apply_tree(call))


@command(RecommendCall, "sqlmine recommend bread butter --db shop.duckdb --model orders")
def recommend(call: RecommendCall) -> Answer | Result:
    """Rank the next items for a basket, a table of baskets, or every item.

    `model` is the name of stored rules, or the Result of `rules`, which also supplies `db`.

    >>> model = rules([["tea", "jam"], ["tea", "jam"], ["tea"]])
    >>> [best] = recommend(["jam"], model=model).summary["recommendations"]
    >>> best["item"], best["confidence"]
    ('tea', 1.0)
    """
    from sqlmine.association.recommend.basket import recommend_for_basket
    from sqlmine.association.recommend.batch import recommend_for_source
    from sqlmine.association.recommend.per_item import recommend_per_item
    from sqlmine.output.answers.recommend import answer

    if call.per_item:
        return Result.of(recommend_per_item(call))
    return answer(recommend_for_basket(call)) if call.items else Result.of(recommend_for_source(call))


@command(EvaluateCall, "sqlmine evaluate december.csv --model orders --basket order_id --item product")
def evaluate(call: EvaluateCall) -> Answer:
    """Judge stored rules or a stored tree on other rows. Nothing is stored.

    `model` is their name, or the Result of `rules` or `tree`, which also supplies `db`.

    >>> model = rules([["tea", "jam"], ["tea", "jam"], ["egg"]])
    >>> evaluate([["jam", "tea"]], model=model, limit=1).summary["hit_rate"]
    1.0
    """
    from sqlmine.evaluation.evaluate import evaluate_model
    from sqlmine.output.answers.evaluate import answer

    return answer(evaluate_model(call))


@command(CheckCall, 'sqlmine check baskets.csv "beer, cheese => honey" --shape baskets')
def check(call: CheckCall) -> Answer:
    """Measure one given rule, frequent or not. Nothing is stored.

    >>> check([["glue", "beer"], ["glue", "eggs"], ["tea"]], "glue => beer or eggs").summary["observed"]
    [[2, 0], [0, 1]]
    """
    from sqlmine.association.check.check import check_rule
    from sqlmine.output.answers.check import answer

    return answer(check_rule(call))
