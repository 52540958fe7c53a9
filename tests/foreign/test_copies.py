"""export NAME URL, to PostgreSQL, MariaDB and SQLite."""

import json
from pathlib import Path

import pytest
from support import servers
from support.helpers import AWKWARD_TEXT, notes, query, rows, write
from support.servers import PASSWORD

import sqlmine
from sqlmine import EngineError, InputError

pytestmark = pytest.mark.drivers

BASKETS = [["a", "b", "c"], ["a", "b", "c"], ["a", "b"], ["d"]]


def mined(db, baskets=BASKETS, **options):
    return sqlmine.rules(baskets, db=db, into="shop", **{"min_count": 2} | options)


def as_list(cell):
    return json.loads(cell) if isinstance(cell, str) else cell


def rules_in(foreign, table="shop_rules"):
    found = foreign(f"SELECT antecedent, consequent, count, lift FROM {table}")
    return sorted((as_list(left), as_list(right), *others) for left, right, *others in found)


def rules_of(result):
    return sorted((r["antecedent"], r["consequent"], r["count"], r["lift"]) for r in rows(result))


def test_every_table_is_copied_under_its_own_name(foreign, con):
    result = mined(con, [[*AWKWARD_TEXT[:3], "牛乳 🥛"], AWKWARD_TEXT[3:], ['"', "%s", "NULL"]], min_count=1)
    answer = sqlmine.export(result, foreign.url)
    assert foreign.tables() == set(result.tables.values()) == set(answer.summary["tables"])
    assert rules_in(foreign) == rules_of(result)
    assert answer.summary["tables"]["shop_rules"] == result.summary["rules"]
    assert PASSWORD not in f"{answer} {answer.summary}"
    [(cell,)] = foreign("SELECT antecedent FROM shop_rules LIMIT 1")
    assert isinstance(cell, list if foreign.name == "postgresql" else str)
    assert query(con, "SELECT view_name FROM duckdb_views() WHERE temporary AND NOT internal") == []


def test_a_rerun_replaces_the_copy_and_keeps_what_hangs_on_it(foreign, con):
    sqlmine.export(mined(con), foreign.url)
    foreign("CREATE VIEW mine AS SELECT antecedent, consequent, count, lift FROM shop_rules")
    foreign("CREATE INDEX by_lift ON shop_rules (lift)")
    frame = con.sql(
        "SELECT unnest([1, 1, 2, 2]) AS basket, unnest(['x', 'y', 'x', 'y']) AS item, 'n' AS town"
    ).df()
    for again in (
        lambda: mined(con, [["x", "y"], ["x", "y"]]),
        lambda: mined(con, frame, basket="basket", item="item", segment="town", min_segment_baskets=1),
        lambda: mined(con),
    ):
        result = again()
        sqlmine.export(result, foreign.url)
        assert rules_in(foreign, "mine") == rules_of(result)
        has_triples = "shop_l3" in foreign.tables() and bool(foreign("SELECT * FROM shop_l3"))
        assert has_triples == ("l3" in result.tables)
    foreign("DROP INDEX by_lift" + " ON shop_rules" * (foreign.name == "mysql"))


def test_grants_stay(postgresql, other_role, con):
    sqlmine.export(mined(con), postgresql.url)
    analyst = other_role()
    postgresql(f"GRANT SELECT ON shop_rules TO {analyst.info.user}")
    result = mined(con, [["x", "y"], ["x", "y"]])
    sqlmine.export(result, postgresql.url)
    assert query(analyst, "SELECT count(*) FROM shop_rules") == [(2,)]


@pytest.mark.parametrize("kind", ["TABLE", "VIEW"])
def test_it_never_replaces_what_it_did_not_make(foreign, con, kind):
    result = mined(con)
    sqlmine.export(result, foreign.url)
    foreign("DROP TABLE shop_l1", f"CREATE {kind} shop_l1 AS SELECT 7 AS precious")
    with pytest.raises(InputError, match="shop_l1 exists there, and no export of this result made it"):
        sqlmine.export(result, foreign.url)
    assert foreign("SELECT * FROM shop_l1") == [(7,)]
    assert rules_in(foreign) == rules_of(result)


def test_it_leaves_alone_a_result_that_was_mined_there(postgresql, postgres, con):
    native = mined(postgres, [["x", "y"], ["x", "y"]])
    with pytest.raises(InputError, match="no export of this result made it"):
        sqlmine.export(mined(con), postgresql.url)
    assert rules_in(postgresql) == rules_of(native)


