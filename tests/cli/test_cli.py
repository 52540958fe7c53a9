import json
import re
import resource
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import typer
from support.helpers import hear_ctrl_c, object_names, query, write
from support.processes import ended, obey_permissions, started, wait_for_statement

import sqlmine
from sqlmine.cli import app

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


@pytest.mark.slow
def test_ctrl_c_stops_a_query():
    with duckdb.connect("sqlmine.duckdb") as con:
        con.execute(
            "CREATE TABLE t AS SELECT range // 3000 AS basket, hash(range) % 9000 AS item FROM range(3000000)"
        )
    with started(
        "rules", "t", "--min-count", 150, "--algorithm", "fpgrowth", "--show-sql", "steps.sql"
    ) as process:
        wait_for_statement(process, "hash_bucket_counts")
        process.send_signal(signal.SIGINT)
        assert ended(process) == (130, "Interrupted.")
    with duckdb.connect("sqlmine.duckdb") as con:
        assert object_names(con) == {"t", "sqlmine_runs"}
        assert query(con, "SELECT outcome FROM sqlmine_runs") == [("interrupted",)]


def test_the_version(cli):
    assert cli("--version").stdout == f"sqlmine {sqlmine.__version__}\n"


@pytest.mark.parametrize("words", [["--item", "a", "--item", "b"], ["--label=a", "--label", "b"]])
def test_a_second_value_is_refused(cli, words):
    refused = cli("rules", write("s.csv", "id,a,b\n1,x,y\n"), "--basket", "id", *words)
    assert (refused.exit_code, "takes one value" in refused.stderr) == (2, True)
    assert cli("tree", "s.csv", "--target", "a", "--prune", "--no-prune").exit_code == 2


@pytest.mark.parametrize("name", ["~no-such-user/x", "x" * 300, "s.csv/x", "caf\udce9"])
@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (["rules"], ".csv"),
        (["rules", "s.csv", "--db"], ".duckdb"),
        (["rules", "t", "--source-db"], ".duckdb"),
        (["rules", "s.csv", "--show-sql"], ".sql"),
        (["rules", "s.csv", "--label", "x", "--items"], ".csv"),
        (["show", "s", "--db"], ".duckdb"),
        (["export", "s"], ".xlsx"),
        (["report", "s"], ".html"),
        (["run"], ".toml"),
    ],
)
def test_a_path_that_cannot_be_used_gets_one_line(cli, words, ending, name):
    if words[0] in ("export", "report"):
        sqlmine.rules([["a"]], db="sqlmine.duckdb", into="s")
    write("s.csv", "id,item\n1,a\n")
    run = cli(*words, name + ending)
    assert (run.exit_code, len(run.stderr.splitlines())) == (2, 1), run.exception


@pytest.mark.slow
def test_a_byte_that_is_not_text_gets_one_line_in_any_option(cli):
    write("s.csv", "id,item\n1,a\n")
    command = typer.main.get_command(app).commands["rules"]
    for option in [p.opts[0] for p in command.params if p.opts[0][0] == "-" and not p.is_flag]:
        run = cli("rules", "s.csv", option, "caf\udce9")
        assert (run.exit_code, type(run.exception)) == (2, SystemExit), option


@pytest.mark.parametrize(("mode", "folder_mode"), [(0o000, 0o777), (0o666, 0o555), (0o666, 0o000)])
def test_a_database_without_permission_gets_one_line(mode, folder_mode):
    write("s.csv", "id,item\n1,a\n")
    Path("locked").mkdir()
    duckdb.connect("locked/shop.duckdb").close()
    Path("locked/shop.duckdb").chmod(mode)
    Path("locked").chmod(folder_mode)
    with started("rules", "s.csv", "--db", "locked/shop.duckdb", prepare=obey_permissions) as process:
        status, message = ended(process)
    Path("locked").chmod(0o700)
    assert (status > 0, message.endswith("Permission denied"), "{" in message) == (True, True, False), message


@pytest.mark.parametrize("module", ["jinja2", "typer", "duckdb"])
def test_ctrl_c_during_start_up(module):
    program = (
        "import os, signal, sys\n"
        f"sys.addaudithook(lambda event, about: event == 'import' and about[0] == '{module}' "
        "and os.kill(os.getpid(), signal.SIGINT))\n"
        "import sqlmine_launcher; sqlmine_launcher.main()"
    )
    command = [sys.executable, "-c", program, "runs"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=hear_ctrl_c, check=False)
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


@pytest.mark.parametrize("kilobytes", [60, 150])
def test_a_workbook_that_cannot_be_written_gets_one_line(kilobytes):
    sqlmine.rules([list(range(7))] * 2, db="sqlmine.duckdb", into="x")

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes * 1024,) * 2)

    with started("export", "x", "x.xlsx", prepare=fill) as process:
        _, errors = process.communicate()
    assert errors == "Error: cannot write x.xlsx: File too large\n"
    assert sorted(path.name for path in Path().iterdir()) == ["sqlmine.duckdb"]


def test_a_database_in_memory_stores_nothing(cli, fixtures):
    done = cli(
        "itemsets",
        fixtures / "corner_shop.csv",
        "--basket",
        "receipt",
        "--item",
        "product",
        "--db",
        ":memory:",
    )
    assert done.stdout.endswith("Stored: nothing, since --db is in memory\n")
