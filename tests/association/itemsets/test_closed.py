"""`itemsets --closed` and `--maximal`, and the segments and constraints that go with them."""

import math
import random

import pandas
import pytest
from support import oracle
from support.helpers import rows, write
from support.plans import vary_plans

import sqlmine
from sqlmine import InputError, LimitError

ORACLES = {"closed": oracle.closed_itemsets, "maximal": oracle.maximal_itemsets, "all": oracle.itemset_counts}


def counts(result):
    found = rows(result, "itemsets")
    by_key = {(row.get("segment"), tuple(row["items"])): row["count"] for row in found}
    assert len(by_key) == len(found) == result.summary["itemsets"]
    assert all(row["size"] == len(row["items"]) for row in found)
    return by_key


def unsegmented(expected):
    return {(None, items): count for items, count in expected.items()}


def with_patterns(rng, items, baskets, longest):
    """Baskets that share some patterns, each with a few items missing and a few added."""
    patterns = [rng.sample(range(items), rng.randint(2, longest)) for _ in range(4)]
    everywhere = [items] * rng.randint(0, 1)
    return [
        [
            *(item for item in rng.choice(patterns) if rng.random() < 0.95),
            *rng.sample(range(items), 2),
            *everywhere,
        ]
        for _ in range(baskets)
    ]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", ORACLES)
def test_with_segments_and_constraints(db, kind, seed, monkeypatch):
    rng = random.Random(f"{kind} {seed}")
    vary_plans(monkeypatch, rng)
    is_segmented, max_size = rng.random() < 0.5, rng.choice([None, None, 2, 4])
    stores = {
        name: with_patterns(rng, 9, rng.randint(8, 25), 7)
        for name in (["n", "s"] if is_segmented else [None])
    }
    containing = rng.sample(next(iter(stores.values()))[0], rng.choice([0, 0, 1, 2]))
    frame = pandas.DataFrame(
        [
            (store, n, item)
            for store, made in stores.items()
            for n, basket in enumerate(made)
            for item in basket
        ],
        columns=["store", "basket", "item"],
    )
    options = {"segment": "store", "min_segment_baskets": 1} if is_segmented else {}
    options |= {
        "max_size": max_size,
        "containing": containing,
        "algorithm": rng.choice(["auto", "auto", "eclat"]),
    }
    options |= {kind: True} if kind != "all" else {}
    result = sqlmine.itemsets(frame, basket="basket", item="item", min_support="0.2", db=db, **options)
    assert counts(result) == {
        (store, items): count
        for store, made in stores.items()
        for items, count in ORACLES[kind](made, math.ceil(len(made) / 5)).items()
        if len(items) <= (max_size or math.inf) and set(containing) <= set(items)
    }
    for row in rows(result, "itemsets"):
        assert row["support"] == pytest.approx(row["count"] / len(stores[row.get("segment")]))


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("items", [100, 400])
@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_more_items_than_a_mask_holds(db, kind, items, seed):
    rng = random.Random(seed)
    baskets = with_patterns(rng, items, 16, 100) + [rng.sample(range(items), items // 3) for _ in range(4)]
    expected = ORACLES[kind](baskets, 2)
    assert len({item for itemset in expected for item in itemset}) > (128 if items > 128 else 64)
    assert counts(sqlmine.itemsets(baskets, min_count=2, db=db, **{kind: True})) == unsegmented(expected)


@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_sparse_baskets_of_thousands_of_items(kind, seed):
    rng = random.Random(seed)
    baskets = [basket for _ in range(9) for basket in with_patterns(rng, 3000, 12, 12)]
    expected = ORACLES[kind](baskets, 2)
    loners = [[5000 + item] for item in range(2100)]
    expected |= {(item,): 2 for [item] in loners}
    assert counts(sqlmine.itemsets(baskets + loners * 2, min_count=2, **{kind: True})) == unsegmented(
        expected
    )


@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_the_limit_counts_what_is_kept(kind):
    baskets = [range(200)] * 2 + [range(200, 260)] * 2
    assert sqlmine.itemsets(baskets, max_itemsets=2, **{kind: True}).summary["itemsets"] == 2
    with pytest.raises(LimitError, match=f"2 itemsets are {kind}, which is past --max-itemsets"):
        sqlmine.itemsets(baskets, max_itemsets=1, **{kind: True})


def test_one_maximal_set_is_found_among_countless_closed_ones():
    baskets = [[item for item in range(80) if item != missing] for missing in range(120)]
    assert counts(sqlmine.itemsets(baskets, min_count=30, maximal=True)) == {(None, tuple(range(80))): 40}


def test_the_set_in_every_basket_is_listed_and_the_empty_set_is_not():
    assert counts(sqlmine.itemsets([list("ab"), list("abc")], min_count=1, closed=True)) == {
        (None, ("a", "b")): 2,
        (None, ("a", "b", "c")): 1,
    }
    assert counts(sqlmine.itemsets([["a"], ["b"]], closed=True)) == {}


def test_the_summary_names_the_kind_and_a_rerun_removes_the_levels(cli):
    write("shop.csv", "tea,jam\ntea,jam\ntea,egg\n")
    command = ["itemsets", "shop.csv", "--shape", "baskets", "--db", "shop.duckdb"]
    assert "3 itemsets from" in cli(*command).stdout
    assert "2 closed itemsets from" in cli(*command, "--closed").stdout
    assert "1 maximal itemset from" in cli(*command, "--maximal").stdout
    assert set(sqlmine.show("shop", db="shop.duckdb").tables) == {"itemsets"}
    assert "jam" in sqlmine.report("shop", "shop.html", db="shop.duckdb").read_text()


@pytest.mark.parametrize("others", [0, 200])
def test_a_files_own_names_become_labels(others):
    names = "".join(f"@ITEM={item}=name {300 - item}\n" for item in range(1, 300))
    write("shop.dat", names + "1 2\n1 2\n" + "".join(f"{item}\n" for item in range(3, 3 + others)) * 2)
    [row] = sqlmine.show(sqlmine.itemsets("shop.dat", min_count=2, closed=True), where="size = 2").top()
    assert row["labels"] == ["name 299", "name 298"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"closed": True, "maximal": True}, "not both"),
        ({"closed": True, "metrics": True}, "--metrics needs every frequent itemset"),
        ({"containing": "a", "metrics": True}, "--containing leaves some out"),
        ({"maximal": True, "algorithm": "apriori"}, "leave it out with --maximal"),
        ({"containing": "z"}, "--containing 'z' is not among the items"),
    ],
)
def test_what_does_not_go_together(options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.itemsets([["a", "b"]] * 2, **options)


@pytest.mark.parametrize(
    ("name", "min_count", "closed", "maximal"),
    [
        ("chess", 1918, 98_392, 3_323),
        ("mushroom", 813, 4_885, 547),
        ("mushroom", 8, 164_117, None),
        ("retail", 89, 7_572, 3_452),
        ("connect", 27_023, 239_372, None),
    ],
)
def test_the_counts_of_pyfim(public, name, min_count, closed, maximal):
    for kind, expected in {"closed": closed, "maximal": maximal}.items():
        if expected:
            result = sqlmine.itemsets(public / f"{name}.dat.gz", min_count=min_count, **{kind: True})
            assert result.summary["itemsets"] == expected
