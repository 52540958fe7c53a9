import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.helpers import counts, object_names, query, write
from support.processes import ended, started, wait_until
from support.servers import PASSWORD

import sqlmine
from sqlmine import EngineError, InputError
from sqlmine.association import scan

DEEP, SHALLOW = [list("abc")] * 2, [list("xy")] * 2
BUSY = "SELECT pid FROM pg_stat_activity WHERE usename = current_user AND pid <> pg_backend_pid()"
HUGE = "SELECT n / 2000 AS basket, abs(hashint4(n)) % 3000 AS item FROM generate_series(1, 600000) AS n"
ENDLESS = ["--min-count", 120, "--algorithm", "fpgrowth"]


def outcomes(db):
    return [run["outcome"] for run in reversed(sqlmine.runs(db=db).summary["runs"])]


def test_no_password_is_shown_or_stored(cli, postgres, postgres_address):
    write("s.csv", "id,item\n1,a\n1,b\n2,c\n,d\n")
    checked = cli("check", "s.csv", "a => b", "--basket", "id", "--db", postgres_address)
    assert "--fill-down id" in checked.stdout
    run = cli("rules", "s.csv", "--db", postgres_address, "--show-sql", "steps.sql")
    assert "Try: sqlmine rules s.csv --db postgresql://role_" in run.stdout
    shown = sqlmine.show("s", db=postgres_address)
    everything = [
        checked.output,
        run.output,
        Path("steps.sql").read_text(),
        query(postgres, "TABLE sqlmine_runs"),
        vars(shown),
    ]
    assert PASSWORD not in str(everything)


def test_a_refused_login_gets_one_line(cli, postgres_address):
    run = cli("show", "x", "--db", postgres_address.replace(PASSWORD, "wrong-pw"))
    assert (run.exit_code, len(run.stderr.splitlines())) == (1, 1)
    assert "password authentication failed" in run.stderr
    assert "wrong-pw" not in run.stderr


def test_a_role_needs_only_to_read_the_source(postgres, postgres_admin):
    role = postgres.info.user
    postgres_admin.execute(f"CREATE TABLE public.{role}_t AS SELECT 1 AS basket, 'a' AS item")
    with pytest.raises(EngineError, match=f"permission denied for table {role}_t"):
        sqlmine.itemsets(f"{role}_t", db=postgres)
    postgres_admin.execute(f"GRANT SELECT ON public.{role}_t TO {role}")
    with pytest.raises(InputError, match="may not create tables in the schema 'public'"):
        sqlmine.itemsets(f"{role}_t", db=postgres, into="public.x")
    assert counts(sqlmine.itemsets(f"public.{role}_t", db=postgres, min_count=1)) == {"a": 1}


def test_views_and_grants_survive_reruns(postgres):
    sqlmine.rules(DEEP, db=postgres, into="x")
    postgres.execute(
        "CREATE VIEW mine AS SELECT (SELECT count(*) FROM x_rules) AS rules, "
        "(SELECT count(*) FROM x_l3) AS triples, "
        "(SELECT min(items::text) FROM x_itemsets) AS first; GRANT SELECT ON x_rules, x_l1 TO PUBLIC"
    )
    sqlmine.rules(SHALLOW, db=postgres, into="x")
    assert query(postgres, "TABLE mine") == [(2, 0, "{x,y}")]
    sqlmine.itemsets(DEEP, db=postgres, into="x")
    assert query(postgres, "TABLE mine") == [(0, 1, "{a,b,c}")]
    with pytest.raises(InputError, match=r"change in this run, and the view \w+.mine reads it"):
        sqlmine.rules([[1, 2]] * 2, db=postgres, into="x")
    assert query(postgres, "TABLE mine") == [(0, 1, "{a,b,c}")]
    postgres.execute("DROP VIEW mine")
    sqlmine.rules([[1, 2]] * 2, db=postgres, into="x")
    granted = "SELECT has_table_privilege('public', name, 'SELECT') "
    granted += "FROM unnest('{x_rules,x_l1,x_l2}'::text[]) AS name"
    assert query(postgres, granted) == [(True,), (True,), (False,)]
    assert query(postgres, "SELECT col_description('x_rules'::regclass, 3)") == [
        ("How many baskets hold both sides.",)
    ]


