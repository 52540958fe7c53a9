"""`--split`, and the fields of records."""

import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.helpers import counts, is_spark, query, write

import sqlmine
from sqlmine import InputError

TEA_AND_JAM = {"tea": 3, "jam": 2, "jam tea": 2}


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


RECORDS = [
    {"id": 1, "items": [{"sku": "tea", "qty": 1}, {"sku": "jam", "qty": 2}]},
    {"id": 2, "items": [{"sku": "jam", "qty": 1}, {"sku": "tea", "qty": 2}]},
    {"id": 3, "items": [{"sku": "tea", "qty": 1}, {"qty": 4}]},
]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ('"tea,jam"\n"tea,jam"\n"tea"\n', {"shape": "baskets"}),
        ('sale,items\n1,"tea, jam"\n2,"jam ,tea,"\n3,tea\n', {}),
        ('sale,day,items\n1,1,"tea, jam"\n2,1,"tea, jam"\n3,1,tea\n', {"basket": "sale", "item": "items"}),
        ("""sale,items\n1,"['tea', 'jam']"\n2,"{'jam', 'tea'}"\n3,['tea']\n""", {}),
    ],
)
def test_whole_baskets_in_a_cell_are_split_or_refused(content, options):
    path = write("s.csv", content)
    assert counts(mine(path, split=",", **options)) == TEA_AND_JAM
    assert sqlmine.rules(path, split=",", min_confidence=0.5, **options).summary["rules"] == 2
    with pytest.raises(InputError, match=r"look like whole baskets.*Try: sqlmine itemsets s.csv .*--split ,"):
        mine(path, **options)


@pytest.mark.parametrize("shape", [None, "baskets"])
def test_without_a_key_each_row_is_a_basket(shape):
    path = write("s.csv", "day,items\n1,tea | jam\n1,tea | jam\n1,tea\n")
    assert counts(mine(path, item="items", split="|", shape=shape)) == TEA_AND_JAM


def test_a_series_of_texts():
    baskets = pd.Series(["tea jam", "tea jam", "tea", None])
    result = mine(baskets, split="space")
    assert (counts(result), result.summary["baskets"]) == (TEA_AND_JAM, 4)
    with pytest.raises(InputError, match="split=','"):
        mine(baskets)


def test_printed_lists_keep_their_commas_and_quotes(db):
    cells = [str(["nuts, salted", "Bob's"]), "['a' 'b']", "[1, 22]", "[]", "[new] c, (d)"]
    result = mine(pd.DataFrame({"items": cells}), split=",", max_size=1, db=db)
    assert set(counts(result)) == {"nuts, salted", "Bob's", "a", "b", "1", "22", "[new] c", "(d)"}
    assert result.summary["baskets"] == 5


@pytest.mark.parametrize("form", ["s.json", "s.jsonl", "s.parquet", "pandas", "arrow"])
def test_a_field_of_a_list_of_records(form):
    write("s.json", json.dumps(RECORDS))
    write("s.jsonl", "\n".join(map(json.dumps, RECORDS)))
    pq.write_table(pa.Table.from_pylist(RECORDS), "s.parquet")
    frames = {"pandas": pa.Table.from_pylist(RECORDS).to_pandas(), "arrow": pa.Table.from_pylist(RECORDS)}
    source = frames.get(form, form)
    assert counts(mine(source, item="items.sku")) == TEA_AND_JAM
    assert counts(mine(source, basket="id", item="Items.SKU", where="id::INT > 1")) == {
        "tea": 2,
        "jam": 1,
        "jam tea": 1,
    }
    with pytest.raises(InputError, match=r"holds records.*sku, qty.*--item items.sku"):
        mine(source)
    with pytest.raises(InputError, match=r"no field 'skus'. Did you mean 'sku'"):
        mine(source, item="items.skus")
    with pytest.raises(InputError, match=r"id"):
        mine(source, item="id.sku")


def test_a_column_of_that_very_name_wins():
    records = [{**record, "items.sku": ["egg", "ham"]} for record in RECORDS]
    assert set(counts(mine(write("s.json", json.dumps(records)), item="items.sku"))) == {
        "egg",
        "ham",
        "egg ham",
    }


def test_a_field_of_a_single_record():
    records = [{"id": 1, "line": {"sku": "tea"}}, {"id": 1, "line": {"sku": "jam"}}]
    for source in (write("s.json", json.dumps(records)), pa.Table.from_pylist(records)):
        assert counts(mine(source, basket="id", item="line.sku")) == {"tea": 1, "jam": 1, "jam tea": 1}


def test_a_field_of_json_in_a_table(db):
    kind = "STRING" if is_spark(db) else "JSON"
    rows = [f"SELECT CAST('{json.dumps(record['items'])}' AS {kind}) AS items" for record in RECORDS]
    query(db, f"CREATE TABLE t AS {' UNION ALL '.join(rows)}")
    assert counts(mine("t", item="items.sku", db=db)) == TEA_AND_JAM


def test_a_field_of_a_file_on_a_server(postgres):
    assert counts(mine(write("s.json", json.dumps(RECORDS)), item="items.sku", db=postgres)) == TEA_AND_JAM
