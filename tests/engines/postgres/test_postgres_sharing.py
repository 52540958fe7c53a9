"""On a shared server, nobody gains access, loses rows or is held up because sqlmine ran."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import servers
from support.helpers import counts, object_names, query
from support.paths import ROOT
from support.processes import wait_until

import sqlmine
from sqlmine import EngineError, InputError
from sqlmine.association import search

DEEP, SHALLOW = [list("abc")] * 2, [list("xy")] * 2
SALES = (
    "CREATE TABLE t AS SELECT basket, item, upper(item) AS name, 'north' AS shop "
    "FROM generate_series(1, 2) AS basket, unnest('{a,b,c}'::text[]) AS item"
)


def mine(db, **options):
    return sqlmine.rules("t", db=db, basket="basket", item="item", into="x", **options)


@pytest.fixture(autouse=True)
def sales(postgres):
    postgres.execute(SALES)


@pytest.fixture
def while_mining(monkeypatch):
    """Calls a function when a run has read its source and holds scratch tables."""

    def arrange(function):
        real = search.frequent_levels

        def levels(*arguments):
            monkeypatch.setattr(search, "frequent_levels", real)
            function()
            return real(*arguments)

        monkeypatch.setattr(search, "frequent_levels", levels)

    return arrange


@pytest.fixture
def refused_early(while_mining):
    def check(db, message):
        while_mining(lambda: pytest.fail("it began to mine"))
        with pytest.raises(InputError, match=message):
            mine(db)

    return check


@pytest.fixture
def analyst(postgres, other_role):
    """A role that default privileges give every new table, and that may not read the source."""
    connection = other_role()
    postgres.execute(f"ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO {connection.info.user}")
    return connection


def readable(db):
    listing = "SELECT relname FROM pg_class WHERE relnamespace = current_schema()::regnamespace "
    listing += "AND relkind IN ('r', 'v') AND has_any_column_privilege(oid, 'SELECT')"
    return {name for (name,) in query(db, listing)} - {"sqlmine_runs", "sqlmine_shared_runs"}


def columns(db, table):
    return [column.name for column in db.execute(f"TABLE {table}").description]


def test_policies_column_grants_indexes_and_triggers_survive_new_columns(postgres, other_role):
    mine(postgres)
    reader = other_role()
    postgres.execute(
        f"GRANT SELECT ON x_rules TO {reader.info.user}; "
        f"GRANT SELECT (size) ON x_itemsets TO {reader.info.user}; "
        "ALTER TABLE x_rules ENABLE ROW LEVEL SECURITY; "
        "CREATE POLICY few ON x_rules USING (antecedent = '{a}');"
        "CREATE INDEX by_lift ON x_rules (lift); CREATE TABLE log (entry text);"
        "CREATE FUNCTION noted() RETURNS trigger LANGUAGE plpgsql "
        "AS 'BEGIN INSERT INTO log VALUES (TG_OP); RETURN NULL; END';"
        "CREATE TRIGGER noting AFTER INSERT ON x_rules EXECUTE FUNCTION noted()"
    )
    for runs, label in enumerate(["name", "name", None], 1):
        result = mine(postgres, label=label)
        assert ("antecedent_labels" in columns(postgres, "x_rules")) == bool(label)
        assert result.top(1)[0].get("antecedent_labels") == (["A"] if label else None)
        assert query(reader, "SELECT count(*) FROM x_rules") == [(3,)]
        assert query(
            reader, "SELECT max(size), has_table_privilege('x_itemsets', 'SELECT') FROM x_itemsets"
        ) == [(3, False)]
        assert query(postgres, "SELECT to_regclass('by_lift')::text, count(*) FROM log") == [
            ("by_lift", runs)
        ]


def test_a_column_that_a_policy_needs_is_not_dropped(postgres):
    old = mine(postgres, label="name")
    postgres.execute("CREATE POLICY few ON x_rules USING (antecedent_labels = '{A}')")
    with pytest.raises(InputError, match=r"policy few on table \S+ needs antecedent_labels"):
        mine(postgres)
    assert old.top(1)[0]["antecedent_labels"] == ["A"]


def test_a_policy_that_would_leave_old_rows_is_refused(postgres, refused_early):
    mine(postgres)
    postgres.execute("ALTER TABLE x_rules ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
    refused_early(postgres, "NO FORCE ROW LEVEL SECURITY")


def test_default_privileges_give_the_results_but_no_scratch_table(postgres, analyst, while_mining):
    seen = []
    for source, options in [("t", {"where": "true", "basket": "basket", "item": "item"}), (DEEP, {})]:
        while_mining(lambda: seen.append((object_names(postgres), readable(analyst))))
        result = sqlmine.rules(source, db=postgres, into="x", **options)
    for existing, open_to_analyst in seen:
        assert any("scratch" in name for name in existing)
        assert not any("scratch" in name for name in open_to_analyst)
    assert readable(analyst) == {*result.tables.values(), "x_rules_before", "x_itemsets_before"}
    assert query(analyst, "SELECT count(*) FROM x_l2") == [(3,)]


def test_revoked_rows_do_not_come_back_in_copies_views_or_new_tables(postgres, analyst):
    mine(postgres)
    postgres.execute(f"REVOKE ALL ON x_rules, x_itemsets, x_itemset_metrics FROM {analyst.info.user}")
    with pytest.raises(Exception, match="permission denied for table x_itemsets"):
        query(analyst, "TABLE x_l2")
    assert "rule_metrics" in mine(postgres, label="name", metrics=True).tables
    assert readable(analyst) == set()


def test_rows_that_a_policy_hides_are_not_in_copies_or_views(postgres, analyst):
    mine(postgres)
    mine(postgres)
    postgres.execute(
        "ALTER TABLE x_itemsets ENABLE ROW LEVEL SECURITY; "
        "CREATE POLICY few ON x_itemsets USING (items = '{a}')"
    )
    assert query(analyst, "SELECT item_1 FROM x_l1") == [("a",)]
    mine(postgres, label="name")
    assert query(analyst, "SELECT item_1 FROM x_l1") == [("a",)]
    assert {"x_itemsets_before", "x_rules_before"} & readable(analyst) == {"x_rules_before"}


@pytest.mark.parametrize(
    "definition",
    [
        "(id int REFERENCES x_rules (count) ON DELETE CASCADE)",
        "(id int REFERENCES x_rules (count) ON DELETE SET NULL)",
        "(id int) INHERITS (x_rules)",
    ],
)
def test_a_table_that_a_rerun_would_harm_is_refused(postgres, refused_early, definition):
    mine(postgres, top=1)
    postgres.execute(f"ALTER TABLE x_rules ADD UNIQUE (count); CREATE TABLE notes {definition}")
    postgres.execute("INSERT INTO notes (id) VALUES (2)")
    refused_early(postgres, r"would harm \w+.notes")
    assert query(postgres, "SELECT id FROM notes") == [(2,)]


def test_a_foreign_key_to_predictions_is_refused(postgres):
    sqlmine.tree("t", db=postgres, target="item", attributes="name", into="model")
    sqlmine.predict("t", db=postgres, model="model", into="p")
    postgres.execute(
        "ALTER TABLE p ADD PRIMARY KEY (basket, item); CREATE TABLE notes AS SELECT basket, item FROM p;"
        "ALTER TABLE notes ADD FOREIGN KEY (basket, item) REFERENCES p ON DELETE CASCADE"
    )
    with pytest.raises(InputError, match="foreign key notes_basket_item_fkey"):
        sqlmine.predict("t", db=postgres, model="model", into="p")
    assert query(postgres, "SELECT count(*) FROM notes") == [(6,)]


def test_reruns_under_a_publication_of_all_tables(postgres, postgres_admin):
    mine(postgres)
    for table in ("x_rules", "sqlmine_runs"):  # as version 0.1 made them
        postgres.execute(f"ALTER TABLE {table} REPLICA IDENTITY DEFAULT")
    postgres_admin.execute("CREATE PUBLICATION everything FOR ALL TABLES")
    try:
        assert [mine(postgres, label=label).summary["rules"] for label in (None, "name", "name")] == [12] * 3
        assert postgres.execute("DELETE FROM sqlmine_runs").rowcount == 4
    finally:
        postgres_admin.execute("DROP PUBLICATION everything")


def test_the_documented_backup_leaves_scratch_tables_out(postgres, postgres_address, while_mining):
    [pattern] = re.findall(r"pg_dump --exclude-table='(.+?)'", (ROOT / "docs/postgres.md").read_text())
    command = [
        shutil.which("pg_dump") or servers.postgres_programs() / "pg_dump",
        "-n",
        postgres.info.user,
        postgres_address,
    ]
    dumps = []
    mine(postgres)
    while_mining(
        lambda: dumps.extend(
            subprocess.check_output([*command, *more], text=True)
            for more in ([], ["--exclude-table", pattern])
        )
    )
    mine(postgres)
    assert ["scratch" in dump for dump in dumps] == [True, False]
    assert all(f"COPY {postgres.info.user}.{t} " in dumps[1] for t in ("t", "x_rules", "sqlmine_runs"))


def test_a_run_does_not_wait_for_a_backup_that_holds_its_scratch_tables(
    postgres, postgres_address, connect, while_mining
):
    backup = connect(postgres_address, autocommit=False)
    while_mining(lambda: backup.execute(f"LOCK {', '.join(object_names(postgres))} IN ACCESS SHARE MODE"))
    assert mine(postgres_address, timeout=100).summary["rules"] == 12
    backup.rollback()
    mine(postgres)
    assert [name for name in object_names(postgres) if "scratch" in name] == []


def test_a_result_named_like_a_scratch_table_is_not_cleared(postgres):
    result = sqlmine.itemsets(SHALLOW, db=postgres, into="sqlmine_20270102_1")
    mine(postgres)
    assert set(result.tables.values()) <= object_names(postgres)


@pytest.fixture
def pooled(postgres, connect):
    """The address of a pooler, and a function that describes each of its two sessions."""
    with servers.pgbouncer(postgres.info.port, postgres.info.user) as address:

        def sessions():
            state = (
                "SELECT pg_backend_pid(), ARRAY(SELECT name || setting FROM pg_settings ORDER BY name), "
                "ARRAY(SELECT name FROM pg_cursors), ARRAY(SELECT name FROM pg_prepared_statements), "
                "pg_my_temp_schema(), "
                "(SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid())"
            )
            clients = [connect(address, autocommit=False) for _ in range(2)]
            found = sorted(query(client, state) for client in clients)
            for client in clients:
                client.rollback()
            return found

        yield address, sessions


def test_pgbouncer_in_transaction_mode(postgres, pooled, while_mining):
    address, sessions = pooled
    before = sessions()
    # The second run must not take the first one's scratch tables for a killed run's.
    while_mining(lambda: sqlmine.itemsets(SHALLOW, db=address))
    assert mine(address, where="basket > 0", threads=2).summary["rules"] == 12
    result = mine(address, label="name")
    assert len(sqlmine.export(result, "out.csv", where="lift > 0").read_text().splitlines()) == 13
    assert sqlmine.check("t", "a => b", db=address, basket="basket", item="item").summary["count"] == 2
    with pytest.raises(InputError, match="--where"):
        mine(address, where="nothing > 1")
    assert sessions() == before
    assert [name for name in object_names(postgres) if "scratch" in name] == []


def test_behind_a_pooler_a_killed_runs_tables_go_when_their_lease_ends(postgres, pooled, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(sqlmine.steps.Run, "release_all", lambda _: None)
        mine(pooled[0])
    left = {name for name in object_names(postgres) if "scratch" in name}
    mine(postgres)
    assert left
    assert left <= object_names(postgres)
    expiring = (
        "SELECT format('COMMENT ON %s %I IS %L', "
        "CASE relkind WHEN 'v' THEN 'VIEW' ELSE 'TABLE' END, relname, "
        r"regexp_replace(obj_description(oid), '\d{4}', '1999')) FROM pg_class "
        "WHERE relnamespace = current_schema()::regnamespace AND relname ~ 'scratch'"
    )
    for (statement,) in query(postgres, expiring):
        postgres.execute(statement)
    mine(postgres)
    assert not left & object_names(postgres)


def test_a_rerun_that_loses_a_level_does_not_wait_for_a_reader(postgres, postgres_address, connect):
    mine(postgres)
    reader = connect(postgres_address, autocommit=False)
    assert len(query(reader, "TABLE x_l3")) == 1
    mine(postgres, max_size=2, timeout=100)
    assert query(reader, "TABLE x_l3") == []
    reader.rollback()
    mine(postgres, max_size=2)
    assert "x_l3" not in object_names(postgres)


def test_readers_get_past_a_rerun_that_waits_to_add_a_column(postgres, postgres_address, connect):
    mine(postgres)
    reader = connect(postgres_address, autocommit=False)
    query(reader, "TABLE x_rules")
    with pytest.raises(EngineError, match=r"open transaction holds .*x_rules.*--wait 0 s"):
        mine(postgres, label="name", wait=0)
    waiting = "SELECT FROM pg_locks WHERE relation = 'x_rules'::regclass AND NOT granted"
    postgres.execute("SET lock_timeout = '30s'")  # or a fault would hang the test
    with ThreadPoolExecutor(1) as pool:
        rerun = pool.submit(mine, postgres_address, label="name")
        try:
            wait_until(lambda: postgres.execute(waiting).rowcount, every=0.01)
            assert query(postgres, "SELECT count(*) FROM x_rules, x_l3") == [(12,)]
        finally:
            reader.rollback()
        assert rerun.result().top(1)[0]["antecedent_labels"] == ["A"]


def test_a_second_role_in_the_schema(postgres, postgres_admin, other_role, refused_early):
    mine(postgres)
    second = other_role()
    postgres_admin.execute(f"GRANT CREATE ON SCHEMA {postgres.info.user} TO {second.info.user}")
    postgres.execute(f"GRANT SELECT ON t TO {second.info.user}")
    for _ in range(2):
        assert counts(sqlmine.rules(SHALLOW, db=second, into="y")) == {"x": 2, "y": 2, "x y": 2}
    sqlmine.diff("y", db=second)
    sqlmine.drop("y", db=second)
    assert {run["name"] for run in sqlmine.runs(db=second).summary["runs"]} == {"y"}
    assert {run["name"] for run in sqlmine.runs(db=postgres).summary["runs"]} == {"x", "y"}
    refused_early(second, f"belongs to the role {postgres.info.user}")


def test_a_rerun_by_an_administrator_leaves_the_result_to_its_owner(postgres, postgres_admin):
    mine(postgres, max_size=2)
    sqlmine.rules([[1, 2, 3]] * 2, db=postgres_admin, into=f"{postgres.info.user}.x")
    assert mine(postgres).summary["rules"] == 12


def test_a_role_that_may_read_a_result_can_show_it_and_learns_of_no_other(postgres, other_role):
    result = mine(postgres)
    sqlmine.rules(SHALLOW, db=postgres, into="secret")
    reader = other_role()
    postgres.execute(f"GRANT SELECT ON x_rules TO {reader.info.user}")
    assert sqlmine.show("x", db=reader).top() == result.top()
    assert len(sqlmine.export("x", "out.csv", db=reader).read_text().splitlines()) == 13
    reader.execute("INSERT INTO sqlmine_shared_runs TABLE sqlmine_shared_runs")
    assert query(reader, "SELECT name FROM sqlmine_shared_runs") == [("x",)]


def test_a_history_without_its_view_gets_it_at_the_next_run(postgres, other_role):
    mine(postgres)
    reader = other_role()
    postgres.execute(f"DROP VIEW sqlmine_shared_runs; GRANT SELECT ON x_rules TO {reader.info.user}")
    with pytest.raises(InputError, match="its owner must run sqlmine"):
        sqlmine.show("x", db=reader)
    mine(postgres)
    assert sqlmine.show("x", db=reader).summary["rules"] == 12


@pytest.mark.parametrize("search_path", ["public", "''"])
@pytest.mark.parametrize("may_use_temporary", [True, False])
def test_check_outside_the_default_schema(postgres, postgres_admin, search_path, may_use_temporary):
    postgres.execute(f"SET search_path = {search_path}")
    if not may_use_temporary:
        postgres_admin.execute("REVOKE TEMP ON DATABASE postgres FROM PUBLIC")
    try:
        answer = sqlmine.check(f"{postgres.info.user}.t", "a => b", db=postgres, basket="basket", item="item")
    finally:
        postgres_admin.execute("GRANT TEMP ON DATABASE postgres TO PUBLIC")
    assert answer.summary["count"] == 2


def test_an_old_server_is_refused(postgres, refused_early, monkeypatch):
    monkeypatch.setattr(type(postgres.info), "server_version", 130_016)
    refused_early(postgres, "PostgreSQL 13, and sqlmine needs 15")


def test_the_shared_view_follows_a_new_column_of_the_history(postgres):
    mine(postgres)
    postgres.execute("ALTER TABLE sqlmine_runs ADD COLUMN remark text")
    mine(postgres)
    assert columns(postgres, "sqlmine_shared_runs") == columns(postgres, "sqlmine_runs")
