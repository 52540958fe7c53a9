"""Workbooks, JSON, and several files as one source."""

import gzip
import json

import pytest
from support.helpers import counts, query, write

import sqlmine
from sqlmine import InputError

COUNTS = {"a": 2, "b": 1, "a b": 1}
NAMED = {"basket": "id", "item": "item"}


def mine(source, **options):
    return counts(sqlmine.itemsets(source, min_count=1, **options))


def test_a_workbook_gives_the_sheet_that_has_the_columns(fixtures):
    where = "price > 1.25 AND day < '2024-02-01'"
    assert mine(fixtures / "till.xlsx", basket="receipt", item="product", where=where) == {"007": 1, "7": 1}


def test_sheets_by_name_or_number(fixtures):
    assert mine(fixtures / "till.xlsx", sheet=["may", "3"], **NAMED) == COUNTS
    assert mine(fixtures / "till.xlsx", sheet="Baskets", shape="baskets") == COUNTS


@pytest.mark.parametrize(
    ("options", "message"),
    [(NAMED, "several sheets.*Sheets: Sales, May, June, Baskets"), ({"sheet": "Mai"}, "Did you mean 'May'")],
)
def test_no_sheet_is_guessed(fixtures, options, message):
    with pytest.raises(InputError, match=message):
        mine(fixtures / "till.xlsx", **options)


def test_a_cut_off_workbook_is_an_error(fixtures, cli):
    run = cli("rules", write("s.xlsx", (fixtures / "till.xlsx").read_bytes()[:3000]))
    assert (run.exit_code, "broken" in run.stderr) == (2, True)


RECORDS = '{"id": 1, "item": "a"}\n\n{"item": " b", "ID": "1"}\n{"id": 2, "item": "a"}\n'


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("s.jsonl", RECORDS, {}),
        ("s.jsonl", "\ufeff" + RECORDS.replace("\n", "\r\n"), {}),
        ("s.ndjson.gz", gzip.compress(RECORDS.encode("utf-16")), {}),
        ("s.json", json.dumps([{"id": 1, "item": ["a", "b"]}, {"id": 2, "item": "a"}], indent=2), {}),
        ("s.jsonl", '["a", "b"]\n["a"]\n', {}),
        (
            "s.jsonl",
            '{"a/b": ["a", "b"], "n": 1}\n{"a/b": ["a"], "n": 2}\n',
            {"shape": "baskets", "item": "a/b"},
        ),
        ("s.jsonl", '{"a": true}\n{"a": 1, "b": 2}\n', {"shape": "onehot"}),
    ],
)
def test_json(name, content, options):
    assert mine(write(name, content), **options) == COUNTS


@pytest.mark.parametrize(
    ("line", "message"), [('{"id": 3, "it', "Malformed JSON.*record 4"), ("7", "must be an object.*one is 7")]
)
def test_a_broken_record_is_an_error(line, message):
    with pytest.raises(InputError, match=message):
        mine(write("s.jsonl", RECORDS + line))


@pytest.fixture
def months():
    write("sales/_SUCCESS", "")
    return [write("sales/sales_01.csv", "id,item\n1,a\n1,b\n"), write("sales/sales_02.csv", "ITEM;ID\na;2\n")]


def test_several_files_are_one_source(months, cli):
    for source in (months, [*months, months[0]], "sales/sales_*.csv", "sales/"):
        result = sqlmine.itemsets(source, min_count=1)
        assert (counts(result), result.name) == (COUNTS, "sales")
    assert json.loads(cli("itemsets", *months, "--json").stdout)["baskets"] == 2


def test_predictions_keep_the_order_of_the_files(con):
    model = sqlmine.tree(write("s.csv", "x,label\na,yes\nb,no\n"), target="label", db=con)
    sqlmine.predict([write("2.csv", "x\nb\na\n"), write("1.csv", "x\nb\n")], model=model, into="scored")
    assert query(con, "SELECT prediction FROM scored") == [("no",), ("yes",), ("no",)]


def test_a_file_without_a_needed_column_is_an_error(months):
    write("sales/sales_03.csv", "id,product\n3,a\n")
    with pytest.raises(InputError, match=r"sales_03\.csv has no column 'item'"):
        mine("sales/", **NAMED)


def test_no_file_of_a_folder_is_passed_over(months):
    write("sales/sales_03.xlsx", "")
    with pytest.raises(InputError, match="several kinds of file"):
        mine("sales/")


def test_a_folder_of_parquet_has_its_partitions_as_columns(con):
    write("item=wrong/_SUCCESS", "")
    con.execute(
        "COPY (FROM (VALUES (1, 'a', 9), (1, 'b', 10), (2, 'a', 10), (3, 'c', 8)) v(id, item, month)) "
        "TO 'item=wrong/sales' (FORMAT parquet, PARTITION_BY month)"
    )
    assert mine("item=wrong/sales", where="month > 8", **NAMED) == COUNTS
    con.execute("COPY (SELECT 4 AS id, 'a' AS product) TO 'item=wrong/sales/month=9/more.parquet'")
    with pytest.raises(InputError, match=r"more\.parquet has no column 'item'"):
        mine("item=wrong/sales", **NAMED)
