"""The sheets of a workbook."""

import pytest
from support.helpers import counts, write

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
