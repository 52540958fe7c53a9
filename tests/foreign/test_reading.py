"""--source-db URL, on PostgreSQL, MariaDB and SQLite."""

import gc
import random
import sqlite3
import sys
from collections import Counter
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import combinations
from pathlib import Path
from uuid import UUID

import pytest
from support import servers
from support.helpers import AWKWARD_TEXT, counts, query, rows
from support.processes import wait_until
from support.servers import PASSWORD

import sqlmine
from sqlmine import InputError, TimeLimitError
from sqlmine.pipeline import Pipeline

pytestmark = pytest.mark.drivers


def mine(source, database, **options):
    given = database.url if hasattr(database, "fill") else database
    return sqlmine.itemsets(
        source, source_db=given, **{"basket": "basket", "item": "item", "min_count": 1} | options
    )


def sales(foreign, lines=((1, "a"), (1, "b"), (2, "a"))):
    foreign("CREATE TABLE sales (basket INTEGER, item VARCHAR(99))")
    foreign.fill("sales", lines)


def items(result):
    return sorted(row["items"][0] for row in rows(result, "itemsets") if row["size"] == 1)


@pytest.mark.parametrize("as_engine", [False, True])
def test_itemsets_equal_brute_force(foreign, as_engine, monkeypatch):
    monkeypatch.setattr("sqlmine.foreign.alchemy.BATCH_ROWS", 17)
    rng = random.Random(1)
    baskets = [sorted(rng.sample(AWKWARD_TEXT, rng.randint(1, 4))) for _ in range(60)]
    sales(foreign, [(number, item) for number, basket in enumerate(baskets) for item in basket])
    expected = Counter(" ".join(s) for b in baskets for size in range(1, 5) for s in combinations(b, size))
    assert counts(mine("sales", foreign.engine if as_engine else foreign)) == expected


def test_only_the_needed_columns_and_rows_are_asked_for(foreign):
    odd = foreign.quoted('100% "odd"')
    foreign(f"CREATE TABLE sales (basket INTEGER, {odd} TEXT, card TEXT, shop TEXT)")
    foreign("INSERT INTO sales VALUES (1, 'a', '4111', 'a:b;('), (2, 'b', '4222', 'other')")
    where = "shop LIKE 'a:b;%' -- a comment"
    assert counts(mine("SALES", foreign, item='100% "ODD"', where=where, show_sql="steps.sql")) == {"a": 1}
    [sent] = [part for part in Path("steps.sql").read_text().split("\n\n") if "In --source-db" in part]
    assert where in sent
    assert "card" not in sent


def test_the_where_is_in_that_databases_sql_even_with_a_file_of_results(mariadb):
    sales(mariadb)
    for _ in range(2):
        assert counts(mine("sales", mariadb, db="out.duckdb", where="`item` RLIKE 'b' XOR 0")) == {"b": 1}


@pytest.mark.parametrize(
    ("declared", "written", "expected"),
    [
        ("INTEGER", ["10", "9"], [9, 10]),
        ("DOUBLE PRECISION", ["0.1", "2"], [0.1, 2.0]),
        ("DECIMAL(20, 2)", ["123456789012345678.25"], [Decimal("123456789012345678.25")]),
        ("DATE", ["'2024-02-29'"], [date(2024, 2, 29)]),
        ("CHAR(5)", ["'007'"], ["007"]),
    ],
)
def test_items_keep_their_type(server, declared, written, expected):
    server(f"CREATE TABLE t (basket INTEGER, item {declared})")
    server("INSERT INTO t VALUES (1, NULL), " + ", ".join(f"(1, {value})" for value in written))
    found = items(mine("t", server))
    assert found == expected
    assert list(map(type, found)) == list(map(type, expected))


