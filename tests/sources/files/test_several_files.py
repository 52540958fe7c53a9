"""Several files as one source."""

import json

import pytest
from support.helpers import counts, query, write

import sqlmine
from sqlmine import InputError

COUNTS = {"a": 2, "b": 1, "a b": 1}
NAMED = {"basket": "id", "item": "item"}


def mine(source, **options):
    return counts(sqlmine.itemsets(source, min_count=1, **options))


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
