"""Where the level loop stops."""

import pytest
from support.helpers import object_names, rows
from support.receipts import baskets

import sqlmine
from sqlmine import LimitError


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
