import json
import re
import signal
from pathlib import Path

import duckdb
import pytest
from helpers import object_names, query, write
from processes import ended, started, wait_for_statement

SHOP = ["--basket", "receipt", "--item", "product", "--min-support", "5%"]


def test_progress_then_a_summary_whose_sql_runs(cli, fixtures):
    run = cli("rules", fixtures / "corner_shop.csv", *SHOP)
    assert run.exit_code == 0
    assert re.search(r"Baskets: 120\s+L1: \d+ frequent\s+L2: \d+ frequent", run.stderr)
    assert "Top rules by lift" in run.stdout
    with duckdb.connect("sqlmine.duckdb") as con:
        best = query(con, run.stdout.split("More:")[1])[0]
    assert f"{best[8]:.2f}" in run.stdout
    assert cli("show", "corner_shop").stdout == run.stdout


def test_json_is_all_that_stdout_holds(cli, fixtures):
    run = cli("itemsets", fixtures / "corner_shop.csv", *SHOP, "--json", env={"SQLMINE_DB": "other.duckdb"})
    summary = json.loads(run.stdout)
    assert (summary["baskets"], summary["min_count"], summary["tables"]["l1"]) == (120, 6, "corner_shop_l1")
    shown = json.loads(cli("show", "corner_shop", "--json", "--db", "other.duckdb").stdout)
    assert {key: shown[key] for key in summary} == summary


def test_items_are_not_markup_or_escape_codes(cli):
    write("s.csv", "[bold]x[/],:beer:\x1b[2J\n" * 2)
    run = cli("rules", "s.csv", "--shape", "baskets")
    assert "[bold]x[/]" in run.stdout
    assert r":beer:\x1b[2J" in run.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rules", "missing.csv"], "no file missing.csv"),
        (["rules", "orders"], "no file or table 'orders'"),
        (["rules", "empty.csv"], "the file is empty"),
        (["rules", "s.csv", "--min-support", "2"], "Did you mean --min-support 2%"),
        (["rules", "s.csv", "--item", "itme"], "Columns: id, item"),
        (["rules", "s.csv", "--where", "id >"], "--where"),
        (["rules", "s.csv", "--db", "postgres0://me:secret@host/db"], "--db"),
        (["show", "orders"], "no file"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, words, message):
    write("empty.csv", "")
    write("s.csv", "id,item\n1,a\n")
    run = cli(*words)
    assert (run.exit_code, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert message in run.stderr
    assert "secret" not in run.stderr


def test_a_file_that_is_no_database_fails_untouched(cli):
    write("s.csv", "id,item\n1,a\n")
    run = cli("rules", "s.csv", "--db", write("notes", "dear diary"))
    assert (run.exit_code, len(run.stderr.splitlines()), Path("notes").read_text()) == (1, 1, "dear diary")


def test_the_shown_sql_replays_to_the_same_tables(cli, fixtures, algorithm):
    cli("rules", fixtures / "corner_shop.csv", *SHOP, "--algorithm", algorithm, "--show-sql", "steps.sql")
    steps, everything = Path("steps.sql").read_text(), "FROM corner_shop_rules ORDER BY ALL"
    assert re.search(r"-- [\d.]+ ms, \d+ rows", steps)
    with (
        duckdb.connect(Path("sqlmine.duckdb").rename("first.duckdb")) as first,
        duckdb.connect("sqlmine.duckdb") as again,
    ):
        again.execute(steps)
        assert query(again, everything) == query(first, everything) != []


def test_ctrl_c_stops_a_query():
    with duckdb.connect("sqlmine.duckdb") as con:
        con.execute(
            "CREATE TABLE t AS SELECT range // 3000 AS basket, hash(range) % 9000 AS item FROM range(3000000)"
        )
    with started(
        "rules", "t", "--min-count", 150, "--algorithm", "fpgrowth", "--show-sql", "steps.sql"
    ) as process:
        wait_for_statement(process, "folded_pairs")
        process.send_signal(signal.SIGINT)
        assert ended(process) == (130, "Interrupted.")
    with duckdb.connect("sqlmine.duckdb") as con:
        assert object_names(con) == {"t", "sqlmine_runs"}
        assert query(con, "SELECT outcome FROM sqlmine_runs") == [("interrupted",)]
