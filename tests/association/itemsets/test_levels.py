"""Where the level loop stops."""

import random

import pandas
import pytest
from support.helpers import object_names, rows
from support.plans import set_long_from, set_mask_bits
from support.receipts import baskets

import sqlmine
from sqlmine import LimitError
from sqlmine.association.itemsets import eclat, limit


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


def test_the_summary_says_when_the_size_cap_cut_the_search():
    capped, whole = (sqlmine.itemsets([list(range(11))] * 2, max_size=size).summary for size in (10, 11))
    assert (capped["is_capped"], whole["is_capped"], whole["notes"]) == (True, False, [])
    assert "stopped at --max-size 10" in capped["notes"][0]


@pytest.mark.parametrize("seed", range(6))
def test_no_forecast_refuses_a_run_that_fits(seed, monkeypatch):
    rng = random.Random(seed)
    set_mask_bits(monkeypatch, 4)
    set_long_from(monkeypatch, lambda lengths: lengths[0])
    monkeypatch.setattr(limit, "_FORECAST_FROM", 0)
    monkeypatch.setattr(limit, "_GREEDY_FROM", 1)
    made = [(n, item, item // 3) for n in range(6) for item in range(9) if rng.random() < 0.9]
    options = {"min_count": 2, "max_size": rng.choice([None, 4]), "max_consequent": 1, "min_confidence": 1}
    options |= {"source": pandas.DataFrame(made, columns=["basket", "item", "shelf"]), "basket": "basket"}
    options |= {"item": "item", "hierarchy": "shelf" if seed % 2 else None}
    total = sqlmine.rules(**options).summary["itemsets"]
    assert sqlmine.rules(**options, max_itemsets=total).summary["itemsets"] == total


def test_a_long_itemset_among_categories_stops_the_run_early(monkeypatch, tmp_path):
    set_long_from(monkeypatch, lambda lengths: lengths[0])
    monkeypatch.setattr(limit, "_GREEDY_FROM", 1000)
    rng = random.Random(0)
    made = [(n, item, item // 2) for n in range(60) for item in range(90) if n < 2 or rng.random() < 0.3]
    frame = pandas.DataFrame(made, columns=["basket", "item", "shelf"])
    with pytest.raises(LimitError, match="10,000,000 itemsets"):
        sqlmine.rules(frame, basket="basket", item="item", hierarchy="shelf", show_sql="trace.sql")
    trace = (tmp_path / "trace.sql").read_text()
    assert "_holding" in trace
    assert "-- L3," not in trace


def test_a_level_is_not_counted_to_its_end_once_it_is_too_large(monkeypatch, tmp_path):
    monkeypatch.setattr(limit, "_GREEDY_FROM", 10_000)
    monkeypatch.setattr(eclat, "_CANDIDATES_AT_ONCE", 10_000)
    rng = random.Random(0)
    dense = [[item for item in range(100) if rng.random() < 0.3] for _ in range(500)]
    with pytest.raises(LimitError, match="9,000 itemsets"):
        sqlmine.itemsets(dense, min_count=8, algorithm="eclat", max_itemsets=9000, show_sql="trace.sql")
    assert 1 <= (tmp_path / "trace.sql").read_text().count("-- The frequent candidates, by inter") <= 3


def test_online_retail_with_a_taxonomy_is_refused_early(con, public, tmp_path):
    con.execute(
        "CREATE TABLE t AS SELECT InvoiceNo AS basket, StockCode AS item, left(StockCode, 3) AS category "
        f"FROM read_csv('{public}/online_retail.csv.gz', all_varchar = true)"
    )
    with pytest.raises(LimitError, match="10,000,000 itemsets"):
        sqlmine.rules("t", db=con, basket="basket", item="item", hierarchy="category", show_sql="trace.sql")
    assert "-- L5," not in (tmp_path / "trace.sql").read_text()
