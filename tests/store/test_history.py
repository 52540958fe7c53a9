"""The order of the history, and the format of what is stored."""

import json
import runpy
import shutil
from datetime import UTC, datetime

import duckdb
import pytest
from support.helpers import counts, object_names, query, rows
from support.paths import ROOT

import sqlmine
from sqlmine import InputError
from sqlmine.core.quoting import Table, Text
from sqlmine.engines import open_engine
from sqlmine.store import history
from sqlmine.store.destination import Destination
from sqlmine.store.summary import summary_from

PAIR = [list("ab")] * 2
RESULTS = ("shop", "sets", "choice", "stores", "offers", "play", "forecast", "risk", "graded")
SOURCES = {"sales", "products", "days", "loans", "sqlmine_runs"}
LAYOUT = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal ORDER BY ALL"


@pytest.mark.every_engine
def test_runs_are_ordered_without_clocks(db, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(history, "_timestamp", lambda moment: Text("2999-01-01 00:00:00"))
        old = sqlmine.itemsets([["a"]] * 2, db=db, into="x")
    new = sqlmine.itemsets([["b"]] * 3, db=db, into="x")
    assert sqlmine.show("x", db=db).summary["baskets"] == 3
    runs = sqlmine.runs(db=db).summary["runs"]
    assert [run["run_id"] for run in runs] == [new.summary["run_id"], old.summary["run_id"]]
    assert runs[1]["finished_at"] == "2999-01-01T00:00:00Z"
    assert "run_number" not in runs[0]["options"]


@pytest.mark.every_engine
def test_a_history_of_format_1_is_continued_as_it_is(db):
    def record(run_id):
        with open_engine(db) as engine, engine.transaction():
            destination = Destination("tree", Table("x"), engine.schema(()))
            entry = history.Entry(run_id, "tree", "t", destination, {}, datetime.now(UTC))
            history.record(engine, entry, "failed")

    record("first")
    query(
        db,
        "INSERT INTO sqlmine_runs SELECT 'old', name, family, command, source, '{\"top\": 5}', started_at, "
        "TIMESTAMP '2999-01-01 00:00:00', outcome, error, summary, 1, objects FROM sqlmine_runs",
    )
    record("second")
    runs = sqlmine.runs(db=db).summary["runs"]
    assert [(run["run_id"], run["options"]) for run in runs] == [
        ("second", {}),
        ("first", {}),
        ("old", {"top": 5}),
    ]


@pytest.fixture(params=sorted(ROOT.glob("fixtures/format_*[0-9].sql")), ids=lambda path: path.stem)
def sample(con, request):
    con.execute(request.param.read_text())
    return con


@pytest.mark.slow
def test_every_stored_table_opens_whole_and_stays_unchanged(sample):
    before, opened = query(sample, "FROM sqlmine_runs"), set()
    for name in RESULTS:
        result = sqlmine.show(name, db=sample)
        for part, table in result.tables.items():
            [(stored,)] = query(sample, f"SELECT count(*) FROM {table}")
            exported = sqlmine.export(name, "part.parquet", part=part, db=sample)
            assert query(sample, f"SELECT count(*) FROM '{exported}'") == [(stored,)]
            assert len(rows(result, part)) == stored
            opened.add(table)
        assert name in sqlmine.report(name, "page.html", db=sample).read_text()
    for table in object_names(sample) - opened - SOURCES:
        assert table.endswith("_before") or table.split("_")[1] in ("diff", "trend", "sequences", "sequence")
        assert rows(sqlmine.show(table, db=sample))
    assert query(sample, "FROM sqlmine_runs") == before


def test_every_key_of_a_stored_summary_survives(sample):
    stored = query(sample, "SELECT family, summary FROM sqlmine_runs WHERE summary IS NOT NULL")
    assert len(stored) > len(RESULTS)
    for family, text in stored:
        summary = json.loads(text)
        restored = summary_from(summary, family).as_dict()
        assert {key: restored.get(key, "lost") for key in summary} == summary


@pytest.mark.slow
def test_stored_results_can_be_compared_applied_replaced_and_dropped(sample):
    sample.execute("UPDATE sqlmine_runs SET finished_at = finished_at + INTERVAL 900 YEAR")
    assert counts(sqlmine.show("shop", db=sample))["jam tea"] == 12
    assert sqlmine.diff("shop", db=sample).summary["changes"]["gone"] == 2
    assert sqlmine.diff("stores", db=sample).summary["steady"] > 0
    sales = {"db": sample, "basket": "receipt", "item": "product"}
    sqlmine.recommend(source="sales", model="choice", into="again", limit=1, by="confidence", **sales)
    assert query(sample, "FROM again ORDER BY ALL") == query(sample, "FROM offers ORDER BY ALL")
    assert sqlmine.evaluate("sales", model="choice", **sales).summary["hit_rate"] > 0
    per_item = sqlmine.recommend(per_item=True, model="stores", into="again", db=sample)
    assert per_item.summary["recommendations"] > 0
    assert sqlmine.evaluate("loans", db=sample, model="risk").summary["accuracy"] > 0.5
    sqlmine.predict("loans", db=sample, model="risk", into="regraded")
    complete = "SELECT id, prediction FROM {} WHERE COLUMNS(*) IS NOT NULL ORDER BY id"
    assert query(sample, complete.format("regraded")) == query(sample, complete.format("graded")) != []
    sqlmine.tree("loans", db=sample, into="risk", target="grade", exclude="id")
    sqlmine.rules("sales", into="stores", **sales)
    sqlmine.rules(PAIR, db=sample, into="shop")
    assert sqlmine.diff("shop", db=sample).summary["before"]["baskets"] == 24
    for name in (*RESULTS, "again", "regraded"):
        sqlmine.drop(name, db=sample)
    assert object_names(sample) == SOURCES


def test_a_job_file_of_format_1_runs(fixtures, tmp_path):
    for name in ("format_1.toml", "corner_shop.csv"):
        shutil.copy(fixtures / name, tmp_path)
    sqlmine.run("format_1.toml")
    stored = sqlmine.show("baskets", db="shop.duckdb").summary["rules"]
    assert len((tmp_path / "baskets.csv").read_text().splitlines()) - 1 == stored > 0


def test_what_is_written_today_is_the_newest_sample(con, fixtures):
    """If this fails, raise FORMAT_VERSION and add a sample of the new format."""
    con.execute((fixtures / f"format_{history.FORMAT_VERSION}.sql").read_text())
    with duckdb.connect() as today:
        runpy.run_path(fixtures / "make_format_sample.py")["fill"](today)
        assert query(today, LAYOUT) == query(con, LAYOUT)


@pytest.mark.parametrize(
    "command",
    [
        lambda db: sqlmine.show("shop", db=db),
        lambda db: sqlmine.diff("shop", db=db),
        lambda db: sqlmine.drop("shop", db=db),
        lambda db: sqlmine.runs(db=db),
        lambda db: sqlmine.predict("days", db=db, model="play"),
        lambda db: sqlmine.rules(PAIR, db=db, into="shop"),
    ],
)
def test_a_newer_format_is_refused_and_left_alone(sample, command):
    sample.execute("UPDATE sqlmine_runs SET format_version = 99, summary = 'new' WHERE name = 'shop'")
    before = query(sample, LAYOUT), query(sample, "FROM sqlmine_runs")
    with pytest.raises(InputError, match=r"have format 99, .* upgrade sqlmine"):
        command(sample)
    assert (query(sample, LAYOUT), query(sample, "FROM sqlmine_runs")) == before
