"""`diff` against a count of the baskets themselves."""

import json
import math
import random
from pathlib import Path

import pandas
import pytest
from scipy.stats import hypergeom
from support import seasons
from support.helpers import object_names, query, rows

import sqlmine
from sqlmine import InputError

MIN_COUNT = 30
REAL = {"new", "gone", "rose", "fell"}


def receipts(seed, size, habits):
    """A habit is an item, its chance, and another item that it brings with a chance of its own."""
    rng = random.Random(seed)
    baskets = []
    for _ in range(size):
        basket = {item for item in "pqrs" if rng.random() < 0.48}
        for item, chance, other, then in habits:
            if rng.random() < chance:
                basket |= {item, other} if rng.random() < then else {item}
        baskets.append(sorted(basket) or ["z"])
    return baskets


EARLIER = [("a", 0.3, "B", 0.9), ("c", 0.25, "d", 0.9), ("e", 0.3, "f", 0.6)]
LATER = [("a", 0.3, "B", 0.25), ("g", 0.25, "h", 0.9), ("e", 0.3, "f", 0.97)]


def repeated(**times):
    return [list(basket) for basket, count in times.items() for _ in range(count)]


def changes(db, name="x"):
    found = rows(sqlmine.show(f"{name}_diff", db=db))
    return {("".join(map(str, r["antecedent"])), "".join(map(str, r["consequent"]))): r for r in found}


def compared(db, earlier, later, later_options=None, **options):
    sqlmine.rules(earlier, db=db, into="x", **options)
    sqlmine.rules(later, db=db, into="x", **options | (later_options or {}))
    return sqlmine.diff("x", db=db), changes(db)


def two_sided(parts, wholes):
    if parts[0] * wholes[1] == parts[1] * wholes[0]:
        return 1
    high = int(parts[1] * wholes[0] > parts[0] * wholes[1])
    return min(1, 2 * hypergeom.sf(parts[high] - 1, sum(wholes), wholes[high], sum(parts)))


def expected_tests(counts, sizes):
    """By measure. `counts` has the true counts of the rule and its sides in each period."""
    known = [[count if count >= MIN_COUNT else None for count in period] for period in counts]
    (x, a, c), tests = zip(*known, strict=True), {}
    shares = {"confidence": (x, a), "support": (x, sizes)}
    shares |= {side: (n, sizes) for side, n in (("antecedent", a), ("consequent", c)) if None in n}
    if None not in x:
        chance = [a[i] * c[i] / sizes[i] for i in (0, 1)]
        shares["lift"] = x, [x[i] + math.ceil(1000 * sum(x) * (chance[i] / sum(chance))) for i in (0, 1)]
    for measure, (parts, wholes) in shares.items():
        if None not in wholes:
            # Of all the counts that the run cannot tell apart, the one that shows the least change.
            options = [range(MIN_COUNT) if part is None else [part] for part in parts]
            pairs = [(one, other) for one in options[0] for other in options[1]]
            sides = {one * wholes[1] > other * wholes[0] for one, other in pairs}
            tests[measure] = 1 if len(sides) == 2 else max(two_sided(pair, wholes) for pair in pairs)
    return tests


