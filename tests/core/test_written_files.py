"""No file is lost to one that sqlmine writes, and no copy of a user's data outlives a run."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from support.helpers import write
from support.processes import ended, started, wait_until

import sqlmine
from sqlmine import InputError
from sqlmine.core.temporary import temporary_folder

SALES = "basket,item\n1,a\n1,b\n2,a\n2,b\n"


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_a_trace_does_not_take_the_first_file_of_a_pattern(cli):
    files = [write(f"sales_{month}.csv", SALES) for month in (1, 2)]
    refused = cli("rules", "--show-sql", *files)
    assert (refused.exit_code, files[0].read_text()) == (2, SALES)
    assert "this would overwrite sales_1.csv" in refused.stderr


@pytest.mark.parametrize(
    "words",
    [
        ["rules", "s.csv", "--show-sql"],
        ["check", "s.csv", "a => b", "--show-sql"],
        ["recommend", "a", "--model", "s", "--show-sql"],
        ["diff", "s", "--show-sql"],
        ["export", "s"],
        ["report", "s"],
    ],
)
def test_no_command_writes_over_a_database_or_its_source(cli, words):
    sqlmine.rules(write("s.csv", SALES), db="sqlmine.duckdb")
    duckdb.connect("other.duckdb").close()
    ending = {"export": ".csv", "report": ".html"}.get(words[0], ".sql")
    Path(f"link{ending}").symlink_to("other.duckdb")
    before = contents()
    for target in ("other.duckdb", "sqlmine.duckdb.wal", "s.csv", f"link{ending}"):
        assert cli(*words, target).exit_code == 2, target
    assert contents() == before


def test_a_trace_replaces_only_an_earlier_trace_or_an_empty_file():
    for _ in range(2):
        sqlmine.itemsets([["a"]], show_sql="steps.log")
    sqlmine.itemsets([["a"]], show_sql=write("empty.sql", ""))
    assert [Path(name).read_text().count("every statement") for name in ("steps.log", "empty.sql")] == [1, 1]
    with pytest.raises(InputError, match="which sqlmine did not write"):
        sqlmine.itemsets([["a"]], show_sql=write("report.sql", "SELECT 1"))


@pytest.mark.slow
def test_the_next_run_clears_the_copy_that_a_killed_one_left(tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    environment = os.environ | {"TMPDIR": str(temporary)}
    write("big.csv", (SALES + "3,secret\n" * 2_000_000).encode("utf-16"))

    def copies():
        return [name for _, _, names in os.walk(temporary) for name in names if "jinja" not in name]

    with started("itemsets", "big.csv", env=environment) as process:
        wait_until(lambda: [name for name in copies() if not name.startswith(".")], every=0.002)
    assert (process.returncode, bool(copies())) == (-signal.SIGKILL, True)
    with started("itemsets", write("s.csv", SALES), env=environment) as process:
        assert ended(process)[0] == 0
    assert (copies(), list(Path().glob(".sqlmine*"))) == ([], [])


@pytest.mark.parametrize("source", ["s.csv", "t"])
def test_the_next_run_clears_spill_files(source):
    write("s.csv", SALES)
    spill = (
        "import duckdb, os; con = duckdb.connect('shop.duckdb', config={'memory_limit': '20MB'}); "
        "con.execute(\"CREATE TABLE t AS FROM 's.csv'\"); "
        "con.execute('CREATE TEMP TABLE big AS SELECT random() FROM range(5000000)'); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", spill], check=False)
    assert list(Path("shop.duckdb.tmp").iterdir())
    sqlmine.itemsets(source, db="shop.duckdb")
    assert not Path("shop.duckdb.tmp").exists()


def test_a_folder_in_use_is_not_cleared(tmp_path):
    with temporary_folder(tmp_path) as folder:
        copy = write(folder / "copy.csv", SALES)
        with started("itemsets", write("s.csv", SALES)) as process:
            assert ended(process)[0] == 0
        sqlmine.itemsets("s.csv", db="sqlmine.duckdb")
        assert copy.read_text() == SALES
    assert not folder.exists()


def test_a_report_names_files_without_their_folders(cli, tmp_path):
    folder = tmp_path / "private folder"
    source = write(folder / "s.csv", "Sales\n\nbasket;item\n1;nuts/seeds\n2;b\n3;b\n3;a\n")
    names = write(folder / "names.csv", "item,name\na,A\n")
    options = ["--items", names, "--label", "name", "--show-sql", folder / "steps.sql"]
    db = ["--db", folder / "shop.duckdb"]
    assert str(folder) in cli("rules", source, *options, "--exclude-item", "nuts/seeds", *db).stdout
    assert cli("report", "s", "s.html", *db).exit_code == 0
    page = Path("s.html").read_text()
    for given in ("Try: sqlmine rules s.csv --", "--db shop.duckdb", "--exclude-item nuts/seeds"):
        assert given in page
    assert ("private" in page, tmp_path.name in page) == (False, False)
