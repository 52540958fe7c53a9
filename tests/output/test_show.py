import json
import re

import pandas as pd
import pytest
from support import shop
from support.helpers import AWKWARD_TEXT, EVERY_ROW, rows

import sqlmine
from sqlmine import InputError


@pytest.fixture(scope="module")
def result():
    return shop.mined(metrics=True)


def shown(result, **options):
    return sqlmine.show(result, limit=EVERY_ROW, **options).top()


def sides(rules):
    return [(rule["segment"], rule["antecedent"], rule["consequent"]) for rule in rules]


def items(rule):
    return {*rule["antecedent"], *rule["consequent"]}


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ({"containing": 4}, lambda r: 4 in items(r)),
        ({"containing": ["Tea cup red", "6"]}, lambda r: {1, 6} <= items(r)),
        ({"antecedent": [1, "Tea cup blue", "Tea cup red"]}, lambda r: set(r["antecedent"]) <= {1, 2}),
        (
            {"consequent": "=1+1", "segment": "North"},
            lambda r: (r["consequent"], r["segment"]) == ([6], "North"),
        ),
        ({"min_count": 50}, lambda r: r["count"] >= 50),
        ({"min_support": "20%", "min_lift": 1.5}, lambda r: r["support"] >= 0.2 and r["lift"] >= 1.5),
        ({"min_confidence": 0.75}, lambda r: 4 * r["count"] >= 3 * r["antecedent_count"]),
        ({"where": "value > 500 OR zhang < 0 -- why"}, lambda r: r["value"] > 500 or r["zhang"] < 0),
    ],
)
def test_filters_keep_exactly_the_rules_that_pass(result, options, passes):
    every = rows(result, "rule_metrics")
    expected = list(filter(passes, every))
    assert 0 < len(expected) < len(every)
    assert sides(shown(result, **options)) == sides(expected)


def test_a_threshold_is_inclusive():
    result = sqlmine.rules([["tea", "jam"]] * 7 + [["egg"]] * 93)
    assert [len(shown(result, min_support=least)) for least in ("0.07", "0.0700001")] == [2, 0]


@pytest.mark.parametrize(
    ("sort", "key"),
    [
        ("Value", lambda r: -r["value"]),
        ("count:asc", lambda r: r["count"]),
        ("p_value", lambda r: r["p_value"]),
        ("segment desc, jaccard", lambda r: (r["segment"] == "North", -r["jaccard"])),
        (["antecedent", "confidence"], lambda r: (r["antecedent"], -r["confidence"])),
    ],
)
def test_sorting_puts_the_best_first_and_breaks_ties_as_usual(result, sort, key):
    assert sides(shown(result, sort=sort)) == sides(sorted(rows(result, "rule_metrics"), key=key))


@pytest.mark.parametrize(("by", "sign"), [("value", -1), ("p_value", 1), ("imbalance", -1)])
def test_top_rules_come_in_the_order_that_chose_them(by, sign):
    top = shop.mined(top=5, by=by)
    measures = [sign * rule[by] for rule in rows(top)]
    assert len(measures) == 10
    assert measures == sorted(measures)
    assert f"Top rules by {by}" in top._repr_html_()


def test_frames_have_the_chosen_rows(result):
    chosen = sqlmine.show(result, containing=4, sort="zhang", limit=3)
    assert chosen.to_pandas()["zhang"].tolist() == [rule["zhang"] for rule in chosen.top()]
    assert len(chosen.to_arrow()) == 3
    assert len(chosen.to_polars("itemsets")) == result.summary["itemsets"]


@pytest.mark.slow
def test_every_part_can_be_shown_by_its_tables_name(con):
    association = shop.mined(con, metrics=True, either=True, negative=True)
    tree = sqlmine.tree(shop.sales(), db=con, target="name", folds=2, into="names")
    for result in (association, tree):
        for part, table in result.tables.items():
            chosen = sqlmine.show(table, db=con)
            [(count,)] = con.execute(f"SELECT count(*) FROM {table}").fetchall()
            assert (chosen.summary["shown"]["part"], chosen.summary["shown"]["matching"]) == (part, count)
            assert chosen._repr_html_().count("<tr>") == 1 + min(count, 40 if part == "tree" else 10)