@pytest.mark.parametrize("seed", [1, 2])
def test_values_and_tests_agree_with_the_baskets(db, seed):
    periods = [receipts(seed, 500, EARLIER), receipts(seed + 100, 620, LATER)]
    options = {"db": db, "into": "x", "min_count": MIN_COUNT, "max_size": 3}
    listed = [
        {("".join(r["antecedent"]), "".join(r["consequent"])) for r in rows(sqlmine.rules(p, **options))}
        for p in periods
    ]
    summary, found = sqlmine.diff("x", db=db).summary, changes(db)
    counts = {
        rule: [[sum(set(s) <= set(b) for b in p) for s in ("".join(rule), *rule)] for p in periods]
        for rule in listed[0] | listed[1]
    }
    tests = {rule: expected_tests(counts[rule], [500, 620]) for rule in counts}
    total = sum(map(len, tests.values()))
    real = {rule for rule in tests if min(tests[rule].values()) * total <= 0.05}
    assert summary["tests"] == total
    assert set(found) == real | (listed[0] ^ listed[1])
    assert {rule for rule, row in found.items() if row["change"] in REAL} == real
    assert summary["steady"] == len(counts) - len(found)
    for rule, row in found.items():
        assert row["p_value"] == pytest.approx(tests[rule].get(row["measure"], 1), rel=1e-5)
        assert row["p_adjusted"] == pytest.approx(min(1, row["p_value"] * total))
        if row["change"] not in ("new", "gone"):
            assert row["p_value"] == pytest.approx(min(tests[rule].values()), rel=1e-3)
        for period, (x, a, c), size, rules in zip(
            ("before", "after"), counts[rule], (500, 620), listed, strict=True
        ):
            values = [row[f"{value}_{period}"] for value in ("count", "support", "confidence", "lift")]
            truth = [x, x / size, x / a, x * size / (a * c)] if x >= MIN_COUNT else [None] * 4
            assert values == pytest.approx(truth)
            assert row[f"is_listed_{period}"] == (rule in rules)
            assert x >= MIN_COUNT or x <= row["count_at_most"] < MIN_COUNT
    ranked = sorted(found.values(), key=lambda row: row["rank"])
    assert [row["rank"] for row in ranked] == list(range(1, len(found) + 1))
    causes = ["affinity", "unclear", "product", None]
    assert [row["cause"] for row in ranked] == sorted((row["cause"] for row in ranked), key=causes.index)
    for cause in causes:
        p_values = [row["p_affinity"] or row["p_value"] for row in ranked if row["cause"] == cause]
        assert p_values == pytest.approx(sorted(p_values), rel=1e-3)
    planted = [found[rule]["change"] for rule in (("a", "B"), ("c", "d"), ("g", "h"), ("e", "f"))]
    assert planted == ["gone", "gone", "new", "rose"]
    assert {row["change"] for row in ranked} >= {"just over", "just under", "maybe new", "maybe gone"}


def test_two_samples_of_one_shop_show_only_noise(con):
    answer, found = compared(con, receipts(1, 800, EARLIER), receipts(2, 800, EARLIER), min_count=MIN_COUNT)
    assert len(found) > 50
    assert not REAL & {row["change"] for row in found.values()}
    assert "no change beyond chance" in repr(answer)


def test_just_under_is_told_from_gone(con):
    earlier = repeated(ab=51, a=49, cd=90, c=10, ef=21, e=5, gh=80, z=300)
    _, found = compared(
        con, earlier, repeated(ab=49, a=51, cd=25, c=75, ef=19, e=7, f=2, z=378), min_count=20
    )
    assert [
        (found[tuple(rule)]["change"], found[tuple(rule)]["count_after"]) for rule in ("ab", "cd", "ef", "gh")
    ] == [
        ("just under", 49),
        ("gone", 25),
        ("maybe gone", None),
        ("gone", None),
    ]


def test_a_rule_that_is_rarer_but_nearly_as_confident_is_not_gone(con):
    _, found = compared(con, repeated(ab=510, a=490, b=490, z=1510), repeated(ab=49, a=51, b=951, z=1949))
    assert (found["a", "b"]["change"], found["a", "b"]["measure"]) == ("fell", "support")


def test_a_rule_goes_when_its_consequent_is_everywhere(con):
    _, found = compared(con, repeated(ab=80, a=20, z=900), repeated(ab=80, a=20, b=800, z=100), min_lift=2)
    assert (found["a", "b"]["change"], found["a", "b"]["measure"]) == ("gone", "lift")


@pytest.mark.parametrize(
    ("option", "rule", "change"),
    [
        ({"max_size": 2}, ("ab", "c"), "unknown"),
        ({"exclude_item": "c"}, ("a", "c"), "unknown"),
        ({"max_consequent": 1}, ("a", "bc"), "filtered"),
    ],
)
def test_a_rule_that_an_option_left_out_is_not_gone(con, option, rule, change):
    baskets = repeated(abc=500, z=500)
    answer, found = compared(con, baskets, baskets, option)
    assert (found[rule]["change"], {row["change"] for row in found.values()}) == (change, {change})
    assert f"differ in --{next(iter(option)).replace('_', '-')}" in repr(answer)


