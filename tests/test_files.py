import gzip

import pytest
from helpers import counts, write

import sqlmine
from sqlmine import InputError

LONG = "id,item\n1,a\n1,b\n2,a\n"
LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.csv", LONG),
        ("s.CSV.GZ", gzip.compress(LONG.encode())),
        ("s.tsv", LONG.replace(",", "\t")),
        ("s.txt", LONG.replace(",", "|")),
        ("s.csv", LONG.replace(",", ";")),
        ("s.csv", "\ufeff" + LONG.replace("\n", "\r\n")),
        ("s.csv", "\n\n" + LONG.replace("\n", "\n\n")),
        ("s.csv", '"id","item"\n 1 ,"a"\n1,\u00a0b\t\n2,a \n2,\n'),
        ("s.dat", "a b \n\na\n"),
        ("s.dat.gz", gzip.compress(b"a\tb\r\n a  a")),
    ],
)
def test_formats(name, content):
    result = mine(name, content)
    assert (counts(result), result.summary["baskets"], result.name) == (LONG_COUNTS, 2, "s")


def test_parquet_items_are_trimmed_text(con):
    con.execute(
        "COPY (FROM (VALUES (1, 'a ', 1), (1, 'b', 2), (2, 'a', 1), (2, 'b', 0)) v(id, item, n)) "
        "TO 's.parquet'"
    )
    assert (
        counts(sqlmine.itemsets("s.parquet", basket="id", item="item", where="n > 0", min_count=1))
        == LONG_COUNTS
    )


@pytest.mark.parametrize(
    ("content", "baskets", "expected"),
    [
        ("a\nb\na,b\na,b\n", 4, {"a": 3, "b": 3}),
        ("a,b,c\na,,\nb,,\n,,\n", 3, {"a": 2, "b": 2, "c": 1}),
        ("a\na;b\nb;1,5 l\n", 3, {"a": 2, "b": 2, "1,5 l": 1}),
        (
            '"nuts, salted", "a ""b""",12" pizza\n"",x\n',
            2,
            {"nuts, salted": 1, 'a "b"': 1, '12" pizza': 1, "x": 1},
        ),
        ("\ufeffa\r\n#b\r\n", 2, {"a": 1, "#b": 1}),
    ],
)
def test_a_basket_per_line(content, baskets, expected):
    result = mine("s.csv", content, shape="baskets", max_size=1)
    assert (result.summary["baskets"], counts(result)) == (baskets, expected)


def test_codes_stay_text_however_late_they_come():
    content = "id,item\n" + "".join(f"{n},7\n" for n in range(30_000)) + "x,007\nx,NA\nx,yes\n07,7\n"
    result = mine("s.csv", content, max_size=1)
    assert (counts(result), result.summary["baskets"]) == ({"7": 30_001, "007": 1, "NA": 1, "yes": 1}, 30_002)


def test_hashes_and_apostrophes_are_plain_text():
    assert counts(mine("s.csv", "id,item\n#1001,No #5\n#1002,Ben's\n")) == {"No #5": 1, "Ben's": 1}


def test_the_named_file_is_read_and_its_columns_are_its_own():
    write("item=2024/sales1.csv", "id,item\n1,wrong\n")
    assert counts(mine("item=2024/sales[1].csv", LONG)) == LONG_COUNTS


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


def test_a_given_delimiter():
    assert counts(mine("s.txt", "a:b,c\n", shape="baskets", delimiter=":", max_size=1)) == {"a": 1, "b,c": 1}


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("s.csv", "", {}, "the file is empty"),
        ("s.dat", " \n\n", {}, "the file is empty"),
        ("s.csv", "id,item\n", {}, "no rows"),
        ("s.csv", LONG + "3,a,b\n", {}, "(?i)line: 5.*Found: 3"),
        ("s.csv", LONG + '3,"a\n4,b\n', {}, "(?i)line: 5"),
        ("s.csv", 'a,"b\nc\n', {"shape": "baskets"}, "quote is not closed"),
        ("s.csv", "id,ID\n1,a\n", {}, "more than one column"),
        ("s.csv.gz", LONG, {}, "Not a gzipped file"),
        ("s.parquet", LONG, {}, "cannot read s.parquet"),
    ],
)
def test_a_broken_file_names_the_cause(name, content, options, message):
    with pytest.raises(InputError, match=message):
        mine(name, content, **options)


@pytest.mark.parametrize("name", ["s.csv.gz", "s.dat.gz"])
def test_a_cut_off_gzip_is_an_error(name):
    whole = gzip.compress(("id,item\n" + "".join(f"{n},item{n % 977}\n" for n in range(200_000))).encode())
    with pytest.raises(InputError, match=f"cannot read {name}"):
        mine(name, whole[: len(whole) * 3 // 4])