def test_the_rules_kept_from_the_run_before_can_be_shown(con):
    first = rows(shop.mined(con))
    con.execute("CREATE TABLE kept AS FROM shop_rules")
    shop.mined(con, min_confidence=0.8)
    con.execute(
        "CREATE OR REPLACE TABLE shop_rules_before AS FROM kept; CREATE TABLE shop_notes AS FROM kept; "
        "COMMENT ON TABLE shop_rules_before IS '[sqlmine association: shop, rules_before]'"
    )
    assert shown("shop_rules_before", db=con) == shown("shop", db=con, part="rules_before") == first
    with pytest.raises(InputError, match="no result 'shop_notes'"):
        sqlmine.show("shop_notes", db=con)


def test_the_summary_spells_labels_segments_and_other_rules(cli):
    shop.mined("sqlmine.duckdb", either=True, negative=True, min_confidence=0.85)
    printed = cli("show", "shop").stdout
    assert re.search(r"baskets in 2 segments, .*; \d+ either-or rules and \d+ negative rules", printed)
    assert re.search(r"(North|south) +Tea cup \w+ +Tea cup \w+ or Tea cup \w+ ", printed)
    assert re.search(r"garden \w+ +not Tea cup \w+ ", printed)


def test_recommendations_are_listed_by_basket(cli):
    shop.mined("sqlmine.duckdb", segment=None)
    pd.DataFrame({"who": [2002, 1001], "code": [4, 1]}).to_parquet("carts.parquet")
    printed = cli("recommend", "--source", "carts.parquet", "--model", "shop", "--into", "next").stdout
    assert re.search(r"(?s)Recommendations.*\n1001 +1 +[23] +Tea cup.*\n2002 +1 +5 +garden fork", printed)
    chosen = json.loads(cli("show", "next", "--containing", "garden fork", "--json").stdout)
    assert [row["who"] for row in chosen["shown"]["rows"]] == [2002]


def test_json_has_the_rows_and_no_bare_infinity(cli):
    sqlmine.rules([["tea", "jam"]] * 2 + [["tea"], ["egg"]], db="sqlmine.duckdb")
    printed = cli("show", "baskets", "--limit", 1, "--json").stdout
    found = json.loads(printed, parse_constant=pytest.fail)["shown"]
    assert (found["matching"], [row["conviction"] for row in found["rows"]]) == (2, ["Infinity"])


def test_a_listing_says_how_many_match_and_shows_what_it_is_sorted_by(cli):
    result = shop.mined("sqlmine.duckdb", metrics=True)
    matching = sum(rule["count"] >= 50 for rule in rows(result))
    printed = cli("show", "shop", "--min-count", 50, "--sort", "cosine:asc", "--limit", 2).stdout
    assert f"Top rules by cosine, ascending: 2 of {matching} with --min-count 50" in printed
    assert re.search(r"opportunity +cosine\n", printed)


def test_an_unknown_item_matches_nothing_and_gets_a_suggestion(cli):
    shop.mined("sqlmine.duckdb")
    run = cli("show", "shop", "--containing", "FORK")
    assert (run.exit_code, "none with --containing FORK" in run.stdout) == (0, True)
    assert "Did you mean 'garden fork'?" in run.stderr


def test_awkward_items_are_found_as_text():
    result = sqlmine.rules([[text, "plain"] for text in AWKWARD_TEXT] * 2)
    for text in AWKWARD_TEXT:
        assert [rule["antecedent"] for rule in shown(result, containing=text)] == [[text]]


def test_a_tree_is_filtered_by_its_rules_and_predictions_by_their_own_columns():
    rows = pd.DataFrame({"a, b": [1001, 2002, 3003], "count": list("xxy"), "label": list("ppq")})
    tree = sqlmine.tree(rows, target="label", attributes="count")
    assert [leaf["conditions"] for leaf in shown(tree, min_count=2)] == [["count = x"]]
    chosen = sqlmine.show(sqlmine.predict(rows, model=tree), sort="a, b", where="prediction = 'p'")
    assert re.findall(r"<tr><td>(.*?)<", chosen._repr_html_()) == ["2002", "1001"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sort": "lfit"}, "Did you mean 'lift'"),
        ({"part": "rule"}, "Did you mean 'rules'"),
        ({"segment": "north"}, "Did you mean 'North'"),
        ({"min_confidence": 80}, "Did you mean 80%"),
        ({"min_count": 0}, "--min-count takes"),
        ({"part": "itemsets", "min_lift": 2}, "--min-lift does not apply to shop_itemsets"),
        ({"part": "segments", "containing": 1}, "--containing does not apply"),
        ({"where": "price > 1"}, "--where on shop_rules.*price.*Columns: segment"),
        ({"where": "true; DROP TABLE shop_rules"}, "not one SQL condition"),
    ],
)
def test_bad_options_are_named(result, options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.show(result, **options)
