"""No password or token is shown or stored, whichever option carries it."""

import sys
from pathlib import Path

import pytest
import typer
from support.helpers import write

import sqlmine
from sqlmine import InputError
from sqlmine.cli import app
from sqlmine.core.redaction import redact

SECRET = "hunter2"
URL = f"mysql://me:{SECRET}@127.0.0.1/shop"
COMMANDS = typer.main.get_command(app).commands
ARGUMENTS = {
    "rules": ["s.csv"],
    "tree": ["s.csv"],
    "predict": ["s.csv"],
    "check": ["s.csv", "a => b"],
    "recommend": ["a"],
    "evaluate": ["s.csv"],
    "export": ["s", "s.json"],
    "diff": ["s", "s"],
    "runs": ["s"],
    "run": ["jobs.toml"],
}


def stored_text():
    return "".join(path.name + path.read_bytes().decode("latin-1") for path in Path().iterdir())


@pytest.mark.parametrize("command", ARGUMENTS)
@pytest.mark.slow
def test_an_address_in_any_place_keeps_its_password(cli, command):
    sqlmine.rules(write("s.csv", "basket,item\n1,a\n1,b\n2,a\n2,b\n"), db="sqlmine.duckdb")
    given = ARGUMENTS[command]
    options = [p.opts[0] for p in COMMANDS[command].params if p.opts[0][0] == "-" and not p.is_flag]
    lines = [[*given, option, URL] for option in options] + [[*given, URL]]
    lines += [[*given[:position], URL, *given[position + 1 :]] for position in range(len(given))]
    for words in lines:
        ran = cli(command, *words)
        assert isinstance(ran.exception, SystemExit | None), words
        assert SECRET not in ran.output, words
    assert SECRET not in stored_text() + cli("runs", "--json").stdout


@pytest.mark.parametrize("source", [URL, [URL, "s.csv"], f"host=h password={SECRET}"])
def test_an_address_is_no_source(source):
    with pytest.raises(InputError, match="not an address") as refusal:
        sqlmine.rules(source)
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize(
    "db", ["host=h dbname=d", "service=shop", "ducklake:x", f"md:x?motherduck_token={SECRET}", ":memory:x"]
)
def test_a_database_that_is_no_file_is_refused(cli, db):
    refused = cli("rules", write("s.csv", "basket,item\n1,a\n"), "--db", db)
    assert (refused.exit_code, [path.name for path in Path().iterdir()]) == (2, ["s.csv"])
    assert "--db takes a DuckDB file" in refused.stderr
    assert SECRET not in refused.stderr


def test_a_file_with_such_a_name_can_be_given_as_a_path():
    write("user=1/s.csv", "basket,item\n1,a\n")
    sqlmine.itemsets("user=1/s.csv", db="./shop:2027")
    assert Path("shop:2027").is_file()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("no file x://me:p@ss/w@host/db here", "no file x://me:***@host/db here"),
        ("'md:x?motherduck_token=abc&a=1'", "'md:x?motherduck_token=***&a=1'"),
        ("sc://host/;token=abc;user_id=me", "sc://host/;token=***;user_id=me"),
        ("host=h password='a b' dbname=d", "host=h password=*** dbname=d"),
        ("Server=h;Pwd={a;b};Uid=me", "Server=h;Pwd=***;Uid=me"),
        ("the item password=weak, token=yes", "the item password=weak, token=yes"),
        ("https://shop.example:8080/tea?size=2", "https://shop.example:8080/tea?size=2"),
    ],
)
def test_only_secrets_are_redacted(text, shown):
    assert redact(text) == shown


def test_a_debugger_adds_nothing_to_the_history():
    def read_locals(frame, event, argument):
        frame.f_locals  # noqa: B018
        return read_locals if "api" in Path(frame.f_code.co_filename).parts else None

    source, tracer = write("t.csv", "x,y\na,p\nb,q\n"), sys.gettrace()
    sqlmine.tree(source, target="y", db="private.duckdb")
    sys.settrace(read_locals)
    try:
        sqlmine.tree(source, target="y", db="private.duckdb")
    finally:
        sys.settrace(tracer)
    traced, plain = sqlmine.runs(db="private.duckdb").summary["runs"]
    assert traced["options"] == plain["options"]
    assert "private" not in str(traced["options"])