def test_the_source_is_read_from_one_snapshot(postgres, postgres_address, monkeypatch):
    postgres.execute("CREATE TABLE t AS SELECT generate_series(1, 2) AS basket, 'a' AS item")
    count_baskets = scan.count_baskets

    def then_write(*arguments):
        baskets = count_baskets(*arguments)
        postgres.execute("INSERT INTO t VALUES (3, 'a')")
        return baskets

    monkeypatch.setattr(scan, "count_baskets", then_write)
    assert sqlmine.itemsets("t", db=postgres_address).top() == [
        {"items": ["a"], "size": 1, "count": 2, "support": 1}
    ]


def test_runs_into_one_name_never_mix(postgres, postgres_address):
    def run(size):
        sqlmine.rules([[f"{size}-{n}" for n in range(size)]] * 2, db=postgres_address, into="x")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, [2, 3, 4, 5] * 3))
    last = sqlmine.show("x", db=postgres)
    size = len(last.summary["levels"])
    sizes = "SELECT " + ", ".join(
        f"(SELECT count(*) FROM {t})" for t in ("x_itemsets", "x_rules", "sqlmine_runs")
    )
    assert query(postgres, sizes) == [(2**size - 1, 3**size - 2 ** (size + 1) + 1, 12)]
    assert object_names(postgres) == {
        *last.tables.values(),
        "x_rules_before",
        "x_itemsets_before",
        "sqlmine_runs",
    }


