"""ARFF files."""

import gzip
from datetime import date

import pytest
from support.helpers import counts, rows, write

import sqlmine
from sqlmine import InputError

TEA_AND_JAM = {"tea": 3, "jam": 2, "jam tea": 2}


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


TYPED = """% A comment, with commas
@RELATION	'the weather'

@ATTRIBUTE	grade {1, 2, '3 or more'} % in stars
@attribute 'wind speed' REAL
@attribute age integer [0, 99]
@attribute day date "dd/MM/yyyy"
@attribute code string
@data
1, 1.5, 007, "01/02/2024", 12
% another
'3 or more', ?, 2, ?, '?'
2, 1e-300, 3, "03/02/2024", 'it\\'s'
"""


def flags(values, data):
    return f"@relation r\n@attribute tea {values}\n@attribute jam {values}\n@data\n{data}\n"


def test_columns_have_the_types_that_the_file_declares():
    path = write("s.arff", TYPED)
    found = counts(mine(path, max_size=1, bins=2))
    assert {
        "grade=1",
        "grade=2",
        "grade=3 or more",
        "age=3..7",
        "age=2",
        "code=12",
        "code=?",
        "code=it's",
    } < set(found)
    assert {f"day={date(2024, 2, 1)}", "wind speed=1.5", "wind speed=1e-300"} < set(found)
    assert len(found) == 12
    readings = {
        row["attribute"]: row["reading"] for row in rows(sqlmine.tree(path, target="code"), "attributes")
    }
    assert readings == {"grade": "text", "wind speed": "number", "age": "number", "day": "date"}


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (flags("{t}", "t,t\nt,t\nt,?\n?,?"), {}),
        (flags("{0,1}", "1,1\n1,1\n1,0\n0,0"), {"shape": "onehot"}),
        (flags("{t}", "{0 t,1 t}\n{0 t, 1 t}\n{0 t}\n{}"), {}),
        (flags("{f,t}", "{0 t,1 t}\n{0 t,1 t}\n{0 t,1 f}\n{}"), {}),
        (flags("{yes,no}", "{}\n{}\n{1 ?}\n{0 no,1 no}"), {}),
        (flags("numeric", "{0 2,1 0.5}\n{0 1,1 1}\n{0 1}\n{}"), {}),
        (flags("{nao,sim}", "{0 sim,1 sim}\n{0 sim,1 sim}\n{0 sim}\n{}"), {"present": "sim"}),
    ],
)
def test_a_matrix(db, content, options):
    result = mine(write("s.arff", content), db=db, **options)
    assert (counts(result), result.summary["baskets"]) == (TEA_AND_JAM, 4)


def test_what_a_sparse_row_omits_is_zero_or_the_first_value():
    content = "@relation r\n@attribute n numeric\n@attribute class {a,b}\n@data\n{0 5,1 b}\n{}\n{0 ?}\n"
    found = counts(mine(write("s.arff", content), shape="attributes", max_size=1))
    assert found == {"n=0": 1, "n=5": 1, "class=a": 2, "class=b": 1}


def test_named_columns_are_long_and_any_text_file_will_do():
    content = (
        "\ufeff@relation r\r\n@attribute id numeric\r\n@attribute item string\r\n@data\r\n1,thé\r\n1,jam\r\n"
    )
    path = write("s.arff.gz", gzip.compress(content.encode()))
    assert counts(mine(path, basket="id", item="item"))["jam thé"] == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (flags("{t}", "t,t\nt,u"), "value u not found.*line 6"),
        (flags("{t}", "t,t\nt,t,'5%'"), "format in line 6"),
        (flags("numeric", "1,2\n1,two"), "'two'.* is not a number"),
        (flags("relational", ""), "line 2 declares no attribute"),
        (flags("{" + "a," * 200 + "b c}", ""), "line 2 .* needs quotes"),
        (flags("date", "today,?"), "today"),
        (flags("{t}", ""), "no rows"),
        ("id,item\n1,a\n", "as ARFF"),
    ],
)
def test_a_broken_file(content, message):
    with pytest.raises(InputError, match=message):
        mine(write("s.arff", content))


def test_public_files(public):
    assert sqlmine.itemsets(public / "soybean.arff", min_support=0.9).summary["baskets"] == 683
    tree = sqlmine.tree(public / "credit-g.arff", target="class")
    assert (tree.summary["rows"], tree.summary["algorithm"]) == (1000, "c45")
    assert [row["reading"] for row in rows(tree, "attributes")].count("number") == 7
