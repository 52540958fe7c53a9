"""A caller's DuckDB connection changes no result, and is left as it was."""

import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from support.helpers import counts, query, rows, write

import sqlmine
from sqlmine import InputError
from sqlmine.engines import open_engine

SETTINGS = "SELECT name, value FROM duckdb_settings() ORDER BY name ASC"
SHOP = {"basket": "receipt", "item": "product", "min_support": "3%", "metrics": True, "into": "shop"}


def everything(con, fixtures):
    shop = sqlmine.rules(fixtures / "corner_shop.csv", db=con, value="price", negative=True, **SHOP)
    tree = sqlmine.tree(fixtures / "corner_shop.csv", db=con, target="product", attributes="price", folds=2)
    cased = sqlmine.itemsets([["a", "A"], ["a", "A", "b"], ["B", "b"]], db=con)
    times = sqlmine.itemsets("times", shape="attributes", db=con)
    return [rows(result, part) for result in (shop, tree, cased, times) for part in result.tables]


@pytest.mark.slow
def test_settings_and_macros_change_no_result(fixtures):
    times = "CREATE TABLE times AS SELECT TIMESTAMPTZ '2027-01-02 03:00:00+00' AS sold FROM range(2);"
    with duckdb.connect() as plain, duckdb.connect() as odd:
        plain.execute(times)
        odd.execute(
            times + "SET default_order = 'desc'; SET SESSION default_null_order = 'nulls_first'; "
            "SET default_collation = 'nocase'; SET integer_division = true; SET TimeZone = 'Asia/Tokyo'; "
            "SET ieee_floating_point_ops = false; SET preserve_identifier_case = 'uppercase'; "
            "CREATE MACRO len(x) AS 1; CREATE TEMP MACRO ln(x) AS 0; CREATE MACRO bit_count(x) AS 0"
        )
        before = query(odd, SETTINGS)
        assert everything(odd, fixtures) == everything(plain, fixtures)
        assert query(odd, SETTINGS) == before


@pytest.mark.parametrize("source", ["s.csv", "t"])
def test_a_macro_in_the_file_changes_no_result(source):
    write("s.csv", "basket,item\n1,a\n1,b\n2,a\n2,b\n3,c\n")
    with duckdb.connect("shop.duckdb") as con:
        con.execute(
            "CREATE TABLE t AS FROM 's.csv'; CREATE MACRO len(x) AS 9; CREATE MACRO nullif(x, y) AS 0"
        )
    found, expected = sqlmine.rules(source, db="shop.duckdb"), sqlmine.rules("s.csv")
    assert [rows(found, part) for part in found.tables] == [rows(expected, part) for part in found.tables]


@pytest.mark.parametrize("name", ["t", "s.t", "other.t", "main.t"])
@pytest.mark.parametrize("path", ["empty,other.s", "other.s,s", "empty,other.main,main", "s"])
def test_a_name_means_the_table_that_sql_would_find(con, path, name):
    con.execute("ATTACH ':memory:' AS other; CREATE SCHEMA empty; CREATE SCHEMA s; CREATE SCHEMA other.s")
    for schema in ("memory.main", "memory.s", "other.main", "other.s"):
        con.execute(f"CREATE TABLE {schema}.t AS SELECT 1 AS basket, '{schema}' AS item")
    con.execute(f"SET search_path = '{path}'")
    [(expected,)] = query(con, f"SELECT item FROM {name}")
    assert counts(sqlmine.itemsets(name, db=con, min_count=1)) == {expected: 1}


@pytest.mark.parametrize("first_to_end", [0, 1])
def test_overlapping_calls_leave_the_settings_as_they_were(con, first_to_end):
    con.execute("SET threads = 3")
    before = query(con, SETTINGS)
    begun, may_end = [threading.Event() for _ in range(2)], [threading.Event() for _ in range(2)]

    def call(number):
        with open_engine(con.cursor()) as engine, engine.mining(number + 1, f"{number + 1}GB"):
            begun[number].set()
            assert may_end[number].wait(60)

    with ThreadPoolExecutor(2) as pool:
        calls = []
        for number in range(2):
            calls.append(pool.submit(call, number))
            assert begun[number].wait(60)
        may_end[first_to_end].set()
        calls[first_to_end].result()
        threads_meanwhile = query(con, "SELECT current_setting('threads')")
        may_end[1 - first_to_end].set()
        calls[1 - first_to_end].result()
    assert (threads_meanwhile, query(con, SETTINGS)) == ([(2 - first_to_end,)], before)


def test_many_calls_at_once(con):
    before = query(con, SETTINGS)

    def call(number):
        return counts(sqlmine.itemsets([[number]] * 2, db=con.cursor(), into=f"r{number}", threads=1))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(call, range(8))) == [{str(number): 2} for number in range(8)]
    assert query(con, SETTINGS) == before


@pytest.mark.parametrize(
    "where",
    ["is_wanted(item)", "item.is_wanted()", "upper(item) = 'a!'", "TRY_CAST(item AS kind) IS NOT NULL"],
)
def test_a_condition_on_a_file_may_use_what_the_database_defines(where):
    source = write("s.csv", "basket,item\n1,a\n1,b\n2,a\n")
    with duckdb.connect("shop.duckdb") as con:
        con.execute(
            "CREATE MACRO is_wanted(x) AS x = 'a'; CREATE MACRO upper(x) AS x || '!'; "
            "CREATE TYPE kind AS ENUM ('a')"
        )
    assert counts(sqlmine.itemsets(source, db="shop.duckdb", where=where, min_count=1)) == {"a": 2}
    with pytest.raises(InputError, match="no basket holds 'b'"):
        sqlmine.check(source, "a => b", db="shop.duckdb", where=where)
