"""`--as-number`."""

import pandas as pd
import pyarrow as pa
import pytest
from support.helpers import counts, notes, query, write

import sqlmine
from sqlmine import InputError

MONTHS = pd.DataFrame({"months": [f"{n:02}" for n in range(1, 41)], "class": ["new"] * 20 + ["old"] * 20})


@pytest.mark.parametrize("form", ["s.csv", "s.parquet", "frame"])
def test_the_summary_points_to_it(form):
    MONTHS.to_csv("s.csv", index=False)
    MONTHS.to_parquet("s.parquet")
    source = MONTHS if form == "frame" else form
    said = notes(sqlmine.tree(source, target="class"))
    assert said.count("give --as-number") == 1
    assert "looks like an id" not in said
    tree = sqlmine.tree(source, target="class", as_number="months")
    assert tree.summary["leaves"] == 2
    assert [row["prediction"] for row in sqlmine.predict(source, model=tree).top(40)] == list(MONTHS["class"])


def test_a_table(db):
    query(
        db,
        "CREATE TABLE t AS SELECT * "
        "FROM (VALUES (1, '01'), (1, '10'), (2, ' 1'), (2, ''), (2, '11')) AS v(id, sku)",
    )
    result = sqlmine.itemsets("t", as_number="sku", where="sku < 11", min_count=1, db=db)
    assert [row["items"] for row in result.top()] == [[1], [10], [1, 10]]


def test_a_stream_is_read_only_once():
    stream = pa.table({"id": [1, 1], "sku": ["01", "1.5"]}).to_reader()
    assert set(counts(sqlmine.itemsets(stream, as_number="sku", min_count=1))) == {"1.0", "1.5", "1.0 1.5"}


def test_the_formats_of_a_file():
    write("s.csv", "id;sku\n1;01,50\n1;-002,5\n2;1,5\n2;NA\n")
    assert counts(sqlmine.itemsets("s.csv", as_number="sku", min_count=2)) == {"1.5": 2}


@pytest.mark.parametrize("read", [str, pd.read_csv])
def test_a_word_is_refused(read):
    source = read(str(write("s.csv", "id,sku\n1,01\n1,tea\n")))
    with pytest.raises(InputError, match=r"'tea'.* not a number"):
        sqlmine.itemsets(source, as_number="sku")