@pytest.mark.parametrize("as_engine", [False, True])
def test_the_types_of_postgresql(postgresql, postgres_admin, as_engine):
    postgres_admin.execute("CREATE EXTENSION IF NOT EXISTS citext SCHEMA public")
    postgresql("CREATE TYPE size AS ENUM ('small', 'large')", "CREATE TYPE sale AS (sku TEXT, units INTEGER)")
    key = "00000000-0000-0000-0000-000000000001"
    cases = {
        "CAST('small' AS size)": ["small"],
        "ARRAY[CAST('small' AS size), NULL]": ["small"],
        "ARRAY[2, 10]": [2, 10],
        f"CAST('{key}' AS UUID)": [UUID(key)],
        "CAST('10.0.0.1/8' AS INET)": ["10.0.0.1/8"],
        "unnest(ARRAY[1.5, 'NaN', 12345678901234567890.25])": [
            Decimal("1.5"),
            Decimal("12345678901234567890.25"),
        ],
        "ARRAY[7.0::NUMERIC(9, 0), 8]": [7, 8],
        "unnest(ARRAY[CAST('Infinity' AS NUMERIC), 1])": [1.0, float("inf")],
        "INTERVAL '-1.000001 seconds'": ["-00:00:01.000001"],
        "CAST(1.25 AS MONEY)": [Decimal("1.25")],
        "unnest(ARRAY[DATE 'infinity', '2024-01-02'])": [date(2024, 1, 2)],
        "unnest(CAST(ARRAY['milk', 'Milk'] AS public.citext[]))": ["Milk"],
    }
    database = postgresql.engine if as_engine else postgresql
    for number, (value, expected) in enumerate(cases.items()):
        postgresql(f"CREATE TABLE t{number} AS SELECT 1 AS basket, {value} AS item")
        assert items(mine(f"t{number}", database)) == expected, value
    postgresql(
        "CREATE TABLE r AS SELECT 1 AS basket, ARRAY[ROW('a', 1)::sale] AS lines, "
        """'[{"sku": "b"}]'::JSONB AS j"""
    )
    assert items(mine("r", database, item="lines.sku")) == ["a"]
    assert items(mine("r", database, item="j.sku")) == ["b"]


def test_the_types_of_mysql(mariadb):
    mariadb(
        "SET sql_mode = ''",
        "CREATE TABLE t (basket INT, big BIGINT UNSIGNED, day DATE, at TIMESTAMP NULL, flag BIT, name TEXT)",
        "INSERT INTO t VALUES (1, 18446744073709551615, '0000-00-00', '2024-01-01 05:00:00', 1, 'café'), "
        "(1, 1, '2024-01-02', NULL, 1, 'café')",
    )
    # The server's zone is five hours ahead of UTC.
    expected = {"big": [1, 2**64 - 1], "day": [date(2024, 1, 2)], "at": [datetime(2024, 1, 1)], "flag": [1]}
    for column, values in (expected | {"name": ["café"]}).items():
        assert items(mine("t", mariadb, item=column)) == values


@pytest.mark.parametrize("as_engine", [False, True])
def test_a_sqlite_column_has_the_type_of_all_its_values(sqlite, as_engine):
    sqlite(
        "CREATE TABLE t (basket INTEGER, late TEXT, mixed, price INTEGER, blank INTEGER)",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100100) "
        "INSERT INTO t SELECT i, NULL, 7, 1, '' FROM n",
        "INSERT INTO t VALUES (1, 'x', 'seven', 1.5, 3)",
    )
    expected = {"late": ["x"], "mixed": ["7", "seven"], "price": [1.0, 1.5], "blank": [3]}
    for column, values in expected.items():
        assert items(mine("t", sqlite.engine if as_engine else sqlite, item=column)) == values


def test_items_and_as_number_and_predict(foreign, con):
    sales(foreign, [(1, "01"), (1, "02"), (2, "01"), (2, "02")])
    foreign(
        "CREATE TABLE products (item TEXT, name TEXT)",
        "INSERT INTO products VALUES ('01', 'tea'), ('02', 'jam')",
    )
    result = sqlmine.rules("sales", source_db=foreign.url, items="products", label="name")
    assert {tuple(row["consequent_labels"]) for row in rows(result)} == {("tea",), ("jam",)}
    assert items(mine("sales", foreign, as_number="item")) == [1, 2]
    sqlmine.tree("products", source_db=foreign.url, target="name", algorithm="id3", db=con)
    sqlmine.predict("sales", source_db=foreign.url, model="products", db=con)
    assert query(con, "SELECT basket, item, prediction FROM sales_predictions ORDER BY ALL") == [
        (1, "01", "tea"),
        (1, "02", "jam"),
        (2, "01", "tea"),
        (2, "02", "jam"),
    ]


def test_predict_keeps_an_infinite_date(postgresql, con):
    postgresql("CREATE TABLE t AS SELECT 'a' AS x, 'yes' AS y, DATE 'infinity' AS valid_to")
    sqlmine.tree("t", source_db=postgresql.url, target="y", db=con)
    sqlmine.predict("t", source_db=postgresql.url, model="t", db=con)
    assert query(con, "SELECT CAST(valid_to AS TEXT) FROM t_predictions") == [("infinity",)]


