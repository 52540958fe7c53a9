import json
import re
from pathlib import Path

import duckdb
import pytest
from support.helpers import query, write

import sqlmine
from sqlmine import JobsError

SALES = "basket,item\n1,a\n1,b\n2,a\n2,b\n3,a\n"
GOOD = '[jobs.good]\ncommand = "rules"\nsource = "sales.csv"\n'
SECRET = "hunter2-o'clock"


@pytest.fixture(autouse=True)
def sales(empty_folder):
    write("sales.csv", SALES)


def test_jobs_share_defaults_and_paths_are_beside_the_file(cli, monkeypatch):
    monkeypatch.setenv("LEAST", "3")
    write("night/sales.csv", SALES)
    write(
        "night/jobs.toml",
        """
        [defaults]
        command = "rules"
        db = "shop.duckdb"
        source = "sales.csv"
        min-confidence = "90%"
        [jobs.strict]
        [jobs.loose-ones]
        min_confidence = 0.1
        exclude_item = ["$${x}", 7]
        [jobs.common]
        command = "itemsets"
        min_count = "${LEAST}"
        [jobs.kinds]
        command = "tree"
        target = "item"
        [jobs.drawing]
        command = "export"
        name = "kinds"
        file = "kinds.dot"
        [jobs.changes]
        command = "diff"
        name = "strict"
        other = "loose_ones"
        """,
    )
    run = cli("run", "night/jobs.toml", "--json")
    strict, loose, common, _, drawing, changes = (job["summary"] for job in json.loads(run.stdout)["jobs"])
    assert (run.exit_code, strict["rules"], loose["rules"], common["itemsets"]) == (0, 1, 2, 1)
    assert (drawing, changes["changes"]["just over"]) == ({"file": "kinds.dot"}, 1)
    assert Path("night/kinds.dot").exists()
    [stored] = sqlmine.runs("loose_ones", db="night/shop.duckdb").summary["runs"]
    assert stored["options"]["exclude_item"] == ["${x}", 7]


def test_a_failed_job_stops_no_other_and_is_in_the_history(cli):
    late = GOOD.replace("good", "late").replace("sales", "missing")
    write("jobs.toml", late + GOOD.replace("good", "typo") + 'item = "itme"\n' + GOOD)
    run = cli("run", "jobs.toml")
    assert run.exit_code == 1
    assert [line.split(": ")[:2] for line in run.stdout.splitlines()] == [
        ["late", "failed"],
        ["typo", "failed"],
        ["good", "done"],
    ]
    *log, last = run.stderr.splitlines()
    assert last == "Error: 2 of 3 jobs failed: late, typo"
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:+-]+ (INFO|ERROR) \[\w+\] [ -~]+", line) for line in log)
    history = sqlmine.runs(db="sqlmine.duckdb").summary["runs"]
    assert [(each["name"], each["outcome"]) for each in history] == [
        ("good", "done"),
        ("typo", "failed"),
        ("late", "failed"),
    ]
    assert history[-1]["error"] == "no file missing.csv"
    with pytest.raises(JobsError) as raised:
        sqlmine.run("jobs.toml")
    assert raised.value.answer.summary["done"] == 1


def test_a_fault_in_sqlmine_stops_no_other_job(cli, monkeypatch):
    monkeypatch.setattr("sqlmine.trees.train.learn", lambda *given: 1 / 0)
    write("jobs.toml", '[jobs.t]\ncommand = "tree"\nsource = "sales.csv"\ntarget = "item"\n' + GOOD)
    assert cli("run", "jobs.toml").stdout.startswith(
        "t: failed: ZeroDivisionError: division by zero\ngood: done"
    )
    assert (
        sqlmine.runs(db="sqlmine.duckdb", failed=True).summary["runs"][0]["error"].startswith("ZeroDivision")
    )


def test_every_command_can_be_a_job():
    write("names.csv", "code,name\na,Apple\nb,Bread\n")
    more = """
        items = "names.csv"
        items_key = "code"
        label = "name"
        [jobs.next]
        command = "recommend"
        items = ["b"]
        model = "good"
        [jobs.offers]
        command = "recommend"
        source = "sales.csv"
        model = "good"
        [jobs.measure]
        command = "check"
        source = "sales.csv"
        rule = "a => b"
        [jobs.judge]
        command = "evaluate"
        source = "sales.csv"
        model = "good"
        [jobs.look]
        command = "show"
        name = "good"
        [jobs.tidy]
        command = "drop"
        name = "offers"
        [jobs.history]
        command = "runs"
        """
    _, best, _, measured, judged, shown, tidied, history = (
        job["summary"] for job in sqlmine.run(write("jobs.toml", GOOD + more)).summary["jobs"]
    )
    assert (best["recommendations"][0]["label"], measured["observed"]) == ("Apple", [[2, 1], [0, 0]])
    assert judged["hit_rate"] == 1
    assert (shown["rules"], tidied["dropped"], history["total"]) == (2, ["offers"], 3)


def test_a_default_for_the_mining_skips_a_job_without_a_source():
    reader = '[jobs.next]\ncommand = "recommend"\nitems = "b"\nmodel = "good"'
    answer = sqlmine.run(write("jobs.toml", f"[defaults]\nwhere = \"basket <> '3'\"\n{GOOD}{reader}"))
    mined, offered = (job["summary"] for job in answer.summary["jobs"])
    assert (mined["baskets"], offered["recommendations"][0]["item"]) == (2, "a")


