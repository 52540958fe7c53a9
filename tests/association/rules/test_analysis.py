"""Published figures, what the analysis options are for, and how they refuse."""

import json
import random
import statistics

import pandas
import pytest
from scipy.stats import fisher_exact
from support.helpers import AWKWARD_TEXT, itemset, query, rows, rule, write

import sqlmine
from sqlmine import InputError, LimitError


def test_groceries_has_18_redundant_rules_of_410_and_scipys_p_values(public):
    options = {"min_support": 0.001, "min_confidence": 0.8, "max_consequent": 1, "metrics": True}
    found = rows(sqlmine.rules(public / "groceries_baskets.csv", shape="baskets", **options), "rule_metrics")
    assert (len(found), sum(row["is_redundant"] for row in found)) == (410, 18)
    for row in found:
        both, left, right = row["count"], row["antecedent_count"], row["consequent_count"]
        table = [[both, left - both], [right - both, 9835 - left - right + both]]
        assert row["p_value"] == pytest.approx(fisher_exact(table, alternative="greater").pvalue, rel=1e-8)


def test_baskets_without_the_consequent_still_count():
    result = sqlmine.rules([["a", "e"], ["a"], ["b", "e"]], min_count=1, consequent="e")
    assert rule(result, ["a"], ["e"])["confidence"] == 0.5


def test_an_odds_ratio_is_never_negative():
    result = sqlmine.rules([["a", "b"], ["a"], ["c"]], min_count=1, metrics=True)
    assert [row["odds_ratio"] for row in rows(result, "rule_metrics")] == [float("inf")] * 2


def test_the_lectures_glue(fixtures):
    result = sqlmine.rules(fixtures / "lecture_baskets.csv", shape="baskets", min_confidence=1, either=True)
    [found] = [row for row in rows(result, "either_rules") if row["antecedent"] == ["glue"]]
    assert (found["consequent"], found["coverage"], found["confidence"]) == (["beer", "eggs"], 0.25, 1)


