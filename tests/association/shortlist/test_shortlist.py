import random
from itertools import combinations

import pandas
import pytest
from support import shop
from support.helpers import rows, write
from support.plans import vary_plans

import sqlmine
from sqlmine import InputError
from sqlmine.association.shortlist import candidates

LONG = {"basket": "basket", "item": "item"}


def uneven_baskets(rng, count=4000):
    """Independent items, in baskets of 1 to 40."""
    popularity = [1 / (item + 10) for item in range(80)]
    return [
        rng.choices(range(80), popularity, k=rng.choice([1] * 6 + [2, 2, 3, 5, 12, 40])) for _ in range(count)
    ]


def sales(groups, **columns):
    """`groups` has for each combination its number of baskets. 300 other baskets hold two unrelated items."""
    rng = random.Random(0)
    baskets = [items.split() for items, count in groups.items() for _ in range(count)]
    baskets += [[f"other{n}" for n in rng.sample(range(30), 2)] for _ in range(300)]
    frame = pandas.DataFrame(
        [(n, item) for n, items in enumerate(baskets) for item in items], columns=list(LONG)
    )
    return frame.assign(**columns)


def listed(result):
    return [" ".join(row["items"]) for row in rows(result)]


@pytest.mark.parametrize("seed", range(20))
def test_independent_items_in_uneven_baskets_give_nothing(seed):
    baskets = uneven_baskets(random.Random(seed))
    result = sqlmine.shortlist(baskets)
    assert rows(result) == []
    assert result.summary["notes"][0].startswith("Nothing qualifies. Of the pairs in at least 8 baskets")
    options = {"min_count": 60, "min_confidence": 0, "max_size": 3, "significant": 0.05}
    summary = sqlmine.rules(baskets, **options).summary
    assert summary["rules"] == 0
    assert summary["itemsets"] > 1000


@pytest.mark.parametrize("seed", range(3))
def test_planted_pairs_of_lift_three_are_found(seed):
    rng = random.Random(seed)
    baskets = uneven_baskets(rng, 8000)
    planted = [[100, 101], [102, 103], [104, 105]]
    for basket in baskets:
        # The second is three times as likely with the first as it is in all baskets of this size.
        chance = min(0.01 * len(basket), 0.2)
        for first, second in planted:
            has_first = rng.random() < chance
            has_second = rng.random() < (
                3 * chance if has_first else chance * (1 - 3 * chance) / (1 - chance)
            )
            basket += [first] * has_first + [second] * has_second
    found = rows(sqlmine.shortlist(baskets))
    assert sorted(row["items"] for row in found) == planted
    assert all(2 < row["adjusted_lift"] < 4 for row in found)


def test_entries_are_ranked_by_excess_and_no_item_appears_twice(db):
    frame = sales({"a b": 60, "b c": 50, "c d": 40, "d e": 30, "x y": 20})
    found = rows(sqlmine.shortlist(frame, **LONG, db=db))
    assert [(row["rank"], *row["items"], row["count"]) for row in found] == [
        (1, "a", "b", 60),
        (2, "c", "d", 40),
        (3, "x", "y", 20),
    ]
    for row in found:
        assert row["excess_baskets"] == pytest.approx(row["count"] * (1 - 1 / row["adjusted_lift"]))
    assert listed(sqlmine.shortlist(frame, **LONG, limit=2, db=db)) == ["a b", "c d"]


def test_with_value_the_order_is_that_of_the_money():
    frame = sales({"a b": 60, "x y": 20}, price=lambda frame: frame["item"].map({"x": 30}).fillna(1))
    result = sqlmine.shortlist(frame, **LONG, value="price")
    assert listed(result) == ["x y", "a b"]
    best = rows(result)[0]
    assert best["value"] == 20 * 31
    assert best["excess_value"] == pytest.approx(620 * (1 - 1 / best["adjusted_lift"]))


def test_a_third_item_joins_only_if_most_of_the_pairs_baskets_hold_it():
    others = {f"other{n} other{n + 1} other{n + 2}": 1 for n in range(27)}
    others |= {f"other{n} other{n + 9} other{n + 4}": 3 for n in range(20)}
    found = listed(
        sqlmine.shortlist(
            sales({"a b c": 50, "a b": 5, "p q r": 25, "p q": 40, "p r": 30, "q r": 20} | others), **LONG
        )
    )
    assert sorted(found) == ["a b c", "p q"]


@pytest.mark.parametrize("seed", range(8))
def test_every_plan_gives_the_same_list(seed, monkeypatch):
    rng = random.Random(seed)
    baskets = uneven_baskets(rng, 1500)
    for basket in rng.sample(baskets, 400):
        basket += [
            item for item in rng.choice([range(100, 106), range(104, 109), [0, 1, 110]]) if rng.random() < 0.9
        ]
    expected = rows(sqlmine.shortlist(baskets))
    assert 3 in [len(row["items"]) for row in expected]
    vary_plans(monkeypatch, rng)
    assert rows(sqlmine.shortlist(baskets)) == expected


