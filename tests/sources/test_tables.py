"""Tables and views as sources."""

import datetime
import subprocess
import sys
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from support.helpers import AWKWARD_TEXT, counts, query, rows

import sqlmine
from sqlmine import InputError

AWKWARD_ITEMS = [*AWKWARD_TEXT, "x\ny"]


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


def table(con, values, columns="basket, item"):
    con.execute(f"CREATE TABLE t AS FROM (VALUES {values}) AS v({columns})")
    return "t"


@pytest.mark.parametrize(
    ("values", "items"),
    [
        ("(1, 10), (1, 9)", [9, 10]),
        ("(1, ' a'), (1, 'a'), (1, 'B'), (1, ''), (1, chr(9))", [" a", "B", "a"]),
        ("(1, DATE '2020-01-02'), (1, NULL)", [datetime.date(2020, 1, 2)]),
        ("(1, 1.5::DOUBLE), (1, 'nan')", [1.5]),
    ],
)
def test_items_from_a_table_keep_their_type_and_value(con, values, items):
    result = mine(table(con, values), db=con)
    assert max((row["items"] for row in rows(result)), key=len) == items
    assert query(con, "SELECT count(*) FROM t JOIN t_l1 ON item = item_1") == [(len(items),)]


def test_where_may_name_the_table_and_end_in_a_comment(con):
    source = table(con, "(1, 'a'), (2, 'b')")
    assert counts(mine(source, db=con, where="t.item <> 'b' -- not b; really")) == {"a": 1}


def test_a_view_is_read_once(con):
    con.execute("CREATE SEQUENCE reads; CREATE VIEW v AS SELECT 1 AS basket, nextval('reads') AS item")
    assert counts(mine("v", db=con, item="item")) == {"1": 1}


@pytest.mark.parametrize(
    "name", ["shop.sales", "SHOP.Sales", "memory.shop.sales", '"shop"."a.b"', "shop.my sales", "tmp"]
)
def test_table_names(con, name):
    con.execute("CREATE SCHEMA shop")
    for created in ("TABLE shop.sales", 'TABLE shop."a.b"', 'VIEW shop."my sales"', "TEMP TABLE tmp"):
        con.execute(f"CREATE {created} AS SELECT 1, 'a'")
    assert counts(mine(name, db=con)) == {"a": 1}


def test_a_missing_table_lists_the_real_ones(con):
    table(con, "(1, 'a')")
    with pytest.raises(InputError, match=r"no file or table 'tt'.*Tables: t$"):
        mine("tt", db=con)


def test_a_source_database_is_only_read(con):
    with duckdb.connect("shop.duckdb") as shop:
        table(shop, "(1, 'a')")
    before = Path("shop.duckdb").read_bytes()
    assert counts(mine("t", db=con, source_db="shop.duckdb")) == {"a": 1}
    assert Path("shop.duckdb").read_bytes() == before
    assert query(con, "SELECT database_name FROM duckdb_databases() WHERE path IS NOT NULL") == []
    assert counts(mine("t", db="shop.duckdb", source_db="shop.duckdb")) == {"a": 1}


@pytest.mark.parametrize(
    "column", ["order", "count", "item id", 'a"b', "it's", "{{ x }}", "basket_1", "column_1", "?"]
)
def test_awkward_names_and_items_stay_text(con, column, algorithm):
    con.register("t", pa.table({column: AWKWARD_ITEMS, "item": [1] * len(AWKWARD_ITEMS)}))
    options = {"db": con, "into": column.replace('"', "") + "'s", "algorithm": algorithm, "max_size": 1}
    result = mine("t", basket="item", item=column, exclude_item=AWKWARD_ITEMS[1], **options)
    assert set(counts(result)) == set(AWKWARD_ITEMS) - {AWKWARD_ITEMS[1]}
    result = mine("t", shape="attributes", basket="item", **options)
    assert set(counts(result)) == {f"{column}={item}" for item in AWKWARD_ITEMS}


def test_a_file_stays_locked_when_it_is_also_the_source_db():
    with duckdb.connect("shop.duckdb") as held:
        held.execute("CREATE TABLE t AS SELECT 1 AS basket, 'a' AS item")
        sqlmine.itemsets("t", db=held, source_db="shop.duckdb", min_count=1)
        opening = [sys.executable, "-c", "import duckdb; duckdb.connect('shop.duckdb')"]
        assert "lock" in subprocess.run(opening, capture_output=True, text=True).stderr
