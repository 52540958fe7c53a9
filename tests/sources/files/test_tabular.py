"""Cells are trimmed, and keys and items stay text."""

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError

LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


def test_parquet_items_are_trimmed_text(con):
    con.execute(
        "COPY (FROM (VALUES (1, 'a ', 1), (1, 'b', 2), (2, 'a', 1), (2, 'b', 0)) v(id, item, n)) "
        "TO 's.parquet'"
    )
    assert (
        counts(sqlmine.itemsets("s.parquet", basket="id", item="item", where="n > 0", min_count=1))
        == LONG_COUNTS
    )


def test_codes_stay_text_however_late_they_come():
    content = "id,item\n" + "".join(f"{n},7\n" for n in range(30_000)) + "x,007\nx,NA\nx,yes\n07,7\n"
    result = mine("s.csv", content, max_size=1)
    assert (counts(result), result.summary["baskets"]) == ({"7": 30_001, "007": 1, "NA": 1, "yes": 1}, 30_002)


@pytest.mark.parametrize(
    "where", ["qty > 9", "PRICE < 2.5", "year(day) = 2021", 'hour("sold at") = 9', "zip = '007'", "id = '2'"]
)
def test_other_columns_are_typed_for_where(where):
    content = (
        "id,item,qty,price,day,sold at,zip\n"
        "1,a,9,10.0,2020-12-31,2020-12-31 08:00,7\n"
        "2,b,10,2.25,2021-01-01,2021-01-01T09:30:00,007\n"
        "3,c,,,,,\n"
    )
    assert counts(mine("s.csv", content, basket="id", item="item", where=where)) == {"b": 1}


def test_onehot_and_attributes():
    assert counts(mine("s.csv", "id,a,b\nx,2,yes\ny,1,\n", shape="onehot", basket="id")) == LONG_COUNTS
    found = counts(mine("s.csv", "n,windy\n1,TRUE\n2,\n10,\n11,\n", shape="attributes", bins=2, max_size=1))
    assert found == {"n=1..2": 2, "n=10..11": 2, "windy=TRUE": 1}


def test_one_item_however_its_accents_and_spaces_are_stored():
    assert counts(mine("s.csv", "id,item\n1,café noir\n2,cafe\u0301\u00a0noir\n")) == {"café noir": 2}


def test_an_empty_onehot_row_with_an_id_is_a_basket():
    result = mine("s.csv", "id,a,b\nx,1,1\ny,1,\nz,,\n,,\n", shape="onehot", basket="id")
    assert (counts(result), result.summary["baskets"]) == (LONG_COUNTS, 3)


def test_a_wide_file_is_trimmed_and_typed_too():
    header = ",".join(f"c{n}" for n in range(60))
    content = f"{header}\n" + " 0 ," * 59 + " 2 \n" + "," * 59 + f"\n{header}\n" + "0," * 59 + "10\n"
    result = mine("s.csv", content, shape="onehot", where="c59 < 9")
    assert (counts(result), result.summary["baskets"]) == ({"c59": 1}, 1)


@pytest.mark.parametrize("padding", [*" \t\n\0\xa0\u202f\u3000\ufeff", "   "])
def test_names_and_cells_are_trimmed_alike(padding):
    """Python trims the header and SQL the cells. If they differed, a repeated header would be a basket."""
    header = f'"id{padding}","item{padding}"\n'
    content = f'{header}1,"a{padding}"\n1,b\n{header}2,a\n'
    assert counts(mine("s.csv", content, basket="id", item="item")) == LONG_COUNTS


def test_a_column_that_a_file_without_a_header_lacks():
    with pytest.raises(InputError, match=r"no column 'Item', and its line 1 looks like data.*--header-row 0"):
        sqlmine.itemsets(write("s.csv", "1,tea,Monday\n1,jam,Monday\n"), item="Item")


@pytest.mark.parametrize("options", [{"shape": "onehot"}, {"shape": "baskets"}])
def test_a_row_of_units(options):
    path = write("s.csv", "id,a,b\n-,,\n1,x,x\n")
    with pytest.raises(InputError, match=r"line 2 of s\.csv looks like a row of units"):
        sqlmine.itemsets(path, basket="id", **options)
    assert sqlmine.itemsets(path, basket="id", header_row=1, **options).summary["baskets"] == 2
