import math
import shlex
from decimal import Decimal
from fractions import Fraction

import pytest
from support.helpers import counts, itemset, object_names, query, rows, rule, write

import sqlmine
from sqlmine import InputError, LimitError
from sqlmine.association.itemsets import apriori


def baskets(text):
    """baskets("ab c") is {a, b} and {c}."""
    return [list(word) for word in text.split()]


@pytest.mark.parametrize("support", [0.07, "0.07", "7%", " 7 % ", "7e-2", Decimal("0.07"), Fraction(7, 100)])
def test_support_is_exact(support, algorithm):
    result = sqlmine.itemsets([["tea", "jam"]] * 7 + [["egg"]] * 93, min_support=support, algorithm=algorithm)
    assert counts(result)["jam tea"] == 7


@pytest.mark.parametrize(("confidence", "kept"), [(0.8, 2), ("0.8" + "0" * 30 + "1", 1), (1e-30, 2)])
def test_confidence_is_inclusive_and_exact(confidence, kept, algorithm):
    result = sqlmine.rules(baskets("ab ab ab ab a c"), min_confidence=confidence, algorithm=algorithm)
    assert len(rows(result)) == kept


@pytest.mark.parametrize(("lift", "kept"), [(1.2, 2), ("1.2000000000000000000001", 0), ("1e60", 0)])
def test_lift_is_inclusive_and_exact(lift, kept):
    assert len(rows(sqlmine.rules(baskets("ab ab ab ab a c"), min_lift=lift))) == kept


@pytest.mark.parametrize(
    ("options", "size", "min_count"),
    [
        ({}, 50, 2),
        ({}, 301, 4),
        ({"min_support": "1%"}, 50, 1),
        ({"min_count": 1}, 301, 1),
        ({"min_count": 3, "min_support": 0.1}, 50, 5),
        ({"min_count": 7, "min_support": 0.1}, 50, 7),
    ],
)
def test_the_least_count(options, size, min_count):
    assert sqlmine.itemsets([["a"]] * size, **options).summary["min_count"] == min_count


def test_an_item_counts_once_per_basket(algorithm):
    assert counts(sqlmine.itemsets(baskets("aab a"), min_count=1, algorithm=algorithm)) == {
        "a": 2,
        "b": 1,
        "a b": 1,
    }
    assert counts(sqlmine.itemsets(baskets("bbba a"), min_count=2, algorithm=algorithm)) == {"a": 2}


def test_collective_strength(algorithm):
    result = sqlmine.itemsets(baskets("abc abc a z"), metrics=True, algorithm=algorithm)
    assert itemset(result, "a", "b", "c")["collective_strength"] == pytest.approx(9)
    assert itemset(result, "b", "c")["collective_strength"] == math.inf
    assert itemset(result, "a")["collective_strength"] is None


def test_consequents_of_any_size(algorithm):
    options = {"min_confidence": 1, "algorithm": algorithm}
    every = sqlmine.rules(baskets("abc abc"), **options)
    assert len(rows(every)) == 12
    assert rule(every, ["a"], ["b", "c"])["conviction"] is None
    assert len(rows(sqlmine.rules(baskets("abc abc"), max_consequent=1, **options))) == 9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 0}, "--min-count 1"),
        ({"min_support": 2}, "--min-support 2% or --min-count 2"),
        ({"min_support": 500}, "mean --min-count 500"),
        ({"min_support": "0,05"}, "mean 0.05"),
        ({"min_support": float("nan")}, "takes a number"),
        ({"min_support": "1/0"}, "takes a number"),
        ({"min_confidence": 80}, "80% or 0.8"),
        ({"min_confidence": -0.1}, "from 0 to 1"),
        ({"min_lift": -1}, "negative"),
        ({"min_count": 0}, "--min-count takes a whole number"),
        ({"min_count": 0.5}, "--min-count takes a whole number"),
        ({"max_size": 1}, "at least 2"),
        ({"algorithm": "apriory"}, "Did you mean 'apriori'"),
        ({"shape": "wide"}, "long, baskets, onehot, attributes"),
        ({"keep_candidates": True}, "needs --algorithm apriori"),
        ({"memory_limit": "plenty"}, "such as 4GB"),
        ({"threads": 0}, "--threads"),
    ],
)
def test_a_bad_option_is_refused_with_what_was_meant(options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.rules(baskets("ab"), **options)


def test_nothing_frequent_gives_empty_typed_tables(con, algorithm):
    result = sqlmine.rules([[1], [2], [3]], db=con, into="x", min_support=0.9, algorithm=algorithm)
    assert "the best support is 1/3" in result.summary["notes"][0]
    assert [rows(result, part) for part in result.tables] == [[], [], [], []]
    assert query(con, "DESCRIBE x_rules")[0][:2] == ("antecedent", "INTEGER[]")
    assert query(con, "DESCRIBE x_l1")[0][:2] == ("item_1", "INTEGER")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--min-support", "0.9"], "commonest items is 2/6"),
        (["--min-count", "3"], "commonest items is 2/6"),
        (["--min-confidence", "0.9"], "the best confidence is 2/3"),
        (["--min-lift", "3"], "the best lift is 1.33"),
    ],
)
def test_the_command_to_try_finds_rules(cli, options, reason):
    write("my baskets.csv", "a,b\na,b\na\nb\nc\nc\n")
    first = cli("rules", "my baskets.csv", "--shape", "baskets", "--exclude-item", "c", *options)
    assert first.exit_code == 0
    assert reason in first.stdout
    program, *words = shlex.split(first.stdout.split("Try: ")[1].splitlines()[0])
    assert program == "sqlmine"
    assert "2 rules" in cli(*words).stdout


