"""Compression, line ends and the longest line."""

import gzip

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError
from sqlmine.core.errors import LimitError

LONG = "id,item\n1,a\n1,b\n2,a\n"
LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


def test_the_named_file_is_read_and_its_columns_are_its_own():
    write("item=2024/sales1.csv", "id,item\n1,wrong\n")
    assert counts(mine("item=2024/sales[1].csv", LONG)) == LONG_COUNTS


@pytest.mark.parametrize("name", ["s.csv.gz", "s.dat.gz"])
def test_a_cut_off_gzip_is_an_error(name):
    whole = gzip.compress(("id,item\n" + "".join(f"{n},item{n % 977}\n" for n in range(200_000))).encode())
    with pytest.raises(InputError, match=f"cannot read {name}"):
        mine(name, whole[: len(whole) * 3 // 4])


def test_a_gzip_without_its_last_bytes_is_an_error():
    whole = gzip.compress(("id,item\n" + "".join(f"{n},item{n % 977}\n" for n in range(200_000))).encode())
    for broken in (whole[:-4], whole[:-9], whole[:-8] + bytes(8)):
        with pytest.raises(InputError, match=r"cannot read s\.csv\.gz"):
            mine("s.csv.gz", broken)


@pytest.mark.parametrize("late", ["2,a\r\n", "  \n2,a\n", ",,,\n2,a\n", "2,a\n\x1a"])
def test_an_irregular_line_however_late_it_comes(late):
    assert counts(mine("s.csv", "id,item\n" + "1,a\n1,b\n" * 40_000 + late)) == LONG_COUNTS


@pytest.mark.parametrize("rows_above", [0, 50_000])
def test_the_longest_line(rows_above):
    above = "id,item\n" + "1,a\n" * rows_above
    assert mine("s.csv", above + "2," + "x" * 500_000 + "\n").summary["baskets"] == 1 + bool(rows_above)
    with pytest.raises(LimitError, match=f"line {rows_above + 2:,} .* 8 MB"):
        mine("s.csv", above + "2," + "x" * 9_000_000 + "\n")
