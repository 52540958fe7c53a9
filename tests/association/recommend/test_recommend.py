import json
import random
from collections import defaultdict

import pandas
import pytest
from support.analysis_oracle import categories
from support.helpers import AWKWARD_TEXT, rows, write
from support.receipts import PLACES, receipts

import sqlmine
from sqlmine import InputError


def best_items(rules, held, by, limit):
    """The docs' definition, over a list of rules."""
    simplest = {}
    for rule in sorted(rules, key=lambda r: (len(r["consequent"]), -r[by], r["consequent"])):
        if set(rule["antecedent"]) <= held:
            for item in set(rule["consequent"]) - held & PLACES.keys():
                simplest.setdefault((*rule["antecedent"], item), rule)

    def place(offer):
        rule = simplest[offer]
        return -rule[by], -rule["confidence"], -rule["lift"], -rule["count"], len(offer), offer

    best = {}
    for offer in sorted(simplest, key=place):
        best.setdefault(offer[-1], simplest[offer]["antecedent"])
    return list(best.items())[:limit]


@pytest.mark.parametrize("seed", range(12))
def test_against_brute_force(db, seed):
    rng = random.Random(seed)
    made = receipts(rng)
    frame = pandas.DataFrame(made).convert_dtypes()
    columns = {"basket": "basket", "item": "item"}
    segment = {"segment": "store"} if seed % 2 else {}
    options = {"hierarchy": ["shelf", "aisle"], "label": "name"} if seed % 3 == 1 else {}
    options |= rng.choice([{"min_confidence": 0.2}, {"top": 40}]) | segment
    options |= {"min_segment_baskets": 20} if segment else {}
    model = sqlmine.rules(frame, db=db, min_count=3, max_size=3, **columns, **options)
    rules, ranking = rows(model), {"by": rng.choice(["confidence", "lift"]), "limit": rng.choice([1, 3])}

    held = defaultdict(set)
    for row in made:
        held[row.basket, row.store if segment else None] |= {row.item, *categories(row)}
    expected = {
        key: best_items([r for r in rules if r.get("segment") == key[1]], items, **ranking)
        for key, items in held.items()
    }
    batch = sqlmine.recommend(model=model, source=frame, **columns, **segment, **ranking)
    found = defaultdict(list)
    for row in sorted(rows(batch), key=lambda row: row["rank"]):
        found[row["basket"], row.get("segment")].append((row["item"], row["antecedent"]))
    assert found == {key: best for key, best in expected.items() if best}
    assert batch.summary["baskets_served"] == len(found) > 0

    key = max(found, key=lambda key: len(found[key]))
    one = sqlmine.recommend(held[key] & PLACES.keys(), model=model, segment=key[1], **ranking)
    assert [(row["item"], row["antecedent"]) for row in one.summary["recommendations"]] == expected[key]


def test_from_the_command_line(cli, fixtures):
    shop = (fixtures / "corner_shop.csv", "--basket", "receipt", "--item", "product")
    cli("rules", *shop, "--min-support", "5%")
    printed = cli("recommend", "butter", "unicorn", "--model", "corner_shop").stdout
    assert "butter => bread" in printed
    assert "Not among the frequent items of corner_shop: 'unicorn'" in printed
    summary = json.loads(cli("recommend", "--model", "corner_shop", "--source", *shop, "--json").stdout)
    assert (summary["name"], summary["baskets"]) == ("corner_shop_recommendations", 120)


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
    model = sqlmine.rules([["a"], ["b"]], db=con)
    assert sqlmine.recommend("a", model=model).summary["recommendations"] == []
    assert rows(sqlmine.recommend(model=model, source=[["a"]])) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "give the items of one basket"),
        ({"items": "a", "source": [["a"]]}, "but not both"),
        ({"items": "a", "model": None}, "--model"),
        ({"items": "a", "model": "sets"}, "has only itemsets"),
        ({"items": "a", "by": "value"}, "mined with --value"),
        ({"items": "a", "segment": "x"}, "were mined with it"),
        ({"items": "a", "into": "x"}, "--into needs --source"),
        ({"source": pandas.DataFrame({"count": [1], "i": ["a"]})}, "'count' is named like"),
    ],
)
def test_refusals(con, options, message):
    sqlmine.rules([["a", "b"]] * 2, db=con)
    sqlmine.itemsets([["a", "b"]] * 2, db=con, into="sets")
    with pytest.raises(InputError, match=message):
        sqlmine.recommend(db=con, **{"model": "baskets", **options})