def test_excluded_items_leave_their_baskets_counted():
    result = sqlmine.itemsets(baskets("ap ap p"), exclude_item=["p", "q"])
    assert (counts(result), result.summary["baskets"]) == ({"a": 2}, 3)
    assert result.summary["notes"] == ["--exclude-item 'q' is not among the items."]
    assert counts(sqlmine.itemsets([[1, 22], [1, 22]], exclude_item=22)) == {"1": 2}


def test_basket_size_counts_different_items_after_exclusion():
    result = sqlmine.itemsets(baskets("aaab abp axy"), max_basket_size=2, exclude_item="p")
    assert counts(result) == {"a": 2, "b": 2, "a b": 2}
    assert (result.summary["baskets"], result.summary["oversized_baskets"]) == (2, 1)
    with pytest.raises(InputError, match="every basket is over"):
        sqlmine.itemsets(baskets("ab"), max_basket_size=1)


@pytest.mark.parametrize("others", [0, 100])
def test_a_hopeless_run_stops_early_and_leaves_earlier_results(con, tmp_path, algorithm, others):
    earlier = sqlmine.rules(baskets("ab ab"), db=con)
    hopeless = [list(range(40))] * 2 + [[99]] * others
    with pytest.raises(LimitError, match=r"10,000,000 itemsets.*--max-itemsets"):
        sqlmine.rules(hopeless, db=con, min_count=2, algorithm=algorithm, show_sql="trace.sql")
    assert "-- L3," not in (tmp_path / "trace.sql").read_text()
    assert len(rows(earlier)) == 2
    assert object_names(con) == {*earlier.tables.values(), "sqlmine_runs"}


@pytest.mark.parametrize(("items", "max_size", "total"), [(4, None, 15), (22, 3, 1793)])
def test_the_itemset_limit_is_inclusive(algorithm, items, max_size, total):
    options = {"source": [list(range(items))] * 2, "max_size": max_size, "algorithm": algorithm}
    assert sqlmine.itemsets(max_itemsets=total, **options).summary["itemsets"] == total
    with pytest.raises(LimitError):
        sqlmine.itemsets(max_itemsets=total - 1, **options)


def test_the_rule_limit_counts_the_rules_that_pass():
    assert sqlmine.rules(baskets("abc abc"), max_rules=12).summary["rules"] == 12
    with pytest.raises(LimitError, match="more than 11 rules"):
        sqlmine.rules(baskets("abc abc"), max_rules=11)
    assert sqlmine.rules(baskets("abc abc"), max_rules=11, min_lift=2).summary["rules"] == 0


def test_apriori_refuses_too_many_candidates(monkeypatch):
    monkeypatch.setattr(apriori, "MAX_CANDIDATES", 5)
    with pytest.raises(LimitError, match=r"6 candidates.*--algorithm auto"):
        sqlmine.itemsets(baskets("abcd abcd"), algorithm="apriori")


def test_a_million_rare_items_need_little_memory(con, algorithm):
    con.execute(
        "CREATE TABLE t AS SELECT range AS basket, unnest(['bag', 'sku' || range]) FROM range(1000000)"
    )
    result = sqlmine.rules("t", db=con, min_count=2, algorithm=algorithm, memory_limit="500MB")
    assert counts(result) == {"bag": 1_000_000}


def test_the_summary_says_when_the_size_cap_cut_the_search():
    capped, whole = (sqlmine.itemsets([list(range(11))] * 2, max_size=size).summary for size in (10, 11))
    assert (capped["is_capped"], whole["is_capped"], whole["notes"]) == (True, False, [])
    assert "stopped at --max-size 10" in capped["notes"][0]


def test_options_are_converted_where_they_are_checked():
    import numpy as np

    result = sqlmine.rules(
        baskets("abc abc"),
        max_size=np.int64(2),
        min_count=np.uint8(2),
        top=np.int32(3),
        min_confidence=np.float32(0.5),
        max_rules=None,
        algorithm=None,
        wait=None,
    )
    [run] = sqlmine.runs(db=result.db, limit=np.int64(1)).summary["runs"]
    assert (result.summary["rules"], run["options"]["max_size"]) == (3, 2)


def test_a_hint_has_only_what_was_given_and_names_support_when_that_is_in_the_way(cli):
    write("b.csv", "a,b\n" * 10 + "a\n" * 90 + "b\n" * 90 + "x,y\n" * 9)
    hint = cli("rules", "b.csv", "--shape", "baskets", "--min-count", 10).stdout.splitlines()[1]
    assert "Support is in the way too: a rule that passes is in 9 baskets" in hint
    assert hint.endswith("Try: sqlmine rules b.csv --shape baskets --min-count 9")


def test_a_hint_on_support_fits_segments_and_lift(db):
    held = ["ab"] * 4 + ["a", "b"] * 20 + ["xy"] * 3
    lines = [f"{number},{item},north\n" for number, items in enumerate(held) for item in items]
    source = write("s.csv", "basket,item,shop\n" + "".join(lines))
    options = {"segment": "shop", "min_segment_baskets": 1, "min_count": 4, "min_lift": 2}
    result = sqlmine.rules(source, basket="basket", item="item", db=db, **options)
    assert result.summary["notes"][0].endswith("Try: min_support=None, min_count=3")
