"""Which row of a file is its header."""

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine.core.errors import LimitError

LONG = "id,item\n1,a\n1,b\n2,a\n"
LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


def test_named_columns_find_the_header_in_any_case():
    content = "Report,May,2024\n ID ,ITEM,n\n1,a,1\n1,b,1\n2,a,1\n"
    assert counts(mine("s.csv", content, basket="id", item="item")) == LONG_COUNTS


def test_a_given_header_row():
    assert counts(mine("s.csv", "1,a\n1,b\n2,a\n", header_row=0)) == LONG_COUNTS
    assert counts(mine("s.csv", "x,y\n" + LONG, header_row=2)) == LONG_COUNTS
    assert counts(mine("s.csv", "item 1,item 2\na,b\na\n", shape="baskets", header_row=1)) == LONG_COUNTS


def test_the_limit_on_columns():
    with pytest.raises(LimitError, match="10,001 columns"):
        mine("s.csv", ",".join(f"c{n}" for n in range(10_001)) + "\n" + "0," * 10_000 + "1\n", shape="onehot")