def test_only_some_jobs(cli):
    write("jobs.toml", GOOD.replace("good", "other") + 'db = "${NOT_SET}"\n' + GOOD)
    assert "Jobs: good." in cli("run", "jobs.toml", "--only", "good", "--dry-run").stdout
    assert not Path("sqlmine.duckdb").exists()
    assert [job["job"] for job in sqlmine.run("jobs.toml", only="good").summary["jobs"]] == ["good"]
    assert "Did you mean 'good'?" in cli("run", "jobs.toml", "--only", "god").stderr


BAD = '[jobs.bad]\ncommand = "rules"\nsource = "sales.csv"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BAD + "min-suport = 0.1", "job 'bad': rules has no key 'min-suport'. Did you mean 'min-support'?"),
        (BAD + "min_support = 2", "Did you mean --min-support 2%"),
        (BAD + 'algorithm = "aprori"', "Did you mean 'apriori'?"),
        (BAD + 'min_count = "many"', "'min_count' takes a whole number"),
        (BAD + 'keep_candidates = "no"', "takes true or false"),
        (BAD + "item = 2024-01-01", "'item' takes text"),
        (BAD + "timeout = -1", "number of seconds"),
        (BAD + "min_count = 1\nmin-count = 2", "given twice"),
        (BAD + 'into = "GOOD"', "would replace the result of 'good'"),
        (BAD + 'into = "a..b"', "not a table name"),
        (BAD + 'db = "${NOT_SET}"', "NOT_SET is not set"),
        (BAD + 'db = "${NOT SET}"', "write a variable as"),
        (BAD + 'db = "mysql://me:hunter2@host"', "--db takes"),
        (BAD + 'db = ["hunter2"]', "'db' takes text"),
        (BAD + 'db = "hunter2', "not valid TOML"),
        ('[jobs.bad]\ncommand = "rule"', "Did you mean 'rules'?"),
        ('[jobs.bad]\ncommand = "run"', "no command 'run'"),
        ('[jobs.bad]\ncomand = "rules"', "Did you mean 'command'?"),
        ('[jobs.bad]\nsource = "t"', "needs a command"),
        ('[jobs.bad]\ncommand = "rules"', "needs the key 'source'"),
        ('[jobs.bad]\ncommand = "diff"\nname = "x"\nalpha = 3', "--alpha"),
        ("[defaults]\nthreds = 1", "[defaults]: no command takes 'threds'. Did you mean 'threads'?"),
        ("[default]", "Did you mean 'defaults'?"),
    ],
)
def test_a_wrong_file_runs_nothing(cli, text, message):
    write("jobs.toml", GOOD + text)
    run = cli("run", "jobs.toml")
    assert (run.exit_code, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert message in run.stderr
    assert "hunter2" not in run.stderr
    assert not Path("sqlmine.duckdb").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "No such file"),
        ("", "needs a heading"),
        ('db = "x"', "must stand under"),
        (b"\xff", "not valid TOML"),
    ],
)
def test_a_file_without_jobs(cli, text, message):
    if text is not None:
        write("jobs.toml", text)
    run = cli("run", "jobs.toml")
    assert (run.exit_code, message in run.stderr) == (2, True)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_variables_value_is_never_shown_or_stored(cli, monkeypatch, flags):
    monkeypatch.setenv("KEY", SECRET)
    monkeypatch.setenv("SUPPORT", "0.999")
    write(f"{SECRET}/sales.csv", SALES)
    write(
        "jobs.toml",
        """
        [defaults]
        command = "rules"
        source = "${KEY}/sales.csv"
        [jobs.advised]
        where = "item <> $x$ ${KEY} $x$"
        exclude_item = "${KEY}"
        min_support = "${SUPPORT}"
        show_sql = "steps.sql"
        [jobs.refused]
        item = "${KEY}"
        [jobs.late]
        source = "${KEY}.csv"
        [jobs.nowhere]
        db = "${KEY}/no/such.duckdb"
        """,
    )
    run = cli("run", "jobs.toml", *flags)
    with duckdb.connect("sqlmine.duckdb") as con:
        history = str(query(con, "FROM sqlmine_runs"))
    assert ("3 of 4 jobs failed" in run.stderr, "Try: sqlmine rules" in run.stderr) == (True, True)
    for text in (run.stdout, run.stderr, history, Path("steps.sql").read_text()):
        assert ("hunter2" in text, "${KEY}" in text) == (False, True)
    assert '"min_support": "0.999"' in history


@pytest.mark.parametrize(
    ("job", "message"),
    [
        ('command = "export"\nname = "x"\nfile = "x.csv"\nmin_lift = "abc"', "--min-lift takes a number"),
        ('command = "report"\nname = "x"\nfile = "o.pdf"', "report writes an .html file"),
        ('command = "show"\nname = "x"\nlimit = -1', "--limit takes a whole number"),
    ],
)
def test_a_dry_run_checks_the_options_of_every_command(cli, job, message):
    refused = cli("run", write("jobs.toml", f"[jobs.a]\n{job}"), "--dry-run")
    assert (refused.exit_code, message in refused.stderr) == (2, True)
