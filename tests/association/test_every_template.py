"""Small runs that between them take every portable template to each engine, and must match DuckDB's.

tests/trees/test_every_template.py does the same for sql/trees.
"""

import re
from pathlib import Path

import duckdb
import pandas
import pytest
from support import shop
from support.helpers import query, rows
from support.plans import prune_at_once, set_long_from
from support.templates import TREE_TEMPLATES, portable_templates, watch_templates

import sqlmine
from sqlmine import InputError
from sqlmine.association.baskets import encode
from sqlmine.association.itemsets import closed, costs, eclat, fpgrowth, limit
from sqlmine.association.rules import negative
from sqlmine.association.shortlist import candidates

SALES = shop.sales().assign(customer=lambda sales: sales["receipt"] % 7)
LONG = {"basket": "receipt", "item": "code"}
PRODUCTS = pandas.DataFrame({"code": [1, 2, 3, 4, 5], "shelf": ["tea", "tea", "cups", "garden", "garden"]})
BASKETS = [["a", "b"]] * 3 + [["a"], ["b"]] * 4


def tables(result, *parts):
    return [rows(result, part) for part in parts]


def refusal(command, *arguments, **options):
    with pytest.raises(InputError) as error:
        command(*arguments, **options)
    return str(error.value)


def measures_and_what_reads_them(db):
    columns = {"segment": "branch", "label": "name", "value": "price", "customer": "customer"}
    filters = {"significant": 0.5, "non_redundant": True, "min_lift": 1.1, "min_confidence": 0.75}
    others = {"metrics": True, "either": True, "negative": True, "exclude_item": 6, "max_basket_size": 3}
    result = sqlmine.rules(SALES, **LONG, **columns, **filters, **others, db=db, into="every")
    sqlmine.report(result, "all.html", limit=2)
    batch = sqlmine.recommend(source=SALES, **LONG, segment="branch", model=result)
    return [
        tables(result, "rule_metrics", "either_rules", "negative_rules", "itemset_metrics", "segments", "l2"),
        sqlmine.show(result, containing="Tea cup red", segment="North").summary["shown"],
        re.search(r"This page holds .*?:", Path("all.html").read_text())[0],
        sqlmine.recommend([1], model=result, segment="North").summary,
        rows(batch),
        rows(sqlmine.recommend(per_item=True, model=result)),
        sqlmine.evaluate(SALES, **LONG, segment="branch", model=result, limit=2).summary,
    ]


def a_taxonomy_and_constraints(db):
    options = {"items": PRODUCTS, "hierarchy": "shelf", "consequent": "1", "top": 3, "max_size": 2}
    return tables(sqlmine.rules(SALES, **LONG, **options, db=db), "rules", "item_details")


def ranges_and_changes(db):
    options = {"shape": "attributes", "top": 2, "by": "count", "db": db, "into": "ranges"}
    for receipts in (100, 400):
        sqlmine.rules(SALES[SALES["receipt"] < receipts][["price", "branch"]], bins=2, **options)
    changes = sqlmine.diff("ranges", db=db).summary["changes"]
    return [changes, [run["outcome"] for run in sqlmine.runs("ranges", db=db).summary["runs"]]]


def apriori_on_one_hot_rows(db):
    frame = pandas.DataFrame({"a": list("yyn"), "b": [1, 1, 1]})
    result = sqlmine.itemsets(frame, shape="onehot", algorithm="apriori", keep_candidates=True, db=db)
    return [*tables(result, "itemsets", "c2"), result.to_pandas(style="mlxtend").to_dict()]


def other_forms_of_input(db):
    """Each is only read, since `check` mines nothing."""

    def counted(source, **options):
        return sqlmine.check(source, "1 => 2", **options, db=db).summary["observed"]

    Path("flags.csv").write_text("1,2\n1,yes\n1,0\n")
    query(db, "CREATE TABLE forms AS SELECT '[{\"sku\": \"1,2\"}]' AS lines, '01' AS one, 2 AS two")
    return [
        counted("flags.csv", shape="onehot"),
        counted("forms", item="lines.sku", split=",", shape="baskets"),
        counted("forms", shape="baskets", basket="lines", as_number="one"),
        refusal(counted, "forms", shape="onehot"),
        refusal(sqlmine.itemsets, pandas.DataFrame({"id": [1], "items": ["a,b"]}), db=db),
    ]


def advice(db):
    unmet = [{"min_count": 4}, {"min_confidence": 0.9}, {"min_confidence": 0.1, "min_lift": 9}]
    return [sqlmine.rules(BASKETS, **options, db=db).summary["notes"][0] for options in unmet]


def one_rule_and_refusals(db):
    return [
        sqlmine.check(BASKETS, "a => b", db=db).summary["observed"],
        refusal(sqlmine.check, BASKETS, "a => z", db=db),
        refusal(sqlmine.itemsets, [range(6)] * 2, max_itemsets=6, algorithm="eclat", db=db),
        refusal(sqlmine.rules, BASKETS, consequent="z", db=db),
        refusal(sqlmine.rules, SALES, **LONG, value="name", db=db),
        refusal(
            sqlmine.rules,
            SALES.assign(branch=SALES["branch"].shift()),
            **LONG,
            segment="branch",
            max_itemsets=1,
            db=db,
        ),
    ]


