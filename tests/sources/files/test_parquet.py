"""Folders of Parquet."""

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError

COUNTS = {"a": 2, "b": 1, "a b": 1}
NAMED = {"basket": "id", "item": "item"}


def mine(source, **options):
    return counts(sqlmine.itemsets(source, min_count=1, **options))


def test_a_folder_of_parquet_has_its_partitions_as_columns(con):
    write("item=wrong/_SUCCESS", "")
    con.execute(
        "COPY (FROM (VALUES (1, 'a', 9), (1, 'b', 10), (2, 'a', 10), (3, 'c', 8)) v(id, item, month)) "
        "TO 'item=wrong/sales' (FORMAT parquet, PARTITION_BY month)"
    )
    assert mine("item=wrong/sales", where="month > 8", **NAMED) == COUNTS
    con.execute("COPY (SELECT 4 AS id, 'a' AS product) TO 'item=wrong/sales/month=9/more.parquet'")
    with pytest.raises(InputError, match=r"more\.parquet has no column 'item'"):
        mine("item=wrong/sales", **NAMED)
