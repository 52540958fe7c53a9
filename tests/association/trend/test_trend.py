"""`trend` against a count of the baskets themselves, and on planted changes."""

import json
import math
import random
from collections import defaultdict
from datetime import date, datetime, timedelta
from pathlib import Path

import pandas
import pytest
from scipy.stats import chi2_contingency
from support.helpers import object_names, rows, write
from support.seasons import COLUMNS, MINING, receipts

import sqlmine
from sqlmine import InputError, LimitError
from sqlmine.association.trend import trend

FIRST_DAY = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
    "quarter": lambda day: day.replace(month=(day.month - 1) // 3 * 3 + 1, day=1),
}


def lines(seed):
    """Items repeat within a receipt, whose rows may lie in two periods. Nobody buys 5 after March."""
    rng, made = random.Random(seed), []
    for receipt in range(150):
        opened, shop = datetime(2024, 2, 20) + timedelta(hours=rng.randrange(70 * 24)), rng.choice("xy")
        for product in rng.choices(range(1, 6 if opened.month < 4 else 5), k=4):
            made.append((shop, receipt % 90, product, opened + timedelta(days=rng.choice([0, 0, 9]))))
    return pandas.DataFrame(made, columns=["shop", "receipt", "product", "day"])


def by_brute_force(sales, rules, every, segment=None, names=lambda line: {line.product}):
    periods = defaultdict(list)
    for _, basket in sales.groupby(["shop", "receipt"]):
        key = (basket["shop"].iloc[0] if segment else None, FIRST_DAY[every](basket["day"].min().date()))
        periods[key].append(set().union(*map(names, basket.itertuples())))
    return {
        (shop, str(rule["antecedent"]), str(rule["consequent"]), period): [
            sum(set(items) <= basket for basket in baskets)
            for items in ([], rule["antecedent"] + rule["consequent"], rule["antecedent"], rule["consequent"])
        ]
        for rule in rules
        for (shop, period), baskets in periods.items()
        if rule.get("segment") == shop
    }


def counted(result):
    return {
        (row.get("segment"), str(row["antecedent"]), str(row["consequent"]), row["period"]): [
            row[name] for name in ("baskets", "count", "antecedent_count", "consequent_count")
        ]
        for row in rows(result)
    }


@pytest.mark.parametrize(
    ("seed", "every", "segment"),
    [(0, "week", None), (1, "month", "shop"), (2, "day", None), (3, "quarter", "shop")],
)
def test_counts_agree_with_the_baskets(db, seed, every, segment):
    sales, columns = lines(seed), COLUMNS | {"basket": "receipt" if segment else ["shop", "receipt"]}
    segments = {"segment": segment, "min_segment_baskets": 10} if segment else {}
    model = sqlmine.rules(sales, **columns, **segments, min_count=9, max_size=3, db=db)
    result = sqlmine.trend(sales, **columns, model=model, every=every)
    assert counted(result) == by_brute_force(sales, rows(model), every, segment)
    for row in rows(result):
        x, a, c, n = (row[name] for name in ("count", "antecedent_count", "consequent_count", "baskets"))
        measures = [x / n, x / a if a else None, x * n / (a * c) if a * c else None]
        assert [row["support"], row["confidence"], row["lift"]] == pytest.approx(measures)


@pytest.mark.parametrize("option", ["level", "hierarchy"])
def test_rules_on_categories(option):
    sales, columns = lines(0), COLUMNS | {"basket": ["shop", "receipt"]}
    shelves = pandas.DataFrame({"product": [1, 2, 3, 4, 5], "shelf": list("ppqqr")})
    model = sqlmine.rules(sales, **columns, items=shelves, **{option: "shelf"}, min_count=20, max_size=2)

    def names(line):
        shelf = "ppqqr"[line.product - 1]
        return {shelf} if option == "level" else {str(line.product), f"shelf={shelf}"}

    result = sqlmine.trend(sales, **columns, items=shelves, model=model)
    assert counted(result) == by_brute_force(sales, rows(model), "month", names=names)


def followed(sales, **options):
    return sqlmine.trend(sales, **COLUMNS, model=sqlmine.rules(sales, **MINING), **options)


@pytest.mark.parametrize(("seed", "growth"), [(0, "habit"), (1, "anyone"), (2, "alone")])
def test_a_change_of_affinity_comes_first_beside_a_product_that_triples(seed, growth):
    later = {
        "affinity": lambda month: 0.7 if month > 6 else 0.1,
        "melons": lambda month: 3 if month > 4 else 1,
    }
    found = rows(followed(receipts(seed, 500, **later, growth=growth)), "trend_changes")
    first = found[0]
    assert {*first["antecedent"], *first["consequent"]} == {"tea", "jam"}
    assert (first["change"], first["first_period"], first["last_period"]) == ("rose", date(2024, 7, 1), None)
    assert all(
        {"tea", "jam"} <= {*r["antecedent"], *r["consequent"]} for r in found if r["change"] != "steady"
    )


