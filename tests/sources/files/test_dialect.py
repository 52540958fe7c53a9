"""Separators and quotes."""

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError

LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


def test_hashes_and_apostrophes_are_plain_text():
    assert counts(mine("s.csv", "id,item\n#1001,No #5\n#1002,Ben's\n")) == {"No #5": 1, "Ben's": 1}


def test_a_given_delimiter():
    assert counts(mine("s.txt", "a:b,c\n", shape="baskets", delimiter=":", max_size=1)) == {"a": 1, "b,c": 1}


@pytest.mark.parametrize(
    "content",
    [
        "Sales, May\nStore 2, till 1\nid;item;eur\n1;a;2,5\n1;b;1,2\n2;a;2,5\n",
        "Sales, May\nid;item;price, eur\n1;a;2,5\n1;b;1,2\n2;a;2,5\n",
        "id,item,tags\n1,a,x|y|z|w\n1,b,x|y|z|w\n2,a,x|y|z|w\n",
        'id;item;note\n1;a;"x,y\nx,y\nx,y\nx,y\nx,y"\n1;b;\n2;a;\n',
        "id\titem\tnote, if any\n1\ta\t\n1\tb\t\n2\ta\tx, y\n",
        'id,item,folder\n1,a,"C:\\"\n1,b,"D:\\"\n2,a,\n',
        'id,item,size\n1,a,"12\\""\n1,b,\n2,a,\n',
    ],
)
def test_other_marks_do_not_hide_the_separator(content):
    assert counts(mine("s.csv", content, basket="id", item="item")) == LONG_COUNTS


@pytest.mark.parametrize("quoted", ['"a ""b"", c"', '"a \\"b\\", c"'])
def test_both_ways_to_escape_a_quote(quoted):
    assert counts(mine("s.csv", f"id,item\n1,{quoted}\n1,d\n", max_size=1)) == {'a "b", c': 1, "d": 1}


def test_quotes_that_are_plain_text():
    path = write("s.csv", 'id;item\n1;"Alpen" muesli\n1;milk\n')
    with pytest.raises(InputError, match=r"Try: sqlmine itemsets s.csv --quote none$"):
        sqlmine.itemsets(path)
    assert '"Alpen" muesli milk' in counts(sqlmine.itemsets(path, quote="none", min_count=1))


def test_another_quote():
    path = write("s.csv", "id,item\n1,'nuts, salted'\n1,'Bob''s'\n")
    assert "Bob's nuts, salted" in counts(sqlmine.itemsets(path, quote="'", min_count=1))


@pytest.mark.parametrize("options", [{"quote": "''"}, {"quote": " "}, {"quote": ";", "delimiter": ";"}])
def test_a_quote_that_cannot_be(options):
    with pytest.raises(InputError, match="--quote"):
        sqlmine.itemsets(write("s.csv", "id;item\n"), **options)
