"""A basket per line."""

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine.core.errors import LimitError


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
