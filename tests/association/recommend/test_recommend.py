import json
from collections import defaultdict

import pandas
import pytest
from support.helpers import AWKWARD_TEXT, rows, write
from support.receipts import PLACES
from support.recommend_oracle import COLUMNS, Oracle, baskets_of, mined_receipts

import sqlmine
from sqlmine import InputError


@pytest.mark.parametrize("seed", range(12))
def test_against_brute_force(db, seed):
    frame, model, segment, ranking = mined_receipts(db, seed)
    oracle, held = Oracle(model, **ranking), baskets_of(frame, segment)
    for fill in (False, True):
        expected = {key: oracle.best_items(items, key[1], fill) for key, items in held.items()}
        batch = sqlmine.recommend(model=model, source=frame, **COLUMNS, **segment, **ranking, fill=fill)
        found = by_key(batch, "basket")
        assert found == {key: best for key, best in expected.items() if best}
        assert batch.summary["baskets_served"] == len(found) > 0

        key = max((key for key in found if key[1] != "tiny"), key=lambda key: len(found[key]))
        one = sqlmine.recommend(held[key], model=model, segment=key[1], **ranking, fill=fill)
        assert [(row["item"], row["antecedent"]) for row in one.summary["recommendations"]] == expected[key]
    assert batch.summary["filled"] == sum(rule is None for best in found.values() for _, rule in best)

    per_item = by_key(sqlmine.recommend(model=model, per_item=True, **ranking), "for_item")
    stores = ["north", "south"] if segment else [None]
    assert per_item == {(i, store): oracle.best_items({i}, store, True) for i in PLACES for store in stores}


def by_key(result, column):
    found = defaultdict(list)
    for row in sorted(rows(result), key=lambda row: row["rank"]):
        best = found[row[column], row.get("segment")]
        best.append((row["item"], row["antecedent"]))
        assert row["rank"] == len(best)
    return found


def test_the_default_ranking_does_not_trust_a_tiny_count(con):
    model = sqlmine.rules([["rare", "fluke"]] * 2 + [["tea", "cups"]] * 30 + [["tea"]] * 20, db=con)

    def first(**ranking):
        return sqlmine.recommend(["rare", "tea"], model=model, **ranking).summary["recommendations"][0][
            "item"
        ]

    assert (first(), first(by="smoothed_confidence"), first(by="confidence")) == ("cups", "cups", "fluke")


def test_fill_serves_empty_baskets_and_unknown_items(con):
    model = sqlmine.rules([["a", "b"]] * 3 + [["c"]] * 4, db=con)
    found = by_key(sqlmine.recommend(model=model, source=[[], ["new"], ["a"]], fill=True, limit=2), "basket")
    assert [[item for item, _ in found[basket, None]] for basket in (1, 2, 3)] == [
        ["c", "a"],
        ["c", "a"],
        ["b", "c"],
    ]


def test_per_item_covers_what_the_model_or_a_product_table_lists(con):
    sales = pandas.DataFrame({"id": [1, 1, 2, 2, 3], "code": [1, 2, 1, 2, 3], "name": list("ababc")})

    def first_items(model, **source):
        result = sqlmine.recommend(model=model, per_item=True, limit=1, **source)
        return {row["for_item"]: (row["item"], row["count"], row.get("for_label")) for row in rows(result)}

    plain = sqlmine.rules(sales, basket="id", item="code", min_count=2, db=con)
    assert first_items(plain) == {1: (2, 2, None), 2: (1, 2, None)}
    catalog = write("products.csv", "code,price\n2,1.5\n9,3\n,4\n")
    assert first_items(plain, source=catalog, item="code") == {"2": (1, 2, None), "9": (1, None, None)}
    assert first_items(plain, source=[[3, 2], []]) == {2: (1, 2, None), 3: (1, None, None)}
    labelled = sqlmine.rules(sales, basket="id", item="code", label="name", min_count=2, db=con)
    assert first_items(labelled) == {1: (2, 2, "a"), 2: (1, 2, "b"), 3: (1, None, "c")}


