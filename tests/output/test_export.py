import csv
import json
import math
import os
import re
import zipfile
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import duckdb
import openpyxl
import pyarrow.parquet
import pytest
from support import shop
from support.helpers import AWKWARD_TEXT, query, rows, write

import sqlmine
from sqlmine import InputError, LimitError
from sqlmine.output.export import workbook

BASKETS = [["tea", "jam"], ["tea", "jam"], ["tea"], ["egg"]]
FORMULAS = [
    "=1+1",
    "+1",
    "-2+3",
    "@SUM(A1)",
    " =1",
    "\t=1",
    "x;=1",
    "x\n=1",
    "{=1}",
    "<r><f>1</f></r>",
    "#N/A",
]


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read_json(path):
    return json.loads(path.read_text(), parse_constant=pytest.fail)


def read_parquet(path):
    return pyarrow.parquet.read_table(path).to_pylist()


def read_xlsx(path):
    names, *cells = openpyxl.load_workbook(path).active.values
    return [dict(zip(names, row, strict=True)) for row in cells]


READERS = {"csv": read_csv, "json": read_json, "parquet": read_parquet, "xlsx": read_xlsx}


def exported(result, kind, **options):
    return READERS[kind](sqlmine.export(result, f"out.{kind}", **options))


def predicted(con, columns):
    con.execute(f"CREATE TABLE t AS SELECT 'a' AS x, 'yes' AS label, {columns}")
    return sqlmine.predict("t", model=sqlmine.tree("t", db=con, target="label", attributes="x"))


@pytest.mark.parametrize("kind", READERS)
def test_every_row_is_written_in_order_and_infinity_survives(kind):
    result = sqlmine.rules(BASKETS)
    found, flat = exported(result, kind), kind in ("csv", "xlsx")
    assert list(found[0]) == list(result.top()[0])
    assert [row["antecedent"] for row in found] == (["jam", "tea"] if flat else [["jam"], ["tea"]])
    assert [float(row["conviction"]) for row in found] == [math.inf, 1.5]
    assert float(found[1]["confidence"]) == 2 / 3
    assert exported(result, kind, min_lift=9) == []


def test_it_chooses_rows_as_show_does():
    result = shop.mined(metrics=True)
    options = {"containing": "Tea cup red", "segment": "south", "sort": "zhang", "limit": 15}
    chosen = sqlmine.show(result, **options)
    assert exported(result, "parquet", **options) == exported(chosen, "parquet") == chosen.top()
    assert len(chosen.top()) == 15
    assert exported(result, "parquet", part="l2") == rows(result, "l2")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_spreadsheets_spell_lists_alternatives_and_negations(kind):
    result = shop.mined(either=True, negative=True, min_confidence=0.85)
    either, negative = (exported(result, kind, part=f"{name}_rules")[0] for name in ("either", "negative"))
    assert re.fullmatch(r"\d or \d", either["consequent"])
    assert " or " in either["consequent_labels"]
    assert re.fullmatch(r"not \d", negative["consequent"])
    assert {row["label"][-4:] for row in exported(result, kind, part="item_details")} >= {"fork", "blue"}
    pair = sqlmine.itemsets([["nuts, salted", '12" pan']] * 2)
    assert exported(pair, kind, where="size = 2")[0]["items"] == '12" pan, "nuts, salted"'


