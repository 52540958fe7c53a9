import math
import random
from fractions import Fraction

import pytest
from support import oracle
from support.helpers import rows
from support.plans import vary_plans

import sqlmine
from sqlmine.association.itemsets import costs, eclat, fpgrowth, pairs
from sqlmine.core import thresholds
from sqlmine.engines.duckdb.engine import DuckDB


def random_baskets(rng, items=10, baskets=40):
    """Uneven popularity, repeats, empty baskets, and now and then an item that is everywhere."""
    chances = {f"i{n:02}": rng.choice([0.1, 0.3, 0.5, 0.8, 0.9, 1]) for n in range(rng.randint(3, items))}
    made = [[item for item, p in chances.items() if rng.random() < p] for _ in range(rng.randint(5, baskets))]
    return [basket + rng.sample(basket, min(len(basket), 1)) for basket in made] + [[]] * rng.randint(0, 1)


def assert_same(found, expected):
    assert found.keys() == expected.keys()
    for key, measures in expected.items():
        for name, value in measures.items():
            actual = found[key][name]
            if value is None or isinstance(value, int):
                assert actual == value, (key, name)
            else:
                assert math.isclose(actual, value, rel_tol=1e-9), (key, name)


def by_key(found, *columns):
    keyed = {tuple(tuple(row[column]) for column in columns): row for row in found}
    assert len(keyed) == len(found), "a row is repeated"
    return keyed if len(columns) > 1 else {key: row for (key,), row in keyed.items()}


def itemset_counts(result):
    return {items: row["count"] for items, row in by_key(rows(result, "itemsets"), "items").items()}


@pytest.mark.parametrize("seed", range(20))
def test_rules_and_metrics(db, seed, algorithm):
    rng = random.Random(seed)
    baskets = random_baskets(rng, items=8)
    limits = {"min_count": rng.randint(1, 5), "max_size": rng.choice([None, None, 2, 4])}
    filters = {
        "min_confidence": rng.choice(["0", "0.4", "2/3", "0.8", "1"]),
        "min_lift": rng.choice([None, None, "1", "1.1"]),
        "max_consequent": rng.choice([None, None, 1, 2]),
    }
    result = sqlmine.rules(baskets, db=db, algorithm=algorithm, **limits, **filters)
    expected = oracle.rules(baskets, **limits, **filters | {"min_lift": filters["min_lift"] or 0})
    assert_same(by_key(rows(result, "rules"), "antecedent", "consequent"), expected)
    assert_same(by_key(rows(result, "itemset_metrics"), "items"), oracle.itemset_metrics(baskets, **limits))
    assert result.summary["rules"] == len(expected)