def test_part_and_filters_copy_one_table(foreign, con):
    result = mined(con)
    sqlmine.export(result, foreign.url, part="itemsets")
    assert foreign.tables() == {"shop_itemsets"}
    sqlmine.export(result, foreign.url, consequent="c", sort="lift", limit=1)
    assert [rule[1] for rule in rules_in(foreign)] == [["c"]]
    assert len(foreign("SELECT * FROM shop_itemsets")) == result.summary["itemsets"]
    sqlmine.export(result, foreign.url, min_lift=99)
    assert rules_in(foreign) == []


def test_schema(server, con):
    url = server.url.rpartition("/")[0] if server.name == "mysql" else server.url
    schema = server.engine.url.database if server.name == "mysql" else server.engine.url.username
    result = mined(con)
    with pytest.raises(InputError, match="no schema 'nowhere'"):
        sqlmine.export(result, url, schema="nowhere")
    for _ in range(2):
        sqlmine.export(result, url, schema=schema)
    assert rules_in(server) == rules_of(result)


def test_a_failure_leaves_the_earlier_copy_whole(foreign, con):
    first = mined(con, [["x", "y"], ["x", "y"]])
    sqlmine.export(first, foreign.url)
    before, tables = rules_of(first), foreign.tables()
    foreign("CREATE UNIQUE INDEX few ON shop_l2 (count)")
    with pytest.raises(sqlmine.SqlmineError, match=r"(?i)unique|duplicate"):
        sqlmine.export(mined(con), foreign.url)
    assert (rules_in(foreign), foreign.tables()) == (before, tables)


def test_a_connection_lost_in_mid_copy(server, con):
    first = mined(con)
    sqlmine.export(first, server.url)
    before, port = rules_of(first), server.engine.url.port
    large = mined(con, [[f"item {n}" for n in range(8)]] * 2)
    with (
        servers.cutting_proxy(port, 300_000, of_requests=True) as proxy,
        pytest.raises(EngineError) as raised,
    ):
        sqlmine.export(large, server.url.replace(str(port), str(proxy)))
    assert "\n" not in str(raised.value)
    assert rules_in(server) == before


def test_a_refused_login(server, cli):
    mined("shop.duckdb")
    ran = cli("export", "shop", server.url.replace(PASSWORD, f"{PASSWORD}x"), "--db", "shop.duckdb")
    [line] = ran.stderr.splitlines()
    assert line.startswith("Error: cannot connect to ")
    assert PASSWORD not in line


def test_infinity_and_times_where_the_database_lacks_them(mariadb, con):
    answer = sqlmine.export(mined(con, metrics=True), mariadb.url, part="rule_metrics")
    assert "an infinite conviction" in notes(answer)
    assert mariadb("SELECT DISTINCT conviction FROM shop_rule_metrics WHERE confidence = 1") == [(None,)]
    con.execute("CREATE TABLE t AS SELECT 'a' AS x, 'y' AS y, TIMESTAMPTZ '2024-01-01 02:00:00.5+02' AS seen")
    sqlmine.tree("t", db=con, target="y")
    sqlmine.export(sqlmine.predict("t", db=con, model="t"), mariadb.url)
    assert str(mariadb("SELECT seen FROM t_predictions")[0][0]) == "2024-01-01 00:00:00.500000"


def test_a_column_of_another_type_is_refused(sqlite, con):
    sqlmine.export(mined(con, [[1, 2], [1, 2]]), sqlite.url)
    with pytest.raises(InputError, match="item_1 of shop_l1 has another type"):
        sqlmine.export(mined(con), sqlite.url)
    assert [rule[0] for rule in rules_in(sqlite)] == [[1], [2]]


def test_a_tree_from_a_server(postgres, sqlite, fixtures):
    tree = sqlmine.tree(fixtures / "lecture_equal.csv", target="class", db=postgres, into="t")
    sqlmine.export(tree, sqlite.url)
    assert sqlite.tables() == set(tree.tables.values())
    assert sqlite("SELECT count(*) FROM t_tree") == query(postgres, "SELECT count(*) FROM t_tree")


def test_a_job_file_mines_and_then_exports(foreign, monkeypatch):
    foreign("CREATE TABLE sales (basket INTEGER, item TEXT)")
    foreign.fill("sales", [(n, item) for n, basket in enumerate(BASKETS) for item in basket])
    monkeypatch.setenv("WAREHOUSE", foreign.url)
    jobs = (
        '[jobs.shop]\ncommand = "rules"\nsource = "sales"\nsource-db = "${WAREHOUSE}"\nmin-count = 2\n'
        '[jobs.copy]\ncommand = "export"\nname = "shop"\nfile = "${WAREHOUSE}"\n'
    )
    answer = sqlmine.run(write("jobs.toml", jobs))
    assert rules_in(foreign) == rules_of(sqlmine.show("shop", db="sqlmine.duckdb"))
    assert PASSWORD not in str(answer.summary)
    assert PASSWORD.encode() not in Path("sqlmine.duckdb").read_bytes()