def test_a_few_customers_habit_is_left_out():
    frame = sales(
        {"gin lime": 60, "tea milk": 30}, buyer=lambda frame: frame["basket"].where(frame["basket"] >= 60, 0)
    )
    result = sqlmine.shortlist(frame, **LONG, customer="buyer")
    assert [(row["items"], row["customers"]) for row in rows(result)] == [(["milk", "tea"], 30)]
    assert "1 come from under 5 customers" in result.summary["notes"][0]


def test_each_segment_has_its_own_list():
    frame = pandas.concat([sales({"a b": 40, "x y": 30}, store="n"), sales({"a c": 25}, store="s")])
    result = sqlmine.shortlist(frame, **LONG, segment="store", limit=1)
    assert [(row["segment"], row["rank"], row["items"]) for row in rows(result)] == [
        ("n", 1, ["a", "b"]),
        ("s", 1, ["a", "c"]),
    ]


@pytest.mark.parametrize("in_source", [False, True])
def test_level_and_across(db, in_source):
    frame = sales({"cola crisps": 20, "soda crisps": 20, "soda nuts": 20, "red white": 40, "cola unknown": 1})
    known = [
        ("cola", "soft", "drink"),
        ("soda", "soft", "drink"),
        ("crisps", "snack", "food"),
        ("nuts", "snack", "food"),
    ]
    known += [("red", "red wine", "drink"), ("white", "white wine", "drink")]
    known += [(f"other{n}", f"shelf{n}", "home") for n in range(30)]
    products = pandas.DataFrame(known, columns=["item", "shelf", "aisle"])
    given = (
        {"source": frame.merge(products, how="left")} if in_source else {"source": frame, "items": products}
    )
    options = {**given, **LONG, "level": "shelf", "db": db}
    assert listed(sqlmine.shortlist(**options)) == ["snack soft", "red wine white wine"]
    across = sqlmine.shortlist(**options, across="aisle")
    assert [(row["items"], row["count"]) for row in rows(across)] == [(["snack", "soft"], 60)]
    assert "Items left out for having no shelf: 1." in across.summary["notes"]
    rules = sqlmine.rules(**options, across="aisle", min_count=10)
    assert {(*row["antecedent"], row["count"]) for row in rows(rules)} == {("snack", 60), ("soft", 60)}


def test_it_raises_its_minimum_count_and_says_so(monkeypatch):
    monkeypatch.setattr(candidates, "_KEPT_PAIRS", 2)
    result = sqlmine.shortlist(sales({"a b": 60, "c d": 40, "x y": 20}), **LONG)
    assert (listed(result), result.summary["min_count"]) == (["a b", "c d"], 40)


def test_it_is_stored_beside_the_rules_and_every_command_knows_it(cli):
    shop.sales().to_csv("sales.csv", index=False)
    source = ["sales.csv", "--basket", "receipt", "--item", "code", "--label", "name", "--db", "shop.duckdb"]
    assert cli("rules", *source).exit_code == 0
    printed = " ".join(cli("shortlist", *source).stdout.split())
    assert "times as often as by chance" in printed
    assert "each in at least 5" in printed
    job = {
        "command": "shortlist",
        "db": "shop.duckdb",
        "source": "sales.csv",
        "basket": "receipt",
        "item": "code",
    }
    write("jobs.toml", "[jobs.best]\n" + "".join(f'{key} = "{value}"\n' for key, value in job.items()))
    assert cli("run", "jobs.toml").exit_code == 0
    assert (
        sqlmine.export("sales", "list.csv", db="shop.duckdb")
        .read_text()
        .startswith("rank,items,labels,count")
    )
    assert "times as often as by chance" in sqlmine.report("sales", "list.html", db="shop.duckdb").read_text()
    assert (
        "times as often as by chance" in sqlmine.report("sales_rules", "r.html", db="shop.duckdb").read_text()
    )
    assert sqlmine.recommend([1], model="sales", db="shop.duckdb").summary["model"] == "sales"


def test_baskets_of_one_item_and_options_that_clash():
    assert sqlmine.shortlist([["a"], ["b"], ["a", "b"]] * 4).summary["notes"] == [
        "No pair of items is in 5 baskets."
    ]
    with pytest.raises(InputError, match="give only one"):
        sqlmine.shortlist("x.csv", level="shelf", label="name")


def test_the_list_of_the_first_eight_months_of_online_retail_holds_afterwards(con, public):
    con.execute(
        "CREATE TABLE t AS SELECT InvoiceNo AS basket, StockCode AS item, Quantity * UnitPrice AS amount, "
        f"CustomerID AS customer, InvoiceDate < '2011-08-01' AS is_early FROM '{public}/online_retail.csv.gz'"
    )
    early = rows(
        sqlmine.shortlist("t", **LONG, value="amount", customer="customer", where="is_early", db=con)
    )
    items = sorted({item for row in early for item in row["items"]})
    options = {"min_count": 10, "min_confidence": 0, "max_size": 2, "metrics": True}
    late = sqlmine.rules(
        "t", **LONG, where="NOT is_early", antecedent=items, consequent=items, db=con, **options
    )
    lifts = {
        (*row["antecedent"], *row["consequent"]): row["adjusted_lift"] for row in rows(late, "rule_metrics")
    }
    holding = [all(lifts.get(pair, 0) >= 1.5 for pair in combinations(row["items"], 2)) for row in early]
    assert len(holding) == 20
    assert sum(holding) >= 18