def test_two_results_whose_items_differ_in_type(db):
    sqlmine.rules([[9, 10, 11]] * 50 + [[1, 2]] * 50, db=db, into="x")
    sqlmine.rules([["9", "10", "11"]] * 50 + [["1"], ["2"]] * 25, db=db, into="y")
    summary = sqlmine.diff("x", "y", db=db).summary
    assert {rule: row["change"] for rule, row in changes(db).items()} == {
        ("1", "2"): "gone",
        ("2", "1"): "gone",
    }
    assert (summary["steady"], summary["before"]["name"], summary["after"]["name"]) == (12, "x", "y")
    assert sqlmine.show("x", db=db).summary["command"] == "rules"


def shops(**baskets_of):
    """Rows of a till, with a label for each item."""
    return pandas.DataFrame(
        (shop, f"{shop}{number}", item, item.upper())
        for shop, baskets in baskets_of.items()
        for number, basket in enumerate(baskets)
        for item in basket
    ).set_axis(["shop", "basket", "item", "name"], axis=1)


def test_each_segment_is_compared_with_itself(db):
    steady = repeated(ab=90, z=60)
    options = {"db": db, "into": "x", "basket": "basket", "item": "item", "segment": "shop", "label": "name"}
    sqlmine.rules(shops(north=steady, south=steady, west=steady), **options)
    sqlmine.rules(
        shops(north=steady * 3, south=repeated(ab=20, a=70, b=70, z=90), west=steady[:9]), **options
    )
    answer = sqlmine.diff("x", db=db)
    found = [row for row in rows(sqlmine.show("x_diff", db=db)) if row["antecedent_labels"] == ["A"]]
    assert [(row["segment"], row["change"], row["support_after"]) for row in found] == [
        ("south", "gone", 20 / 250),
        ("west", "unknown", None),
    ]
    assert (answer.summary["steady"], answer.listings[0].rows[0][:4]) == (2, ["south", "gone", "A", "B"])


def test_a_segmented_result_is_not_compared_with_a_whole_one(con):
    with pytest.raises(InputError, match="differ in --segment"):
        baskets = shops(north=repeated(ab=100))
        compared(con, baskets, baskets, {"segment": "shop"}, basket="basket", item="item")


@pytest.mark.parametrize(
    "option",
    [
        {"top": 1, "by": "count"},
        {"top": 2},
        {"containing": "e"},
        {"consequent": "a"},
        {"non_redundant": True},
        {"significant": 1e-60},
    ],
)
def test_the_same_baskets_never_change_whatever_is_asked_of_them(con, option):
    baskets = receipts(1, 800, EARLIER)
    _, found = compared(con, baskets, baskets, option, min_count=MIN_COUNT, min_confidence=0.5)
    assert found
    assert {row["change"] for row in found.values()} <= {"filtered", "unknown"}


def test_only_the_run_before_is_kept(con):
    for baskets in (repeated(ab=99), repeated(cd=99), repeated(ef=99)):
        sqlmine.rules(baskets, db=con, into="x")
    with pytest.raises(InputError):
        sqlmine.rules(repeated(gh=99), db=con, into="x", max_rules=1)
    sqlmine.diff("x", db=con)
    assert set(changes(con)) == {("c", "d"), ("d", "c"), ("e", "f"), ("f", "e")}


def test_a_rerun_renames_the_old_tables_unless_one_has_an_index(con):
    sqlmine.rules(repeated(ab=99), db=con, into="x")
    con.execute("CREATE INDEX mine ON x_rules (lift)")
    sqlmine.rules(repeated(cd=99), db=con, into="x", show_sql="steps.sql")
    assert Path("steps.sql").read_text().count("RENAME TO") == 1
    assert query(con, "SELECT antecedent FROM x_rules_before ORDER BY 1") == [(["a"],), (["b"],)]


def test_a_first_run_has_nothing_to_compare(con):
    sqlmine.itemsets(repeated(ab=9), db=con, into="x")
    with pytest.raises(InputError, match="only itemsets"):
        sqlmine.diff("x", db=con)
    result = sqlmine.rules(repeated(ab=9), db=con, into="x")
    assert "nothing to compare yet" in repr(sqlmine.diff(result))
    assert "x_diff" not in object_names(con)


def test_results_without_rules(con):
    answer, found = compared(con, repeated(a=1, b=1), repeated(a=1, b=1))
    assert (found, answer.summary["tests"], answer.listings) == ({}, 0, [])