def test_no_csv_cell_is_a_formula_however_the_file_is_split():
    result = sqlmine.itemsets([[text] for text in FORMULAS] * 2)
    for part, column in (("itemsets", "items"), ("l1", "item_1")):
        assert {row[column].replace("'", "") for row in exported(result, "csv", part=part)} == set(FORMULAS)
        cells = re.split(r"[,;\t\n]", Path("out.csv").read_text())
        assert [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@"))] == []


def test_a_workbook_holds_text_as_it_is():
    texts = [*FORMULAS, *AWKWARD_TEXT, "007", "https://example.org", "Käse"]
    result = sqlmine.itemsets([[text] for text in texts] * 2)
    assert {row["item_1"] for row in exported(result, "xlsx", part="l1")} == set(texts)
    assert {cell.data_type for cell in openpyxl.load_workbook("out.xlsx").active["A"]} == {"s"}
    assert not re.search(rb"<f\b|<hyperlink", zipfile.ZipFile("out.xlsx").read("xl/worksheets/sheet1.xml"))


def test_users_own_columns_keep_their_values(con):
    key = 12345678901234567890123
    result = predicted(
        con,
        f"""-5 AS "=n", {key}::HUGEINT AS key, 2.50 AS price, DATE '2024-02-29' AS day,
        DATE '1850-01-01' AS old, ['nan'::DOUBLE, 1] AS list,
        {{'a': 'inf'::DOUBLE}} AS nested, NULL::TEXT AS nothing""",
    )
    [row] = exported(result, "csv")
    assert (row["'=n"], row["key"], row["price"], row["day"]) == ("-5", str(key), "2.50", "2024-02-29")
    [row] = exported(result, "json")
    assert (row["key"], row["list"], row["nested"], row["nothing"]) == (key, ["NaN", 1], "{'a': inf}", None)
    [row] = exported(result, "parquet")
    assert (row["key"], row["price"], row["day"]) == (key, Decimal("2.50"), date(2024, 2, 29))
    [row] = exported(result, "xlsx")
    assert (row["=n"], row["key"], row["price"]) == (-5, str(key), 2.5)
    assert (row["day"], row["old"], row["nothing"]) == (datetime(2024, 2, 29), "1850-01-01", None)


def test_what_is_past_excels_limits_is_refused_and_the_earlier_file_stays(con, monkeypatch):
    earlier = write("out/rules.xlsx", "earlier")
    with pytest.raises(LimitError, match="'essay' in row 1 is past Excel's limit of 32,767"):
        sqlmine.export(predicted(con, "repeat('x', 32768) AS essay"), earlier)
    monkeypatch.setattr(workbook, "MAX_ROWS", 1)
    with pytest.raises(LimitError, match="2 rows are past Excel's limit"):
        sqlmine.export(sqlmine.rules(BASKETS), earlier)
    assert (list(earlier.parent.iterdir()), earlier.read_text()) == ([earlier], "earlier")
    assert len(exported(sqlmine.rules(BASKETS), "xlsx", limit=1)) == 1


def test_a_file_is_replaced_behind_its_link_and_stays_private():
    private = write("odd [1]*'/rules.csv", "earlier")
    private.chmod(0o600)
    Path("out.csv").symlink_to(private)
    assert len(exported(sqlmine.rules(BASKETS), "csv")) == len(read_csv(private)) == 2
    assert private.stat().st_mode & 0o777 == 0o600
    assert len(read_xlsx(sqlmine.export(sqlmine.rules(BASKETS), private.with_suffix(".xlsx")))) == 2


@pytest.mark.parametrize(("command", "file"), [(sqlmine.export, "link.csv"), (sqlmine.report, "link.html")])
def test_the_database_is_never_overwritten(command, file):
    sqlmine.rules(BASKETS, db="shop.duckdb")
    Path(file).symlink_to("shop.duckdb")
    with pytest.raises(InputError, match="would overwrite"):
        command("baskets", file, db="shop.duckdb")
    with duckdb.connect("shop.duckdb") as con, pytest.raises(InputError, match="would overwrite"):
        command("baskets", file, db=con)
    assert len(rows(sqlmine.show("baskets", db="shop.duckdb"))) == 2


@pytest.mark.parametrize(
    ("source", "file"),
    [
        ("data/jan.csv", "data/jan.csv"),
        ("data/*.csv", "data/jan.csv"),
        ("data/", "data/feb.csv"),
    ],
)
def test_the_source_is_never_overwritten(source, file):
    for month in ("jan", "feb"):
        write(f"data/{month}.csv", "id,item\n1,a\n1,b\n2,a\n2,b\n")
    result = sqlmine.rules(source)
    for folder in (".", "data"):
        os.chdir(folder)
        with pytest.raises(InputError, match=r"a run read data.* as data"):
            sqlmine.export(result, os.path.relpath(file, folder))
    assert exported(result, "json")


def test_a_folder_may_share_the_name_of_a_source_table(con):
    con.register("sales", shop.sales())
    result = sqlmine.rules("sales", db=con, basket="receipt", item="code")
    assert (
        len(read_csv(sqlmine.export(result, write("sales/rules.csv", "earlier")))) == result.summary["rules"]
    )


def test_a_tree_is_nested_json_or_the_rows_of_its_rules():
    tree = sqlmine.tree(shop.sales(), target="name", attributes="code")
    assert exported(tree, "json")["root"]["node_id"] == 1
    assert exported(tree, "json", part="tree") == rows(tree)
    assert [row["conditions"] for row in exported(tree, "csv")] == [
        " and ".join(leaf["conditions"]) for leaf in rows(tree, "tree_rules")
    ]
    with pytest.raises(InputError, match="holds the whole tree"):
        sqlmine.export(tree, "tree.sql", min_count=5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["out.html"], "`report` writes .html"),
        (["out.dot"], "no tree 'baskets'"),
        (["nowhere/out.csv"], "cannot write nowhere/out.csv"),
        (["folder.csv"], "not a regular file"),
        (["out.csv", "--table", "t"], "--table is for a .sql file"),
        (["out.csv", "--where", "CAST(antecedent[1] AS INT) > 0"], "--where on baskets_rules"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(cli, words, message):
    sqlmine.rules(BASKETS, db="sqlmine.duckdb")
    Path("folder.csv").mkdir()
    run = cli("export", "baskets", *words)
    assert (run.exit_code, len(run.stderr.splitlines())) == (2, 1)
    assert message in run.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["folder.csv", "sqlmine.duckdb"]


def test_postgres_types_arrive_whole_and_the_callers_transaction_stays_open(postgres):
    postgres.execute(
        """CREATE TYPE size AS ENUM ('small', 'large');
        CREATE TABLE t AS SELECT 'a'::text AS x, 'yes'::text AS label, size, NULL::int AS nothing,
            12345678901234567890123.5::numeric AS key, 'NaN'::numeric AS odd, 2.50::numeric(5, 2) AS price,
            ARRAY[1.5]::numeric[] AS amounts, '{"a": 1}'::jsonb AS document, DATE '2024-02-29' AS day,
            TIMESTAMP '2024-02-29 12:00' AS moment, now() AS instant
        FROM unnest(enum_range(NULL::size)) AS size"""
    )
    result = sqlmine.predict("t", model=sqlmine.tree("t", db=postgres, target="label", attributes="x"))
    with postgres.transaction(force_rollback=True):
        postgres.execute("DELETE FROM t")
        found = exported(result, "parquet", sort="size")
    assert query(postgres, "SELECT count(*), (SELECT count(*) FROM pg_cursors) FROM t") == [(2, 0)]
    assert [row["size"] for row in found] == ["small", "large"]
    stored = result.top()[0]
    for column in ("key", "price", "day", "moment", "instant", "nothing"):
        assert found[0][column] == stored[column]
    assert (math.isnan(found[0]["odd"]), found[0]["amounts"], found[0]["document"]) == (
        True,
        ["1.5"],
        '{"a": 1}',
    )
    assert pyarrow.parquet.read_schema("out.parquet").field("nothing").type == "int32"
