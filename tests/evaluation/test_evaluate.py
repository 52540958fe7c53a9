import json
import random
from collections import Counter
from statistics import mean

import numpy
import pandas
import pytest
from scipy import sparse
from support.helpers import query, rows, write
from support.random_trees import random_records
from support.recommend_oracle import COLUMNS, Oracle, baskets_of, mined_receipts, with_one_hidden

import sqlmine
from sqlmine import InputError


@pytest.mark.parametrize("seed", range(12))
def test_rules_against_brute_force(db, seed):
    frame, model, segment, ranking = mined_receipts(db, seed)
    oracle, held = Oracle(model, **ranking), baskets_of(frame, segment)
    outcomes = []
    for store, rest, hidden in with_one_hidden([(key[1], items) for key, items in held.items()], seed):
        ranked = [item for item, _ in oracle.best_items(rest, store, fill=True)]
        outcomes.append(
            {
                "hit_rate": hidden in ranked,
                "baseline_hit_rate": hidden in oracle.best_sellers(rest, store)[: oracle.limit],
                "mean_reciprocal_rank": 1 / (ranked.index(hidden) + 1) if hidden in ranked else 0,
                "coverage": bool(oracle.best_items(rest, store, fill=False)),
            }
        )
    expected = {name: mean(outcome[name] for outcome in outcomes) for name in outcomes[0]}
    expected |= {"tested_baskets": len(outcomes), "baskets": len(held)}

    shuffled = frame.sample(frac=1, random_state=seed).assign(basket=lambda rows: 1000 - rows["basket"])
    summary = sqlmine.evaluate(shuffled, model=model, **COLUMNS, **segment, **ranking, seed=seed).summary
    assert {name: summary[name] for name in expected} == pytest.approx(expected)


def test_online_retail(public):
    """The commands of docs/using-rules.md, against a computation with matrices from the file itself."""
    path, columns = public / "online_retail.csv.gz", {"basket": "InvoiceNo", "item": "StockCode"}
    before, after = (f"Quantity > 0 AND InvoiceDate {sign} '2011-11-01'" for sign in ("<", ">="))
    model = sqlmine.rules(path, **columns, where=before, max_size=2, min_count=15, min_confidence="15%")
    summary = sqlmine.evaluate(path, **columns, where=after, model=model).summary
    assert summary["hit_rate"] >= 0.26
    assert summary["baseline_hit_rate"] == pytest.approx(0.035, abs=0.005)

    sales = pandas.read_csv(path, usecols=[0, 1, 3, 4], dtype={"InvoiceNo": str}).query("Quantity > 0")
    codes = {code: number for number, code in enumerate(sorted(sales["StockCode"].unique()))}
    learned = sales.query("InvoiceDate < '2011-11-01'").drop_duplicates(["InvoiceNo", "StockCode"])
    cells = pandas.factorize(learned["InvoiceNo"])[0], learned["StockCode"].map(codes)
    matrix = sparse.csr_matrix((numpy.ones(len(learned)), cells), shape=(len(learned), len(codes)))
    pairs = (matrix.T @ matrix).tocoo()
    sold = pairs.diagonal()
    is_rule = (pairs.data >= 15) & (100 * pairs.data >= 15 * sold[pairs.row])
    scores = is_rule * pairs.data / (sold[pairs.row] + 20) ** 0.75 / (sold[pairs.col] + 20) ** 0.25
    scores = sparse.coo_matrix((scores, (pairs.row, pairs.col)), shape=pairs.shape).toarray()

    later = sales.query("InvoiceDate >= '2011-11-01'").groupby("InvoiceNo")["StockCode"].agg(set)
    hits = []
    for _, rest, hidden in with_one_hidden([(None, items) for items in later], seed=0):
        held = [codes[code] for code in rest]
        rankings = numpy.array([scores[held].max(axis=0) + sold * 1e-12, sold])
        rankings[:, held] = -1
        hits.append((rankings > rankings[:, [codes[hidden]]]).sum(axis=1) < 10)
    assert summary["tested_baskets"] == len(hits)
    # Ties are broken otherwise here, which may decide a basket or two.
    assert [summary["hit_rate"], summary["baseline_hit_rate"]] == pytest.approx(
        numpy.mean(hits, axis=0), abs=1e-3
    )