@pytest.mark.parametrize("window", [{"last": "10d"}, {"since": "2024-01-10", "until": "2024-01-20"}])
def test_a_window_is_pushed_down_and_gives_what_a_local_table_does(foreign, con, window):
    rng = random.Random(2)
    starts = [datetime(2024, 1, 1) + timedelta(hours=rng.randrange(900)) for _ in range(80)]
    lines = [
        (
            basket,
            rng.choice("abc"),
            start + timedelta(days=rng.choice([0, 0, 5])) if rng.random() < 0.95 else None,
        )
        for basket, start in enumerate(starts)
        for _ in range(3)
    ]
    declared = "DATETIME" if foreign.name == "mysql" else "TIMESTAMP"
    foreign(f"CREATE TABLE t (basket INTEGER, item TEXT, sold {declared})")
    foreign.fill("t", lines)
    con.execute("CREATE TABLE t (basket INTEGER, item TEXT, sold TIMESTAMP)")
    con.executemany("INSERT INTO t VALUES (?, ?, ?)", lines)
    local = sqlmine.itemsets("t", db=con, basket="basket", item="item", time="sold", min_count=1, **window)
    fetched = mine("t", foreign, time="sold", show_sql="steps.sql", **window)
    assert (counts(fetched), fetched.summary["notes"]) == (counts(local), local.summary["notes"])
    [sent] = [part for part in Path("steps.sql").read_text().split("\n\n") if "In --source-db" in part]
    assert ("'2024-0" in sent) == (foreign.name != "sqlite")  # whose times are text


def test_the_run_may_be_on_a_server(sqlite, postgres):
    sales(sqlite)
    assert counts(mine("sales", sqlite, db=postgres)) == {"a": 2, "b": 1, "a b": 1}


@pytest.mark.parametrize("autocommit", [True, False])
def test_a_callers_adbc_connection_stays_as_it_was(postgresql, autocommit):
    import adbc_driver_postgresql.dbapi

    sales(postgresql)
    with (
        adbc_driver_postgresql.dbapi.connect(postgresql.url, autocommit=autocommit) as adbc,
        adbc.cursor() as cursor,
    ):
        cursor.execute("INSERT INTO sales VALUES (3, 'c')")
        if not autocommit:
            with pytest.raises(InputError, match="has an open transaction"):
                mine("sales", adbc)
            adbc.commit()
        with pytest.raises(InputError, match="nope"):
            mine("sales", adbc, where="nope = 1")
        assert items(mine("sales", adbc)) == ["a", "b", "c"]
        cursor.execute("INSERT INTO sales VALUES (4, 'd')")
        assert postgresql("SELECT count(*) FROM sales") == [(5 if autocommit else 4,)]
        assert cursor.execute("SELECT count(*) FROM sales").fetchall() == [(5,)]


def test_an_adbc_driver_that_sqlmine_does_not_know(con):
    """DuckDB's stands in for Snowflake's and BigQuery's: all that is known of a table is its Arrow schema."""
    import adbc_driver_duckdb.dbapi

    with adbc_driver_duckdb.dbapi.connect() as adbc, adbc.cursor() as cursor:
        cursor.execute("CREATE TABLE t AS SELECT 1.5 AS basket, [3, 20] AS item, DATE '2024-01-01' AS day")
        assert counts(mine("t", adbc, time="day", last="3d")) == {"3": 1, "20": 1, "3 20": 1}


def test_an_engine_in_memory_keeps_its_tables():
    import sqlalchemy

    engine = sqlalchemy.create_engine("sqlite://")
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE t AS SELECT 1 AS basket, 'a' AS item")
    assert counts(mine("t", engine)) == counts(mine("t", engine)) == {"a": 1}


@pytest.mark.parametrize("where", ["1 = 1); DELETE FROM sales; --", "1 = 1) OR (1 = 1", "item = 'a"])
def test_a_where_is_one_condition(sqlite, where):
    sales(sqlite)
    with pytest.raises(InputError, match="--where is not one SQL condition"):
        mine("sales", sqlite, where=where)


def test_a_where_cannot_write(server):
    sales(server)
    server("CREATE SEQUENCE numbers")
    with pytest.raises(sqlmine.SqlmineError, match=r"(?i)read.only"):
        mine(
            "sales", server, where="nextval('numbers') > 0" if server.name != "mysql" else "NEXTVAL(numbers)"
        )


def test_the_table_is_free_while_its_rows_are_mined(foreign, monkeypatch):
    sales(foreign)
    publish = Pipeline.publish

    def after_dropping(*arguments):
        foreign("DROP TABLE sales")
        return publish(*arguments)

    monkeypatch.setattr(Pipeline, "publish", after_dropping)
    assert counts(mine("sales", foreign)) == {"a": 2, "b": 1, "a b": 1}


