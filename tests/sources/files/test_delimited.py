"""Text files as people save them, and the errors for broken or ambiguous ones."""

import gzip

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError

LONG = "id,item\n1,a\n1,b\n2,a\n"
LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}
NAMED = {"basket": "id", "item": "item"}


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.csv", LONG),
        ("s.CSV.GZ", gzip.compress(LONG.encode(), mtime=0)),
        ("s.tsv", LONG.replace(",", "\t")),
        ("s.txt", LONG.replace(",", "|")),
        ("s.csv", LONG.replace(",", ";")),
        ("s.csv", "\ufeff" + LONG.replace("\n", "\r\n")),
        ("s.csv", "\n\n" + LONG.replace("\n", "\n\n")),
        ("s.csv", '"id","item"\n 1 ,"a"\n1,\u00a0b\t\n2,a \n2,\n'),
        ("s.dat", "a b \n\na\n"),
        ("s.dat.gz", gzip.compress(b"a\tb\r\n a  a", mtime=0)),
    ],
)
def test_formats(name, content):
    result = mine(name, content)
    assert (counts(result), result.summary["baskets"], result.name) == (LONG_COUNTS, 2, "s")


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


@pytest.mark.parametrize(
    "content",
    [
        LONG.replace("\n", "\r"),
        "id,item\r\n1,a\n1,b\r2,a",
        "id,item\n1,a\n  \n,\n,,,\n1,b\n2,a\n\x1a",
        '"till\nid",item\r\n1,a\r\n1,b\r\n2,a\r\n',
        "id,item,\n1,a,\n1,b,\n2,a,\n",
        "id,item\n1,a,\n1,b,\n2,a,\n",
        "id,item,\n1,a\n1,b\n2,a\n",
        'id, item\n1, "a"\n1, b\n2, a\0\0\n',
        "'id','item'\n'1','a'\n'1','b'\n'2','a'\n",
        "sep=:\n" + LONG.replace(",", ":"),
        "Sales,\n,\n" + LONG,
        "Sales in May, 2024\n\n" + LONG.replace(",", ";"),
        "# Exported, by the till, on Monday\n# Store 2\n" + LONG,
        "Exported:,Monday\n" + LONG,
        "id,item\n1,a\n1,b\n\ufeffid,item\nid,item\n2,a\n",
        LONG.encode("utf-16"),
        LONG.replace(",", "\t").encode("utf-16-le"),
        gzip.compress(LONG.encode("utf-16"), mtime=0),
    ],
)
def test_a_file_as_people_save_it(content):
    result = mine("s.csv", content)
    assert (counts(result), result.summary["baskets"], result.summary["rows_without_key"]) == (
        LONG_COUNTS,
        2,
        0,
    )


def test_a_clean_file_has_no_notes_and_an_odd_one_says_what_was_assumed():
    named = {"basket": "id", "item": "item"}
    assert mine("s.csv", LONG, **named).summary["notes"] == []
    content = "Umsatz\nid;item;eur\n1;Käse;2,50\n2;Brot;1,20\n".encode("cp1252")
    result = mine("s.csv", content, **named, where="eur = 2.5")
    assert counts(result) == {"Käse": 1}
    notes = " ".join(result.summary["notes"])
    assert [word in notes for word in ("as cp1252;", "line 2", "';'", "decimal comma")] == [True] * 4


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("id,item,note\n1,a,x\n1,nuts, salted,\n", NAMED, "Line: 3.*Found: 4"),
        ("Sales\n\nid,item\n1,a\n1,b\n2\n2,a\n", {}, "Line: 6.*Found: 1"),
        ("id,item\n1,a,x\n2,b,y\n", {}, "Line: 2.*--shape baskets"),
        ("1,a\n1,b\n2,a\n", {}, "line 1 .* looks like data.*--header-row 0"),
        ("a,b,c\na\nb,c\n", {}, "--shape baskets, which it looks like"),
        ("id,a,b\n1,0,1\n2,1,1\n", {}, "--shape onehot, which it looks like"),
        ("id,a,b\n1,0,1\n2,1,1\n", {"shape": "baskets"}, "--shape onehot"),
        (LONG, {"shape": "baskets"}, "line 1 .* header.*--shape long"),
        (LONG, {"shape": "onehot"}, "--shape long"),
        ("Sales\n\na,b\na\nb\n", {"shape": "baskets"}, "line 1 .* title.*--header-row 1"),
        ('a\nb,"c\n', {"shape": "baskets"}, "not closed.*line 2"),
        ("id,a,b\nx,0,1\ny,1,1\nTotal,1,2\n", {"shape": "onehot", "basket": "id"}, "line 4 .* totals"),
        ("id;price, eur\n1;2,5\n2;3,5\n", {}, "give --delimiter"),
        ("id,item\n1,é\n".encode() + b"2,\xe9\n", {}, "line 3 is not utf-8"),
        (b"id,item\n1,\xe9\n", {"encoding": "utf-8"}, "line 2 is not utf-8"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "it is not text"),
        (LONG.encode("utf-16-le"), {"encoding": "utf-16"}, "--encoding"),
        (LONG, {"encoding": "hex"}, "--encoding takes a name"),
        (LONG, {"sheet": "May"}, "--sheet is for a workbook"),
        (LONG, {"header_row": 9}, "no names on that line"),
    ],
)
def test_an_ambiguous_file_names_the_cause_and_the_fix(content, options, message):
    with pytest.raises(InputError, match=message):
        mine("s.csv", content, **options)