@pytest.mark.parametrize(
    ("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9), (None, 1)]
)
def test_a_stopped_run_leaves_no_query_and_the_next_clears_its_tables(
    postgres, postgres_address, sent, status
):
    postgres.execute(f"CREATE TABLE t AS {HUGE}")
    with started("rules", "t", "--db", postgres_address, *ENDLESS, *["--timeout", 4] * (not sent)) as process:
        if sent:
            wait_until(lambda: query(postgres, f"{BUSY} AND query LIKE '%frequent pairs of siblings%'"))
            process.send_signal(sent)
        assert ended(process)[0] == status
    wait_until(lambda: not query(postgres, BUSY))
    assert outcomes(postgres) == {130: ["interrupted"], 1: ["failed"], -9: []}[status]
    assert bool(object_names(postgres) - {"t", "sqlmine_runs"}) == (sent == signal.SIGKILL)
    result = sqlmine.itemsets(SHALLOW, db=postgres)
    assert object_names(postgres) == {*result.tables.values(), "t", "sqlmine_runs"}


@pytest.mark.parametrize("fate", ["lost", "killed", "late"])
def test_a_run_that_ends_halfway_through_publishing(postgres, postgres_address, fate):
    import psycopg

    old = sqlmine.rules(SHALLOW, db=postgres, into="x")
    write("deep.csv", "a,b,c\n" * 2)
    words = ["rules", "deep.csv", "--shape", "baskets", "--into", "x", "--db", postgres_address]
    with psycopg.connect(postgres_address) as blocker:
        blocker.execute(
            "LOCK TABLE sqlmine_runs IN SHARE MODE"
        )  # its row there is the last that a run writes
        with started(*words, *["--timeout", 5] * (fate == "late")) as process:
            blocked = f"{BUSY} AND wait_event_type = 'Lock'"
            wait_until(lambda: query(postgres, blocked))
            assert counts(old) == {"x": 2, "y": 2, "x y": 2}
            [(backend,)] = query(postgres, blocked)
            if fate == "lost":
                postgres.execute(f"SELECT pg_terminate_backend({backend})")
            elif fate == "killed":
                process.kill()
            wait_until(lambda: (backend,) not in query(postgres, BUSY))
            blocker.rollback()
            status, message = ended(process)
    assert status == (-9 if fate == "killed" else 1)
    assert {"lost": "terminating connection", "killed": "", "late": "--timeout"}[fate] in message
    assert (counts(old), query(postgres, "SELECT count(*) FROM x_rules")) == (
        {"x": 2, "y": 2, "x y": 2},
        [(2,)],
    )
    assert outcomes(postgres) == ["done", "failed"][: 1 if fate == "killed" else 2]
    with started(*words) as process:
        assert ended(process)[0] == 0
    new = sqlmine.show("x", db=postgres)
    assert new.summary["rules"] == 12
    assert object_names(postgres) == {
        *new.tables.values(),
        "x_rules_before",
        "x_itemsets_before",
        "sqlmine_runs",
    }


def test_drop_refuses_to_take_an_analysts_view_with_it(postgres):
    result = sqlmine.rules(DEEP, db=postgres, into="x")
    postgres.execute("CREATE VIEW mine AS TABLE x_l2")
    with pytest.raises(InputError, match=r"the view \w+.mine reads x_l2"):
        sqlmine.drop("x", db=postgres)
    assert object_names(postgres) == {*result.tables.values(), "mine", "sqlmine_runs"}
    postgres.execute("DROP VIEW mine; CREATE TABLE mine AS SELECT x_rules AS rule FROM x_rules")
    with pytest.raises(EngineError, match="other objects depend on it"):
        sqlmine.drop("x", db=postgres)
    assert object_names(postgres) == {*result.tables.values(), "mine", "sqlmine_runs"}


def test_a_password_from_a_variable(cli, postgres, postgres_address, monkeypatch):
    monkeypatch.setenv("PASSWORD", PASSWORD)
    write("s.csv", "id,item\n1,a\n")
    address = postgres_address.replace(PASSWORD, "${PASSWORD}")
    jobs = f'[jobs.a]\n[jobs.b]\nsource = "no.csv"\n[jobs.c]\ndb = "{address}x"'
    write("jobs.toml", f'[defaults]\ncommand = "rules"\nsource = "s.csv"\ndb = "{address}"\n{jobs}')
    run = cli("run", "jobs.toml", "--json")
    assert (outcomes(postgres), "2 of 3 jobs failed" in run.stderr) == (["done", "failed"], True)
    assert PASSWORD not in str([run.output, query(postgres, "TABLE sqlmine_runs")])


def test_a_file_is_read_within_the_runs_threads_and_memory(postgres, monkeypatch):
    from sqlmine.engines.postgres.engine import Postgres

    upload, seen = Postgres.upload, []

    def watched(engine, local, *tables):
        seen.extend(local.execute("SELECT current_setting('threads'), current_setting('memory_limit')"))
        return upload(engine, local, *tables)

    monkeypatch.setattr(Postgres, "upload", watched)
    sqlmine.itemsets(DEEP, db=postgres, threads=3, memory_limit="1GB")
    assert seen == [(3, "953.6 MiB")]


def test_100_reruns_do_not_grow_the_schema(postgres):
    """With some slack: space is reused only once every older transaction of the server has ended."""
    size = "SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind = 'r' "
    size += "AND relnamespace = current_schema()::regnamespace AND relname <> 'sqlmine_runs'"
    sizes = []
    for _ in range(100):
        sqlmine.rules([list(range(30))] * 2, db=postgres, max_size=2)
        sizes += query(postgres, size)[0]
    print(sizes[9], sizes[-1], max(sizes))
    assert min(sizes[50:]) <= 3 * max(sizes[:10])


def test_a_connection_is_left_as_it_was(postgres):
    postgres.execute("SET work_mem = '9MB'; CREATE TEMPORARY TABLE t AS SELECT 1 AS basket, 'a' AS item")
    before = query(postgres, "SHOW ALL")
    postgres.autocommit = False
    for _ in range(2):
        assert counts(sqlmine.itemsets("t", db=postgres, min_count=1, threads=2, memory_limit="1GB")) == {
            "a": 1
        }
    assert (postgres.autocommit, query(postgres, "SHOW ALL")) == (False, before)
    with pytest.raises(InputError, match="open transaction"):
        sqlmine.itemsets("t", db=postgres)


def test_a_role_that_may_not_make_temporary_objects(postgres, postgres_admin):
    postgres_admin.execute("REVOKE TEMP ON DATABASE postgres FROM PUBLIC")
    try:
        assert [sqlmine.rules(DEEP, db=postgres).summary["rules"] for _ in range(2)] == [12, 12]
    finally:
        postgres_admin.execute("GRANT TEMP ON DATABASE postgres TO PUBLIC")


def test_a_name_is_never_cut_short(postgres):
    with pytest.raises(InputError, match="limit of 63 bytes"):
        sqlmine.rules(DEEP, db=postgres, into="x" * 50)


@pytest.mark.parametrize(
    ("kind", "items"), [("TYPE kind AS ENUM ('1', '2')", ["1", "2"]), ("DOMAIN kind AS INTEGER", [1, 2])]
)
def test_lists_of_a_users_own_type_come_back_as_lists(postgres, kind, items):
    postgres.execute(f"CREATE {kind}")
    postgres.execute(
        "CREATE TABLE t AS SELECT n / 2 AS b, (n % 2 + 1)::TEXT::kind AS i FROM generate_series(0, 5) n"
    )
    result = sqlmine.itemsets("t", db=postgres)
    assert result.top(3)[2]["items"] == result.to_arrow()["items"].to_pylist()[2] == items