def test_the_command_line(cli):
    compared("sqlmine.duckdb", repeated(ab=90, z=10), repeated(cd=90, z=10))
    printed = cli("diff", "x", "--limit", 1).stdout
    assert "x: 2 new, 2 gone, since the previous run" in printed
    assert ("the top 1 of 4" in printed, "90 → ≤1" in printed) == (True, True)
    assert json.loads(cli("diff", "x", "--json").stdout)["tables"] == {
        "diff": "x_diff",
        "diff_products": "x_diff_products",
    }
    for words, message in [
        (["y"], "'y'"),
        (["x", "--alpha", "5"], "--alpha"),
        (["x", "--db", "no.duckdb"], "no file"),
    ]:
        refused = cli("diff", *words)
        assert (refused.exit_code, len(refused.stderr.splitlines()), message in refused.stderr) == (
            2,
            1,
            True,
        )


def test_bins_that_moved_are_no_change(con):
    def sample(seed, colours):
        rng = random.Random(seed)
        sizes = [rng.randrange(1000) for _ in range(3000)]
        kinds = ["large" if size > 600 else "small" for size in sizes]
        return pandas.DataFrame({"size": sizes, "kind": kinds, "colour": rng.choices(colours, k=3000)})

    for name, seed, colours in (("a", 1, "rg"), ("b", 2, "rg"), ("c", 3, "r")):
        sqlmine.rules(sample(seed, colours), shape="attributes", min_confidence=0.55, db=con, into=name)
    steady = sqlmine.diff("a", "b", db=con).summary
    assert [steady["changes"][kind] for kind in REAL] == [0] * 4
    assert steady["changes"]["unknown"] > 0
    assert "cut size into different ranges" in steady["notes"][0]
    # A value that vanishes from another column is still seen.
    assert sqlmine.diff("a", "c", db=con).summary["changes"]["gone"] > 0


@pytest.mark.parametrize(("seed", "growth"), [(0, "habit"), (1, "anyone"), (2, "alone")])
def test_a_change_of_affinity_comes_first_and_a_product_is_named_once(db, seed, growth):
    later = {
        "affinity": lambda month: 0.7 if month > 6 else 0.1,
        "melons": lambda month: 3 if month > 6 else 1,
    }
    sales = seasons.receipts(seed, 500, **later, growth=growth)
    half = seasons.MINING | {"until": "2024-12-31", "last": "184d", "db": db}
    sqlmine.rules(sales, **half, previous=True, into="x")
    sqlmine.rules(sales, **half, into="y")
    answer, found = sqlmine.diff("x", "y", db=db), rows(sqlmine.show("x_diff", db=db))

    items = [({*row["antecedent"], *row["consequent"]}, row["cause"]) for row in found]
    assert items[0] == ({"tea", "jam"}, "affinity")
    assert all({"tea", "jam"} <= held for held, cause in items if cause == "affinity")
    assert ({"melon", "ham"}, "product") in items
    assert repr(answer.listings[:2]).count("melon") == 1
    assert answer.summary["notes"] == []

    product = rows(sqlmine.show("x_diff_products", db=db))[0]
    halves = [sales[(sales["receipt"] >= 700_000) == is_later] for is_later in (False, True)]
    melons = [(half["product"] == "melon").sum() for half in halves]
    assert [product[name] for name in ("item", "change", "count_before", "count_after")] == [
        "melon",
        "rose",
        *melons,
    ]
    assert product["p_value"] == pytest.approx(
        two_sided(melons, [half["receipt"].nunique() for half in halves])
    )


def test_windows_that_overlap_are_pointed_out(con):
    sales = seasons.receipts(0, 30)
    for night in ("2024-12-01", "2024-12-02"):
        sqlmine.rules(sales, **seasons.MINING, until=night, last="90d", db=con, into="x")
    assert "mine again with --previous" in sqlmine.diff("x", db=con).summary["notes"][0]
    for previous in (True, False):
        sqlmine.rules(
            sales, **seasons.MINING, until="2024-12-02 12:00", last="90d", previous=previous, db=con, into="x"
        )
    assert sqlmine.diff("x", db=con).summary["notes"] == []
