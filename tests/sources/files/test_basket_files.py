"""A basket per line."""

import pytest
from support.helpers import counts, notes, write

import sqlmine
from sqlmine.core.errors import InputError, LimitError


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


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


def test_a_huge_basket_is_mined_if_few_of_its_items_are_frequent_and_refused_if_not(algorithm):
    items = [f"i{n}" for n in range(100_000)]
    options = {"min_count": 2, "algorithm": algorithm}
    write("s.dat", " ".join(items) + "\ni1 i2\n")
    assert counts(sqlmine.itemsets("s.dat", **options)) == {"i1": 2, "i2": 2, "i1 i2": 2}
    write("s.dat", " ".join(items) + "\n" + "\n".join(items))
    with pytest.raises(LimitError, match=r"100,000 frequent items.*--max-basket-size"):
        sqlmine.itemsets("s.dat", **options)


TEA_AND_JAM = {"tea": 3, "jam": 2, "jam tea": 2}


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("n,Item 1,Item 2\n2,tea,jam\n2,tea,jam\n1,tea,\n", {"basket": "n"}),
        ("n,Item 1,Item 2\n2,tea,jam\n2,tea,jam\n1,tea,\n", {"basket": "N", "header_row": 1}),
        ('Sales\n\nday,n,a,b\n,2,"tea",jam\n"1,2",2,tea,jam\n,1,tea\n', {"basket": ["day", "n"]}),
        ("2,tea,jam\n2,tea,jam\n1,tea\n", {"basket": "column1"}),
        ("  T1   tea jam\nT2 tea jam\nT3 tea\n", {"basket": "column1", "delimiter": "space"}),
        ("0,1,2\ntea,jam,\ntea,jam,\ntea,,\n", {}),
        (",0,1\n0,tea,jam\n1,tea,jam\n2,tea,\n", {}),
        ('"V1","V2"\n"tea","jam"\n"tea","jam"\n"tea",""\n', {}),
        ("Item 1,Item 2\ntea,jam\ntea,jam\ntea\n", {}),
        ("'tea';'jam'\n'tea';jam\ntea\n", {"quote": "'"}),
    ],
)
def test_headers_and_columns_without_items(content, options):
    result = mine("s.csv", content, shape="baskets", **options)
    assert (counts(result), result.summary["baskets"]) == (TEA_AND_JAM, 3)


def test_the_header_of_pandas_above_two_baskets():
    assert mine("s.csv", "0,1,2\ntea,jam,\ntea,jam,egg\n", shape="baskets").summary["baskets"] == 2


def test_a_first_basket_of_consecutive_numbers_is_a_basket():
    assert mine("s.csv", "0,1,2\n1,2\n0,2,5,7\n", shape="baskets").summary["baskets"] == 3
    assert mine("s.dat", "0 1 2\n1 2 3\n0 2 5\n").summary["baskets"] == 3


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("n,Item 1,Item 2\n2,tea,jam\n2,tea,jam\n1,tea,\n", {}, "Try: sqlmine itemsets s.csv .*--basket n$"),
        ("0,1,2\n1,2,\n5,1,2\n", {}, "numbers of the columns.*--header-row 1$"),
        ("a,b\nb,c\n", {"basket": "n"}, "no header with a column 'n'.*column1"),
        ('a;"Alpen" muesli\na;b\n', {}, "line 1.*--quote none$"),
        ("1 -1 2 -1 -2\n1 -1 -2\n", {}, "sequences.*--delimiter space --exclude-item -1 --exclude-item -2$"),
        ("a,b\nb,c\n", {"fill_down": "column1"}, "--fill-down is for a table"),
    ],
)
def test_two_meanings_are_refused_with_the_command_to_use(content, options, message):
    with pytest.raises(InputError, match=message):
        mine("s.csv", content, shape="baskets", **options)


@pytest.mark.parametrize(
    ("content", "options", "column"),
    [
        ("n,Item 1,Item 2\n2,tea,jam\n1,tea,\n", {"header_row": 1}, "n"),
        ("1,tea,jam\n2,tea,jam\n3,tea\n", {}, "column1"),
        ("T1,I1,I2\nT2,I1,I2\nT3,I2\n", {}, "column1"),
    ],
)
def test_a_column_that_looks_like_no_items_is_named(content, options, column):
    assert notes(mine("s.csv", content, shape="baskets", **options)).endswith(f"--basket {column}")


def test_a_column_that_is_left_out_can_choose_rows_and_name_recommendations(con):
    write("s.csv", "sale,Item 1,Item 2\nA,tea,jam\nB,tea,jam\nC,tea,\nD,,\n")
    options = {"shape": "baskets", "basket": "sale", "db": con}
    model = sqlmine.rules("s.csv", **options, min_confidence=0.5, where="sale <> 'A'", min_count=1)
    assert model.summary["baskets"] == 3
    [row] = sqlmine.recommend(source="s.csv", model=model, **options).top()
    assert (row["sale"], row["item"]) == ("C", "jam")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("1 2\n1 2\n", {}),
        ("# Two baskets\n1 2 \n1  2\n", {}),
        ("1 2:9:4 5\n1 2:7:3 4\n", {}),
        ("1 -1 2 -1 -2\n1 2 -1 -2\n", {"delimiter": "space", "exclude_item": [-1, -2]}),
    ],
)
def test_numbers_with_spaces_between_them(content, options):
    result = mine("s.txt", content, shape="baskets", **options)
    assert (counts(result), result.summary["baskets"]) == ({"1": 2, "2": 2, "1 2": 2}, 2)


def test_the_names_in_an_spmf_file_are_labels(db):
    names = "".join(f"@ITEM={n}=unsold {n}\n" for n in range(3, 2000))
    write("s.txt", f"@CONVERTED_FROM_TEXT\n{names}@ITEM=1=tea\n@ITEM=2=jam=red\n1 2\n1 2\n")
    itemsets = sqlmine.itemsets("s.txt", db=db)
    assert itemsets.summary["baskets"] == 2
    assert [row["labels"] for row in itemsets.top()] == [["tea"], ["jam=red"], ["tea", "jam=red"]]
    [rule] = sqlmine.rules("s.txt", antecedent="tea", db=db).top()
    assert (rule["antecedent"], rule["consequent_labels"]) == (["1"], ["jam=red"])