def test_misspelt_names(foreign):
    sales(foreign)
    with pytest.raises(InputError, match=r"has no table 'sails'.*Did you mean 'sales'"):
        mine("sails", foreign)
    with pytest.raises(InputError, match=r"has no table 'nowhere\.sales'"):
        mine("nowhere.sales", foreign)
    with pytest.raises(InputError, match=r"prize.*Check --where\. Columns: basket, item$"):
        mine("sales", foreign, where="prize > 1")


def failure(cli, url, *words):
    """The one line that a run ends with. It has stored nothing but that, and has shown no password."""
    ran = cli(
        "itemsets", "sales", "--source-db", url, "--db", "out.duckdb", "--show-sql", "steps.sql", *words
    )
    [line] = ran.stderr.splitlines()
    assert ran.exit_code
    assert cli("show", "sales", "--db", "out.duckdb").exit_code == 2
    shown = [line, cli("runs", "--db", "out.duckdb", "--json").stdout]
    shown += [path.read_text() for path in Path().glob("steps.sql")]
    assert [text for text in shown if PASSWORD in text] == []
    return line


def test_an_unreachable_server_and_a_refused_login(server, cli):
    port = server.engine.url.port
    assert "Connection refused" in failure(cli, server.url.replace(str(port), str(servers.free_port())))
    line = failure(cli, server.url.replace(PASSWORD, f"{PASSWORD}%zz"))
    assert line.startswith("Error: cannot connect to ")
    assert "password authentication failed" in line or "Access denied" in line
    assert "write @ as %40" in failure(cli, server.url.replace(PASSWORD, f"x@{PASSWORD}"))


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_connection_lost_in_mid_stream(server, cli):
    series = "seq_1_to_600000" if server.name == "mysql" else "generate_series(1, 600000) AS seq"
    server(f"CREATE VIEW sales AS SELECT seq AS basket, seq % 7 AS item FROM {series}")
    port = server.engine.url.port
    with servers.cutting_proxy(port, 6_000_000) as proxy:
        line = failure(cli, server.url.replace(str(port), str(proxy)))
    assert line.startswith("Error: cannot read from ")
    assert "closed the connection" in line or "Lost connection" in line
    gc.collect()  # a driver's finalizer must not print a traceback


def test_timeout_ends_the_wait(server):
    sales(server)
    sleep = "SLEEP(30) = 0" if server.name == "mysql" else "pg_sleep(30) IS NOT NULL"
    with pytest.raises(TimeLimitError):
        mine("sales", server, where=sleep, timeout=1)
    if server.name != "mysql":
        asleep = "SELECT 1 FROM pg_stat_activity WHERE usename = user AND wait_event = 'PgSleep'"
        wait_until(lambda: not server(asleep))


def test_a_missing_sqlite_file_is_not_created(cli):
    assert failure(cli, "sqlite:///absent.db") == "Error: --source-db: no file absent.db"
    assert not Path("absent.db").exists()


def test_a_sqlite_file_needs_its_url(cli):
    sqlite3.connect("shop.db").execute("CREATE TABLE sales (basket, item)").connection.close()
    assert "write sqlite:///shop.db" in failure(cli, "shop.db")


@pytest.mark.parametrize(
    ("url", "absent", "advice"),
    [
        ("postgresql://h/d", "adbc_driver_postgresql", "pip install '.[postgres]'"),
        ("mysql://h/d", "pymysql", "pip install '.[mysql]'"),
        ("mysql+mysqldb://h/d", "MySQLdb", "needs the Python module MySQLdb"),
        ("snowflake://u@account/d", "adbc_driver_snowflake", "pip install '.[snowflake]'"),
        ("nosuch://h/d", "nosuch", "SQLAlchemy has no dialect 'nosuch'"),
    ],
)
def test_a_missing_driver_says_what_to_install(cli, monkeypatch, url, absent, advice):
    monkeypatch.setitem(sys.modules, absent, None)
    assert advice in failure(cli, url)


def test_secrets_among_the_parameters_stay_out_of_the_history(postgresql, con):
    sales(postgresql)
    url = postgresql.url.replace(f":{PASSWORD}", "") + f"?password={PASSWORD}"
    result = sqlmine.rules("sales", source_db=url, db=con, min_confidence=1, min_count=2)
    assert PASSWORD not in str(query(con, "FROM sqlmine_runs")) + str(result.summary)
    assert "@127.0.0.1" in query(con, "SELECT options FROM sqlmine_runs")[0][0]