@pytest.mark.parametrize("seed", range(16))
def test_prefixes_too_wide_for_a_mask_at_any_depth(db, seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(fpgrowth, "MASK_BITS", rng.randint(1, 5))
    monkeypatch.setattr(pairs, "CACHED_SLOTS", rng.choice([30, 60, 2**20]))
    monkeypatch.setattr(pairs, "DENSE_KEY_LIMIT", rng.choice([0, 2**22]))
    baskets, min_count = random_baskets(rng, items=12), rng.randint(2, 10)
    result = sqlmine.itemsets(baskets, db=db, min_count=min_count, algorithm=rng.choice(["auto", "fpgrowth"]))
    assert itemset_counts(result) == oracle.itemset_counts(baskets, min_count)


@pytest.mark.parametrize("seed", range(16))
def test_long_and_short_baskets_add_up_wherever_they_are_divided(db, seed, monkeypatch):
    rng = random.Random(seed)
    vary_plans(monkeypatch, rng)
    baskets, min_count = random_baskets(rng, items=11), rng.randint(1, 10)
    result = sqlmine.itemsets(baskets, db=db, min_count=min_count)
    assert itemset_counts(result) == oracle.itemset_counts(baskets, min_count)


def test_a_long_tail_is_counted_in_bitmaps_and_even_baskets_are_not(con, tmp_path):
    def traced(length):
        con.execute(
            "CREATE OR REPLACE TABLE t AS SELECT basket, hash(basket, position) % 1000 AS item "
            f"FROM (SELECT range AS basket, unnest(range({length})) AS position FROM range(60000))"
        )
        found = [
            itemset_counts(sqlmine.itemsets("t", db=con, min_count=150, max_size=2, **options))
            for options in ({"show_sql": "trace.sql"}, {"algorithm": "fpgrowth"})
        ]
        assert found[0] == found[1]
        return (tmp_path / "trace.sql").read_text()

    assert "_bitmaps" in traced("CASE WHEN range % 200 = 0 THEN 900 ELSE 3 END")
    assert "_bitmaps" not in traced("6")


def test_masks_that_do_not_merge_give_way_to_lists(monkeypatch, tmp_path):
    monkeypatch.setattr(costs, "_FEW_MASKS", 10)
    rng = random.Random(0)
    for length, has_lists in ((3, True), (8, False)):
        baskets = [rng.sample(range(12), length) for _ in range(60)]
        result = sqlmine.itemsets(baskets, min_count=9, show_sql="trace.sql")
        assert itemset_counts(result) == oracle.itemset_counts(baskets, 9)
        assert ("_pair_counts" in (tmp_path / "trace.sql").read_text()) == has_lists


@pytest.mark.parametrize("width", [62, 63, 64, 65, 66, 80])
def test_prefixes_around_64_extensions(width, algorithm):
    rng = random.Random(width)
    baskets = [list(range(width))] * 2 + [rng.sample(range(width + 9), 30) for _ in range(6)]
    result = sqlmine.itemsets(baskets, min_count=2, max_size=3, algorithm=algorithm)
    assert itemset_counts(result) == oracle.itemset_counts(baskets, 2, max_size=3)


def test_a_rare_item_with_many_partners_in_sparse_data(algorithm):
    rng = random.Random(1)
    baskets = [[0, *rng.sample(range(1, 91), 5)] for _ in range(120)]
    baskets += [[item] for item in range(1, 91)] * 120
    result = sqlmine.itemsets(baskets, min_count=2, algorithm=algorithm)
    expected = oracle.itemset_counts(baskets, 2)
    assert sum(len(items) == 2 and items[0] == 0 for items in expected) > 64
    assert itemset_counts(result) == expected


def test_hashed_buckets_lose_no_pair(monkeypatch, tmp_path):
    monkeypatch.setattr(pairs, "CACHED_SLOTS", 1000)
    monkeypatch.setattr(pairs, "DENSE_KEY_LIMIT", 1000)
    rng = random.Random(2)
    baskets = [
        [*rng.sample(range(80), 3), *rng.choice([[1, 2], [3, 4, 5], *([n, n + 1] for n in range(6, 40, 2))])]
        for _ in range(500)
    ]
    result = sqlmine.itemsets(baskets, min_count=10, algorithm="fpgrowth", show_sql="trace.sql")
    assert "hash_bucket_counts" in (tmp_path / "trace.sql").read_text()
    assert itemset_counts(result) == oracle.itemset_counts(baskets, 10)


@pytest.mark.parametrize("seed", range(1, 6))
def test_candidates_and_levels(db, seed):
    rng = random.Random(seed)
    baskets = [rng.sample("abcdefghi", rng.randint(3, 7)) for _ in range(14)]
    result = sqlmine.itemsets(baskets, db=db, min_count=3, algorithm="apriori", keep_candidates=True)
    frequent = oracle.itemset_counts(baskets, 3)
    for size in range(1, max(map(len, frequent)) + 1):
        level = {items: count for items, count in frequent.items() if len(items) == size}
        assert {tuple(row.values())[:size]: row["count"] for row in rows(result, f"l{size}")} == level
        assert {tuple(row.values()) for row in rows(result, f"c{size + 1}")} == oracle.candidates(level)


@pytest.mark.parametrize("seed", range(5))
def test_a_threshold_in_small_whole_numbers_selects_the_same_ratios(seed):
    rng = random.Random(seed)
    for _ in range(100):
        threshold, most = Fraction(rng.randrange(10**20), 10 ** rng.choice([19, 20, 25])), rng.randint(1, 30)
        least = min(Fraction(math.ceil(threshold * q), q) for q in range(1, most + 1))
        assert Fraction(*thresholds.in_whole_numbers(threshold, most).values()) == least


@pytest.mark.parametrize("words", [1, 8])
def test_bitmaps_of_several_blocks(words, monkeypatch):
    monkeypatch.setattr(eclat, "MAX_WORDS", words)
    rng = random.Random(words)
    baskets = [rng.sample(range(12), rng.randint(0, 6)) for _ in range(1200)]
    result = sqlmine.itemsets(baskets, min_count=6, algorithm="eclat")
    assert itemset_counts(result) == oracle.itemset_counts(baskets, 6)


def test_work_in_parts_is_exact(algorithm, monkeypatch):
    monkeypatch.setattr(fpgrowth, "_MIN_PARTITION_ROWS", 30)
    monkeypatch.setattr(fpgrowth, "_PAIRS_AT_ONCE", 1)
    monkeypatch.setattr(DuckDB, "partitions_for", lambda engine, entries: 3)
    rng = random.Random(3)
    baskets = [list(range(70))] * 2 + [rng.sample(range(80), 9) for _ in range(200)]
    result = sqlmine.itemsets(baskets, min_count=2, max_size=3, algorithm=algorithm)
    assert itemset_counts(result) == oracle.itemset_counts(baskets, 2, max_size=3)


@pytest.mark.slow
def test_a_tight_memory_limit_changes_nothing(con):
    con.execute(
        "CREATE TABLE t AS SELECT range // 8 AS basket, CASE WHEN range % 8 < 3 "
        "THEN hash(range // 8) % 40 * 3 + range % 8 ELSE hash(range) % 500 END AS item FROM range(8000000)"
    )
    found = [
        itemset_counts(sqlmine.itemsets("t", db=con, min_count=1000, threads=2, memory_limit=limit))
        for limit in ("250MB", None)
    ]
    assert found[0] == found[1]
    assert sum(len(items) == 3 for items in found[0]) == 40
