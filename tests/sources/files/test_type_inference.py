"""Numbers and dates as people write them."""

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError


def passing(cells, where, delimiter=",", **options):
    """The positions of the cells of column x that pass `where`."""
    lines = [f'{n}{delimiter}{n}{delimiter}"{cell}"\n' for n, cell in enumerate(cells)]
    path = write("s.csv", delimiter.join(["id", "item", "x\n"]) + "".join(lines))
    return sorted(
        map(
            int, counts(sqlmine.itemsets(path, basket="id", item="item", where=where, min_count=1, **options))
        )
    )


@pytest.mark.parametrize(
    "cells",
    [
        ["1234,5", "-2"],
        ["1.234,50", "-2,00"],
        ["1,234.50", "(2)"],
        ["1\u00a0234,5", "\u22122"],
        ["1'234.5", "2-"],
        ["$1,234.50", "-$2.00"],
        ["1.234,5 €", "-2 €"],
        ["1234.5", "-2", "NA", "#N/A", "?"],
    ],
)
@pytest.mark.parametrize("delimiter", ",;")
def test_numbers(cells, delimiter):
    assert passing(cells, "x IN (1234.5, -2)", delimiter) == [0, 1]


@pytest.mark.parametrize(("cell", "delimiter"), [("1,234", ","), ("1,234", ";"), ("1.234", ";")])
def test_a_number_that_reads_two_ways_needs_decimal(cell, delimiter):
    with pytest.raises(InputError, match=f"'{cell}' on line 3 .*--decimal"):
        passing(["5", cell], "x > 1", delimiter)
    fraction, thousands = ("comma", "point") if "," in cell else ("point", "comma")
    assert passing(["5", cell], "x = 1.234", delimiter, decimal=fraction) == [1]
    assert passing(["5", cell], "x = 1234", delimiter, decimal=thousands) == [1]


def test_a_comma_separated_file_has_decimal_points():
    assert passing(["5", "1.234"], "x < 2") == [1]


def test_another_column_settles_the_decimal_mark():
    path = write("s.csv", "id;item;n;eur\n1;a;1.200;2,50\n2;b;3;1,00\n")
    assert counts(sqlmine.itemsets(path, basket="id", item="item", where="n = 1200", min_count=1)) == {"a": 1}


@pytest.mark.parametrize(
    "cells",
    [
        ["01/02/2024", "31/01/2024"],
        ["2/1/2024", "1/31/2024"],
        ["01.02.24", "31.01.24"],
        ["2024/02/01", "2024/1/31"],
        ["1 Feb 2024", "31-JAN-24"],
        ["February 1, 2024", "Jan 31, 2024"],
        ["2/1/24 9:05 PM", "1/31/24 11:00 AM", "NaT"],
        ["2024-02-01", "31.01.2024 21:05:09"],
    ],
)
def test_dates(cells):
    assert passing(cells, "CAST(x AS DATE) = '2024-02-01'") == [0]
    assert passing(cells, "x < '2024-02-01'") == [1]


def test_a_date_that_reads_two_ways_needs_date_order():
    cells = ["01/02/2024", "02/01/2024"]
    with pytest.raises(InputError, match=r"'01/02/2024' on line 2 .*--date-order"):
        passing(cells, "x >= '2024-02-01'")
    assert passing(cells, "x >= '2024-02-01'", date_order="dmy") == [0]
    assert passing(cells, "x >= '2024-02-01'", date_order="mdy") == [1]
    assert passing(cells, "item <> 'x'") == [0, 1]


@pytest.mark.parametrize(
    ("cells", "where", "message"),
    [
        (["31/01/2024", "30/01/2024", "soon"], "x > '2024-01-01'", "'soon' on line 4 .* not a date"),
        (["31/01/2024", "01/31/2024"], "x > '2024-01-01'", "not a date"),
        (["1", "2", "3", "4", "5", "ca. 6"], "x > 1", "'ca. 6' on line 7 .* not a number"),
        (["1.5", "2,5"], "x > 1", "'2,5' on line 3 .* does not go with '1.5'"),
    ],
)
def test_an_invalid_cell_is_named(cells, where, message):
    with pytest.raises(InputError, match=message):
        passing(cells, where)


def test_codes_that_are_mostly_digits_stay_text():
    assert passing([*range(100, 120), "C120"], "x LIKE 'C%'") == [20]


def table(cells):
    return "x;label\n" + "".join(f"{cell};{'low' if n < 5 else 'high'}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "message"),
    [([*range(9), "9+"], "'9\\+' on line 11"), ([f"{n} kg" for n in range(10)], "has a unit")],
)
def test_a_tree_does_not_take_measurements_for_categories_unless_told(cells, message):
    path = write("s.csv", table(cells))
    with pytest.raises(InputError, match=f"{message}.*--as-text"):
        sqlmine.tree(path, target="label")
    assert sqlmine.tree(path, target="label", as_text="x").summary["leaves"] == 10