def three_levels(db):
    """The longest baskets are counted in bitmaps, and the others in lists and masks."""
    baskets = [["rare", "p", "q"], list("abc"), list("xy"), list("abcz")] * 2 + [["p", "q"]]
    return rows(sqlmine.itemsets(baskets, max_size=3, db=db))


def closed_and_maximal(db):
    baskets = [list("abc"), list("abc"), list("ab"), list("bc"), list("ac")]
    return [
        rows(sqlmine.itemsets(baskets, maximal=True, db=db)),
        rows(sqlmine.itemsets(BASKETS, closed=True, containing="a", db=db)),
    ]


def a_shortlist(db):
    frame = pandas.DataFrame([(n // 2, n % 4 + 1) for n in range(80)], columns=["receipt", "code"])
    products = PRODUCTS.assign(shelf=list("abcde"), aisle=list("xyzzz"))
    return rows(sqlmine.shortlist(frame, **LONG, items=products, level="shelf", across="aisle", db=db))


def windows_trends_and_sequences(db):
    query(
        db,
        "CREATE TABLE dated AS SELECT receipt, item, CAST(day AS DATE) AS happened, 'x' AS who FROM (VALUES "
        "(1, 'a', '2024-01-31'), (1, 'b', '2024-02-01'), (2, 'a', '2024-02-03'), (2, 'b', '2024-02-03'), "
        "(3, 'a', '2024-03-09'), (4, 'b', '2024-04-01'), (4, 'a', NULL)) AS v(receipt, item, day)",
    )
    options = {"source": "dated", "item": "item", "time": "happened", "min_count": 1, "db": db}
    model = sqlmine.rules(**options, basket="receipt", last="61d")
    trend = sqlmine.trend(**options, basket="receipt", model=model)
    limited = sqlmine.sequences(**options, customer="who", within="5d", max_size=2, top=2)
    found = [*tables(trend, "trend", "trend_changes"), *tables(limited, "sequences", "sequence_rules")]
    unlimited = sqlmine.sequences(**options, customer="who", basket="receipt", max_size=2)
    return [*found, sqlmine.show(unlimited, antecedent="a", consequent="b").top()]


def pruned_searches(db):
    baskets = [list("abc"), list("abc"), list("a")]
    options = [{"top": 1}, {"non_redundant": True, "max_size": 2}]
    return [rows(sqlmine.rules(baskets, **each, max_consequent=1, db=db)) for each in options]


def approximately(value):
    """Logarithms differ in the last digit."""
    if isinstance(value, dict):
        return {key: approximately(element) for key, element in value.items()}
    if isinstance(value, list):
        return list(map(approximately, value))
    return pytest.approx(value, rel=1e-6) if isinstance(value, float) else value


@pytest.mark.xdist_group("templates")  # on Spark it takes as long as all other tests, and runs beside them
@pytest.mark.every_engine
@pytest.mark.slow
def test_each_portable_template_runs(db, monkeypatch):
    cases = [
        *(measures_and_what_reads_them, a_taxonomy_and_constraints, ranges_and_changes),
        *(apriori_on_one_hot_rows, advice, one_rule_and_refusals, three_levels, other_forms_of_input),
        *(closed_and_maximal, a_shortlist, pruned_searches, windows_trends_and_sequences),
    ]
    with duckdb.connect() as con:
        expected = [case(con) for case in cases]

    # So that small data takes the plans of large data.
    monkeypatch.setattr(fpgrowth, "MASK_BITS", 2)
    set_long_from(monkeypatch, lambda lengths: 4 if 4 in lengths else costs.NO_BITMAPS)
    prune_at_once(monkeypatch)
    monkeypatch.setattr(costs, "_FEW_MASKS", 0)
    monkeypatch.setattr(encode, "_COMMONEST_ITEMS", 2)
    monkeypatch.setattr(candidates, "_KEPT_PAIRS", 1)
    monkeypatch.setattr(closed, "_LOOKAHEAD_FROM", 2)
    for name in ("_WORDS_WORTH_DROPPING", "_BITS_WORTH_BOUNDING", "_JOINED_PER_ITEMSET"):
        monkeypatch.setattr(eclat, name, 0)
    monkeypatch.setattr(limit, "_FORECAST_FROM", 8)
    monkeypatch.setattr(limit, "_GREEDY_FROM", 12)
    monkeypatch.setattr(negative, "DENSE_KEY_LIMIT", 0)
    rendered = watch_templates(monkeypatch)
    for case, wanted in zip(cases, expected, strict=True):
        assert case(db) == approximately(wanted), case.__name__
    missed = sorted(portable_templates() - rendered - TREE_TEMPLATES)
    assert not missed, "\n".join(missed)