@pytest.mark.parametrize(
    ("seed", "change", "months", "usual", "then"),
    [(0, "peaked", (6, 8), 0.1, 0.8), (1, "dipped", (3, 5), 0.9, 0), (2, "fell", (9, 12), 0.9, 0)],
)
def test_each_way_to_change(seed, change, months, usual, then):
    sales = receipts(seed, 500, affinity=lambda month: then if months[0] <= month <= months[1] else usual)
    [first] = followed(sales).summary["strongest"]
    last = None if change == "fell" else f"2024-0{months[1]}-01"
    assert (first["change"], first["first_period"], first["last_period"]) == (
        change,
        f"2024-0{months[0]}-01",
        last,
    )


@pytest.mark.slow
def test_steady_sales_show_no_trend():
    found = [
        followed(receipts(seed, 150), every=every).summary["changes"]
        for seed, every in enumerate(["day", "week", "month", "quarter"] * 5)
    ]
    assert sum(any(changes.values()) for changes in found) <= 1


def test_the_p_value_is_that_of_a_g_test():
    """Here the confidence of b => a changes the least, and so decides."""
    months = {1: {"ab": 30, "a": 70, "b": 170, "z": 730}, 2: {"ab": 80, "a": 20, "b": 120, "z": 780}}
    baskets = [
        (list(items), date(2024, m, 1)) for m in months for items, n in months[m].items() for _ in range(n)
    ]
    sales, options = pandas.DataFrame(baskets, columns=["items", "day"]), {"item": "items", "time": "day"}
    result = sqlmine.trend(sales, **options, model=sqlmine.rules(sales, **options))
    [row] = rows(result, "trend_changes")
    exact = chi2_contingency([[30, 170], [80, 120]], lambda_="log-likelihood").pvalue
    assert exact <= row["p_value"] <= 1.06 * exact
    assert (row["lift_otherwise"], row["lift_during"], row["lifts"]) == (1.5, 4, [1.5, 4])
    assert math.isclose(row["p_adjusted"], row["p_value"] * result.summary["tests"])


def test_the_filters_of_show_choose_the_rules():
    sales = receipts(0, 60)
    model = sqlmine.rules(sales, **MINING)

    def rules_of(result, part):
        return sorted((row["antecedent"], row["consequent"]) for row in rows(result, part))

    filters = {"containing": "tea", "min_lift": 1.2, "sort": "count", "limit": 3}
    chosen = sqlmine.trend(
        sales, **COLUMNS, model=model, **filters, rule_where="count > 5", where="receipt > 200000"
    )
    shown = sqlmine.show(model, **filters, where="count > 5").top()
    assert rules_of(chosen, "trend_changes") == sorted(
        (row["antecedent"], row["consequent"]) for row in shown
    )
    assert (chosen.summary["rules"], chosen.summary["first_period"]) == (3, "2024-02-01")


def test_it_is_stored_beside_its_model_and_read_like_any_result(cli):
    receipts(0, affinity=lambda month: 0.9 if month > 6 else 0.1).to_csv("shop.csv", index=False)
    write(
        "jobs.toml",
        '[defaults]\nsource = "shop.csv"\nbasket = "receipt"\nitem = "product"\ntime = "day"\n'
        'since = 2024-01-01\ninto = "x"\nexclude-item = "bag"\n[jobs.mine]\ncommand = "rules"\n'
        '[jobs.follow]\ncommand = "trend"\nmodel = "x"\nevery = "quarter"\n',
    )
    assert "over 4 quarters" in cli("run", "jobs.toml").stdout
    assert json.loads(cli("show", "x", "--json").stdout)["command"] == "rules"
    assert "rose from 2024-Q3" in cli("show", "x_trend").stdout
    assert "2024-04-01" in cli("show", "x_trend", "--containing", "gin").stdout
    for part, name in (
        ("x_trend", "rows.csv"),
        ("x_trend_changes", "changes.xlsx"),
        ("x_trend_changes", "c.json"),
    ):
        assert cli("export", part, name).exit_code == 0
    assert "antecedent,consequent,period,baskets,count," in Path("rows.csv").read_text()
    assert cli("report", "x_trend", "x.html").exit_code == 0
    assert "Lift over time" in Path("x.html").read_text()
    assert "x_trend_changes" in cli("drop", "x").stdout


def test_refusals(con, monkeypatch):
    sales = receipts(0, 20)
    sqlmine.itemsets(sales, **COLUMNS, db=con, into="sets")
    sqlmine.rules(sales, **MINING, db=con, into="x")
    monkeypatch.setattr(trend, "MAX_RULES", 100)
    for options, error, message in [
        ({"model": None}, InputError, "with --model"),
        ({"time": None}, InputError, "with --time"),
        ({"model": "sets"}, InputError, "only itemsets"),
        ({"min_lift": 999}, InputError, "no rules that pass the filters"),
        ({"rule_where": "nothing > 1"}, InputError, "--rule-where on x_rules"),
        ({"item": "day"}, InputError, "no item of the data frame is in a rule"),
        ({}, LimitError, "past the limit of 100"),
    ]:
        with pytest.raises(error, match=message):
            sqlmine.trend(sales, **COLUMNS | {"model": "x", "db": con} | options)
    assert "x_trend" not in object_names(con)