def test_a_tree_is_as_accurate_as_its_predictions(db):
    learned, tested = (
        pandas.DataFrame(random_records(random.Random(seed), 80, numeric="AC", nulls=0.1)) for seed in (1, 2)
    )
    tested.loc[:4, "label"] = None
    model = sqlmine.tree(learned, target="label", max_depth=2, db=db)
    known = [row for row in rows(sqlmine.predict(tested, model=model)) if row["label"] is not None]
    [(majority, _)] = Counter(learned["label"].dropna()).most_common(1)
    summary = sqlmine.evaluate(tested, model=model).summary
    assert summary["accuracy"] == pytest.approx(mean(row["label"] == row["prediction"] for row in known))
    assert summary["baseline"] == pytest.approx(mean(row["label"] == majority for row in known))
    assert summary["notes"] == [f"Rows left out for having no target: {80 - len(known)}."]


@pytest.mark.parametrize(
    ("classes", "written"), [([1, 0], "1.0 0"), ([True, False], "TRUE false"), (["01", "x"], "01 x")]
)
def test_a_class_is_read_as_the_tree_learned_it(con, classes, written):
    model = sqlmine.tree(pandas.DataFrame({"a": list("pq") * 3, "y": classes * 3}), target="y", db=con)
    of_p, of_q = written.split()
    path = write("later.csv", f"a,y\np,{of_p}\nq,{of_q}\nq,{of_q}\nq,{of_p}\n")
    assert sqlmine.evaluate(path, model=model).summary["accuracy"] == 0.75


def test_from_the_command_line_it_stores_nothing(cli, fixtures):
    shop = (fixtures / "corner_shop.csv", "--basket", "receipt", "--item", "product")
    cli("rules", *shop, "--min-support", "5%")
    runs = cli("runs", "--json").stdout
    printed = cli("evaluate", *shop, "--model", "corner_shop").stdout
    summary = json.loads(cli("evaluate", *shop, "--model", "corner_shop", "--json").stdout)
    assert f"finds a hidden item in {summary['hit_rate']:.1%} of baskets" in printed
    assert max(map(len, printed.splitlines())) <= 80
    assert cli("runs", "--json").stdout == runs


def test_a_model_that_rarely_applies_gets_advice(con):
    model = sqlmine.rules([["a", "b"]] * 2 + [["c"], ["d"]] * 2, db=con)

    def notes(*baskets):
        return " ".join(sqlmine.evaluate(list(map(list, baskets)), model=model).summary["notes"])

    assert notes("ab", "cd") == ""
    assert "lower thresholds" in notes("ab", "cd", "cd")
    assert notes("xy").endswith("Check --item.")
    assert "lower thresholds" in sqlmine.recommend(model=model, per_item=True).summary["notes"][-1]


def test_the_options_tell_rules_from_a_tree_of_the_same_name(con):
    query(con, "CREATE TABLE t AS SELECT range // 2 AS id, 'p' || range % 2 AS item FROM range(8)")
    sqlmine.rules("t", db=con)
    sqlmine.tree("t", target="item", db=con)
    assert sqlmine.evaluate("t", model="t", db=con).summary["accuracy"] == 0.5
    assert sqlmine.evaluate("t", model="t", db=con, basket="id").summary["hit_rate"] == 1


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ([["a", "b"]], {}, "--model"),
        ([["a", "b"]], {"model": "absent"}, "no result 'absent'"),
        ([["a", "b"]], {"model": "offers"}, "offers holds recommendations"),
        ([["a", "b"]], {"model": "baskets", "shape": "attributes"}, "takes baskets"),
        ([["a", "a"], ["b", " "]], {"model": "baskets"}, "no basket of .* has two items"),
        ([["a", "b"]], {"model": "sorter", "limit": 3}, "--limit is for rules, and sorter is a tree"),
        (pandas.DataFrame({"a": ["p"]}), {"model": "sorter"}, "the target of sorter: .* no column 'y'"),
        (pandas.DataFrame({"a": ["p"], "y": [None]}), {"model": "sorter"}, "no row of .* has a class"),
    ],
)
def test_refusals(con, source, options, message):
    makers = {
        "baskets": lambda: sqlmine.rules([["a", "b"]] * 2, db=con),
        "offers": lambda: sqlmine.recommend(per_item=True, model=makers["baskets"](), into="offers"),
        "sorter": lambda: sqlmine.tree(
            pandas.DataFrame({"a": list("pq"), "y": list("mn")}), target="y", db=con, into="sorter"
        ),
    }
    makers.get(options.get("model"), makers["baskets"])()
    with pytest.raises(InputError, match=message):
        sqlmine.evaluate(source, db=con, **options)