def test_substitutes_that_never_meet():
    baskets = [["cola", "crisps"]] * 40 + [["soda", "crisps"]] * 40 + [["crisps"]] * 20
    found = rows(sqlmine.rules(baskets, negative=True), "negative_rules")
    assert [(r["antecedent"], r["consequent"], r["together"], r["expected"]) for r in found] == [
        (["cola"], ["soda"], 0, 16),
        (["soda"], ["cola"], 0, 16),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_independent_items_give_no_significant_rule(seed):
    rng = random.Random(seed)
    baskets = [[item for item in range(40) if rng.random() < 0.12] for _ in range(2000)]
    result = sqlmine.rules(baskets, min_count=4, min_confidence=0, metrics=True, negative=True)
    found = rows(result, "rule_metrics")
    assert sum(row["p_value"] < 0.05 for row in found) > 100
    assert min(row["p_adjusted"] for row in found) > 0.05
    assert result.summary["negative_rules"] == 0


@pytest.mark.parametrize("seed", range(3))
def test_adjusted_lift_sees_through_uneven_basket_sizes(seed):
    rng = random.Random(seed)
    popularity = [1 / (item + 5) for item in range(60)]
    baskets = [
        rng.choices(range(60), popularity, k=rng.choice([1] * 6 + [2, 2, 3, 5, 12, 40])) for _ in range(12000)
    ]
    for basket in rng.sample(baskets, 600):
        basket += [100, 101]
    found = rows(
        sqlmine.rules(baskets, min_count=300, min_confidence=0, max_size=3, metrics=True), "rule_metrics"
    )
    chance = [row for row in found if max(row["antecedent"] + row["consequent"]) < 100]
    assert {len(row["antecedent"]) for row in chance} == {1, 2}
    assert min(row["lift"] for row in chance) > 2
    assert all(0.85 < row["adjusted_lift"] < 1.15 for row in chance)
    assert statistics.mean(row["adjusted_lift"] for row in chance) == pytest.approx(1, abs=0.02)
    assert min(row["adjusted_lift"] for row in found if row not in chance) > 3


def test_constraints_and_top_make_a_hopeless_search_small():
    wholesale = [list(range(100, 140))] * 2
    with pytest.raises(LimitError):
        sqlmine.rules([[1, 2]] * 3 + wholesale)
    for options in ({"consequent": 2}, {"containing": 1}, {"antecedent": 1}, {"top": 1, "by": "support"}):
        result = sqlmine.rules([[1, 2]] * 3 + wholesale, **options)
        assert rule(result, [1], [2])["count"] == 3
        assert result.summary["is_narrowed"]
        assert (itemset(result, 1)["is_maximal"], itemset(result, 1, 2)["is_maximal"]) == (False, None)


def test_top_by_count_is_not_refused_for_what_it_would_never_count():
    baskets = [range(250)] * 3 + [[0, 1]]
    assert [row["count"] for row in rows(sqlmine.rules(baskets, top=2, by="count"))] == [4, 4]


def test_large_amounts_add_up(db):
    query(
        db,
        "CREATE TABLE t AS SELECT *, 9e12 AS v FROM (VALUES (1), (2)) AS b(b), (VALUES (1), (2)) AS i(i)",
    )
    assert rows(sqlmine.rules("t", db=db, basket="b", item="i", value="v"))[0]["value"] == 36e12


def test_top_does_not_enumerate_every_rule(monkeypatch):
    monkeypatch.setattr("sqlmine.association.rules.generate.MAX_RULES", 20_000)
    rng = random.Random(0)
    baskets = [[item for item in range(11) if rng.random() < 0.9] for _ in range(200)]
    with pytest.raises(LimitError):
        sqlmine.rules(baskets, min_confidence=0, max_rules=20_000)
    assert sqlmine.rules(baskets, top=5, by="confidence", max_rules=20_000).summary["rules"] == 5


def shops(baskets_by_shop):
    made = [
        (f"{shop} {n}", item, shop)
        for shop, all in baskets_by_shop.items()
        for n, b in enumerate(all)
        for item in b
    ]
    return {
        "source": pandas.DataFrame(made, columns=["b", "i", "shop"]),
        "basket": "b",
        "item": "i",
        "segment": "shop",
    }


def test_small_segments_are_listed():
    result = sqlmine.rules(**shops({"big": ["ab"] * 100, "kiosk": ["ac"] * 99, None: ["a"] * 3}))
    assert (result.summary["baskets"], result.summary["skipped_segments"]) == (100, ["kiosk"])
    assert "Baskets left out for having no segment: 3." in result.summary["notes"]
    assert [tuple(row.values()) for row in rows(result, "segments")] == [
        ("big", 100, 2, True),
        ("kiosk", 99, 2, False),
    ]
    assert rows(result, "l2") == [
        {"segment": "big", "item_1": "a", "item_2": "b", "count": 100, "support": 1}
    ]


@pytest.mark.parametrize(
    "limit", [{}, {"max_itemsets": 100, "max_size": 2}, {"max_rules": 100, "max_size": 2}]
)
def test_a_limit_names_the_segment(limit):
    sizes = {"airport": [[1, 2]] * 200, "depot": [range(40)] * 100, "mall": [[1, 3]] * 300}
    with pytest.raises(LimitError, match="in segment 'depot', at a count of 2 in 100 baskets"):
        sqlmine.rules(**shops(sizes), **limit)


def test_the_statements_do_not_grow_with_the_segments(tmp_path):
    def statements(segments):
        sqlmine.rules(**shops({str(n): ["abc"] * 100 for n in range(segments)}), show_sql="trace.sql")
        return (tmp_path / "trace.sql").read_text().count("CREATE ")

    assert statements(20) == statements(2)


@pytest.mark.parametrize("shape", ["onehot", "attributes"])
def test_segments_and_customers_of_records(shape):
    path = write("t.csv", "shop,who,a,b\n" + "x,ann,yes,yes\nx,bob,yes,yes\ny,ann,yes,\n" * 2)
    result = sqlmine.rules(path, shape=shape, segment="shop", min_segment_baskets=1, customer="who")
    assert [(row["segment"], row["count"], row["customers"]) for row in rows(result)] == [("x", 4, 2)] * 2


def test_where_may_compare_a_files_segment_as_a_number_but_not_its_key():
    path = write("t.csv", "b,i,year\n1,a,999\n2,a,2024\n3,a,2024\n")
    options = {"basket": "b", "item": "i", "segment": "year", "min_segment_baskets": 1}
    assert rows(sqlmine.rules(path, where="year > 2000", **options), "l1")[0]["segment"] == 2024
    with pytest.raises(InputError, match="'b' is read as text, as keys and items are"):
        sqlmine.rules(path, where="b > 1", **options)


def test_a_rerun_may_gain_and_lose_columns(db):
    given = shops({"x": ["ab"] * 100})
    for segment in (None, "shop", None):
        result = sqlmine.rules(**given | {"segment": segment}, label=segment and "b", db=db)
        assert (
            ("segment" in rows(result, "l2")[0]) == ("consequent_labels" in rows(result)[0]) == bool(segment)
        )


def test_a_product_table_with_awkward_text(db):
    query(
        db,
        "CREATE TABLE sales AS SELECT * FROM (VALUES (1, 7), (1, 8), (2, 7), (2, 8), (2, 9)) AS v(b, code)",
    )
    products = pandas.DataFrame({"Code": ["7", "8"], "name": AWKWARD_TEXT[:2], "${x}": AWKWARD_TEXT[2:4]})
    result = sqlmine.rules(
        "sales", db=db, items=products, label="name", hierarchy="${x}", consequent=AWKWARD_TEXT[0]
    )
    assert sorted((r["antecedent"], r["consequent_labels"]) for r in rows(result)) == [
        (["${x}=${x}"], AWKWARD_TEXT[:1]),
        (["8"], AWKWARD_TEXT[:1]),
    ]
    assert "Items that --items does not list, such as '9': 1." in result.summary["notes"]
    [(options,)] = query(db, "SELECT options FROM sqlmine_runs")
    assert json.loads(options)["items"] == "a DataFrame"


def test_a_product_table_beside_the_source_and_one_in_a_file(cli, public):
    common = (
        "--basket",
        "basket",
        "--item",
        "item",
        "--hierarchy",
        "level2",
        "--hierarchy",
        "level1",
        "--json",
    )
    listed = ("--items", public / "groceries_items.csv", "--items-key", "labels")
    found = [
        json.loads(cli("rules", public / "groceries_long.csv", *common, *more).stdout)
        for more in ((), listed)
    ]
    assert found[0]["levels"] == found[1]["levels"]
    assert found[0]["rules"] == found[1]["rules"] > 0


def test_categories_are_known_by_their_whole_path():
    path = write("t.csv", "b,i,shelf,aisle\n1,p,b > c,a\n1,q,c,a > b\n1,r,c,d\n1,s,c,\n")
    result = sqlmine.rules(path, basket="b", item="i", hierarchy=["shelf", "aisle"], min_count=1, max_size=2)
    shelves = sorted(row["item"] for row in rows(result, "item_details") if row["level"] == "shelf")
    assert shelves == ["shelf= > c", 'shelf="a > b" > c', 'shelf=a > "b > c"', "shelf=d > c"]


SALES = "b,i,shelf,price,note\n1,tea,hot,2,ok\n1,jam,sweet,3,ok\n2,tea,cold,2,free\n2,jam,sweet,3,1\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "lift"}, "--by needs --top"),
        ({"top": 1, "by": "lfit"}, "Did you mean 'lift'"),
        ({"top": 1, "by": "value"}, "--by value needs --value"),
        ({"top": 0}, "--top takes a whole number"),
        ({"significant": 5}, "Did you mean 5%"),
        ({"within": "shelf"}, "--within needs --negative"),
        ({"items": "products.csv"}, "--items needs --label"),
        ({"min_segment_baskets": 5}, "needs --segment"),
        ({"segment": "shelf"}, "no segment has the 100 baskets .* the largest has 2"),
        ({"consequent": "te"}, "--consequent 'te' is not among the items. Did you mean 'tea'"),
        ({"containing": ["tea", "ham"]}, "--containing 'ham' is not among"),
        ({"hierarchy": "shelf"}, "item 'tea' is in both 'cold' and 'hot'"),
        ({"value": "note"}, "'note' is not one: it holds 'free'"),
        ({"value": ["price"] * 30}, "--value must be under"),
        ({"label": "title"}, "--label: t.csv has no column 'title'"),
        ({"items": "products.csv", "label": "title"}, "with --items-key"),
        ({"items": "products.csv", "items_key": "title", "label": "sku"}, "lists none of the items"),
        (
            {"items": "products.csv", "items_key": "sku", "label": "title", "consequent": "Good"},
            "one of jam, tea",
        ),
        ({"items": "products.csv", "label": "title", "show_sql": "products.csv"}, "would overwrite"),
        (
            {"shape": "attributes", "item": None, "value": "price"},
            "needs a source with a row per basket and item",
        ),
    ],
)
def test_refusals(options, message):
    write("products.csv", "sku,title\ntea,Good\njam,Good\n")
    with pytest.raises(InputError, match=message):
        sqlmine.rules(write("t.csv", SALES), **{"basket": "b", "item": "i", **options})


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ({"significant": 0.05}, "Rules left out by --significant: 2."),
        ({"consequent": "b", "min_confidence": 1}, "the best confidence is 2/3"),
        ({"containing": "c"}, "No rule of the items that"),
        ({"consequent": "b", "min_lift": 9}, "the best lift is 1.33"),
    ],
)
def test_an_empty_result_says_why(options, note):
    result = sqlmine.rules([["a", "b"], ["a", "b"], ["a"], ["c"]], **options)
    assert result.summary["rules"] == 0
    assert any(note in given for given in result.summary["notes"])