def test_per_item_chooses_segments(con):
    frame, model, segment, _ = mined_receipts(con, 1)

    def segments(**options):
        return {row["segment"] for row in rows(sqlmine.recommend(model=model, per_item=True, **options))}

    assert segments(segment="south") == {"south"}
    assert segments(source=frame, item="item") == {"north", "south"}
    assert segments(source=frame, **COLUMNS, **segment) == {"north", "south", "tiny"}


def test_from_the_command_line(cli, fixtures):
    shop = (fixtures / "corner_shop.csv", "--basket", "receipt", "--item", "product")
    cli("rules", *shop, "--min-support", "5%")
    printed = cli("recommend", "butter", "unicorn", "--model", "corner_shop").stdout
    assert "butter => bread" in printed
    assert "Not among the frequent items of corner_shop: 'unicorn'" in printed
    summary = json.loads(cli("recommend", "--model", "corner_shop", "--source", *shop, "--json").stdout)
    assert (summary["name"], summary["baskets"]) == ("corner_shop_recommendations", 120)
    assert "(best-seller)" in cli("recommend", "unicorn", "--model", "corner_shop", "--fill").stdout
    assert "corner_shop_per_item: " in cli("recommend", "--per-item", "--model", "corner_shop").stdout


def test_baskets_without_a_key_go_by_position(con):
    model = sqlmine.rules([[1, 2]] * 3 + [[3]], db=con)
    path = write("new.dat", "3\n1 2\n" * 40_000 + "2\n")
    [row] = rows(sqlmine.recommend(model=model, source=path))
    assert (row["basket"], row["item"], row["antecedent"]) == (80_001, 1, [2])


def test_one_hot_rows_keep_their_ids(con):
    model = sqlmine.rules([["a", "b"]] * 3, db=con)
    path = write("new.csv", "order,a,b\nx1,1,1\nx2,0,1\n")
    [row] = rows(sqlmine.recommend(model=model, source=path, shape="onehot", basket="order"))
    assert (row["order"], row["item"]) == ("x2", "a")


def test_awkward_text_stays_text(con):
    model = sqlmine.rules([AWKWARD_TEXT] * 2, db=con, max_size=2)
    found = sqlmine.recommend(AWKWARD_TEXT[:2], model=model, limit=9).summary["recommendations"]
    assert sorted(row["item"] for row in found) == sorted(AWKWARD_TEXT[2:])


def test_no_rules_give_no_recommendations(con):
    model = sqlmine.rules([["a"], ["b"]], db=con, min_count=1)
    assert sqlmine.recommend("a", model=model).summary["recommendations"] == []
    assert rows(sqlmine.recommend(model=model, source=[["a"]])) == []
    assert [row["item"] for row in rows(sqlmine.recommend(model=model, per_item=True))] == ["b", "a"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "give the items of one basket"),
        ({"items": "a", "source": [["a"]]}, "but not both"),
        ({"items": "a", "model": None}, "--model"),
        ({"items": "a", "model": "sets"}, "has only itemsets"),
        ({"items": "a", "by": "value"}, "mined with --value"),
        ({"items": "a", "segment": "x"}, "were mined with it"),
        ({"items": "a", "per_item": True}, "--per-item is for every item"),
        ({"per_item": True, "source": [[]]}, "has no items"),
        ({"items": "a", "into": "x"}, "--into needs --source"),
        ({"source": pandas.DataFrame({"count": [1], "i": ["a"]})}, "'count' is named like"),
    ],
)
def test_refusals(con, options, message):
    sqlmine.rules([["a", "b"]] * 2, db=con)
    sqlmine.itemsets([["a", "b"]] * 2, db=con, into="sets")
    with pytest.raises(InputError, match=message):
        sqlmine.recommend(db=con, **{"model": "baskets", **options})
