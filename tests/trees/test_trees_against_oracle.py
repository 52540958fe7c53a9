import random
from pathlib import Path

import pyarrow as pa
import pytest
from support import tree_oracle
from support.helpers import query, rows, sql_name

import sqlmine
from sqlmine.trees import encode as encoding
from sqlmine.trees import grow as growth


def random_records(rng, count, numeric="", nulls=0.0, words="abcd"):
    """Five attributes, A to E. The label follows the first three, with some noise."""
    ranges = {name: rng.randint(5, 40) if name in numeric else rng.randint(2, len(words)) for name in "ABCDE"}
    records = []
    for _ in range(count):
        codes = {name: rng.randrange(size) for name, size in ranges.items()}
        score = sum(codes[name] / ranges[name] for name in "ABC") + rng.gauss(0, 0.15)
        cells = {name: code if name in numeric else words[code] for name, code in codes.items()}
        cells = {name: None if rng.random() < nulls else cell for name, cell in cells.items()}
        records.append(cells | {"label": "low" if score < 0.9 else "mid" if score < 1.4 else "high"})
    return records


def weighted(records):
    return [({name: record[name] for name in "ABCDE"}, record["label"], 1) for record in records]


def assert_same_tree(result, expected):
    paths, found = {}, {}
    for node in rows(result):
        test = (node["attribute"], node["operator"], node["value"])
        path = paths[node["node_id"]] = (*paths[node["parent_id"]], test) if node["depth"] else ()
        found[path] = (pytest.approx(node["count"], abs=1e-4), node["prediction"], node["is_leaf"])
    assert found == {path: node[:3] for path, node in expected.items()}


def assert_same_answers(db, result, expected, records):
    fresh = pa.Table.from_pylist([{"id": n, **record} for n, record in enumerate(records)])
    predicted = sqlmine.predict(fresh, model=result, into="answers")
    answers = query(db, "SELECT id, prediction, probability FROM answers ORDER BY id")
    shares_missing = result.summary["algorithm"] == "c45"
    right = [tree_oracle.predict(expected, record, shares_missing) for record in records]
    assert [row[1:] for row in answers] == [(label, pytest.approx(share, abs=1e-4)) for label, share in right]
    exported = Path(sqlmine.export(result, "tree.sql", table="fresh")).read_text()
    query(
        db,
        f"CREATE VIEW fresh AS SELECT id, {', '.join(sql_name(db, name) for name in 'ABCDE')} FROM answers",
    )
    assert (
        query(db, f"SELECT id, prediction, probability FROM ({exported}) AS exported ORDER BY id") == answers
    )
    assert predicted.summary["rows"] == len(records)


@pytest.mark.parametrize("seed", range(12))
def test_id3(db, seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(encoding, "_COLUMNS_AT_ONCE", rng.choice([2, 64]))
    monkeypatch.setattr(growth, "_MOST_LANES", rng.choice([1, 8]))
    monkeypatch.setattr(encoding, "_RECORDS_PER_PACKED_VALUE", rng.choice([1, 256]))
    records = random_records(rng, rng.randint(8, 150), nulls=rng.choice([0, 0.1]))
    limits = {"max_depth": rng.choice([None, None, 2]), "min_leaf": rng.choice([1, 1, 3])}
    result = sqlmine.tree(pa.Table.from_pylist(records), db=db, target="label", **limits)
    expected = tree_oracle.id3(weighted(records), "ABCDE", **limits)
    assert_same_tree(result, expected)
    assert_same_answers(db, result, expected, random_records(rng, 60, nulls=0.15, words="abcde"))


@pytest.mark.parametrize("seed", range(14))
def test_c45(db, seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(encoding, "_COLUMNS_AT_ONCE", rng.choice([2, 64]))
    monkeypatch.setattr(growth, "_MOST_LANES", rng.choice([1, 8]))
    monkeypatch.setattr(encoding, "_RECORDS_PER_PACKED_VALUE", rng.choice([1, 256]))
    monkeypatch.setattr(growth, "_COARSE_FROM_CELLS", seed % 2 * 10**9)
    numeric, prune = rng.choice(["", "A", "ACE", "ABCDE"]), rng.choice([True, False])
    records = random_records(rng, rng.randint(30, 200), numeric, nulls=rng.choice([0, 0.1]))
    result = sqlmine.tree(pa.Table.from_pylist(records), db=db, target="label", algorithm="c45", prune=prune)
    expected = tree_oracle.c45(weighted(records), numeric, prune)
    assert_same_tree(result, expected)
    assert_same_answers(db, result, expected, random_records(rng, 60, numeric, nulls=0.15, words="abcde"))


@pytest.mark.parametrize("options", [{"algorithm": "id3"}, {"holdout": 0.3}, {"folds": 2}])
def test_any_row_order_and_thread_count_gives_the_same_tables(con, options):
    rng = random.Random(1)
    records = random_records(rng, 300, "AC", nulls=0.1)
    tables = []
    for threads in (1, 4):
        rng.shuffle(records)
        result = sqlmine.tree(
            pa.Table.from_pylist(records), db=con, target="label", threads=threads, **options
        )
        tables.append({table: query(con, f"FROM {table} ORDER BY ALL") for table in result.tables.values()})
    assert tables[0] == tables[1]


def test_coarse_buckets_lose_no_cut_among_thousands_of_values(con, monkeypatch):
    con.execute(
        "CREATE TABLE t AS SELECT *, (a + b * b + hash(a) % 100 / 200)::INT AS label FROM ("
        "SELECT hash(range) % 99991 / 99991 AS a, hash(-range) % 3001 / 3001 AS b, "
        "hash(range, 1) % 9973 AS c FROM range(6000))"
    )
    tables = []
    for cells in (0, 10**9):
        monkeypatch.setattr(growth, "_COARSE_FROM_CELLS", cells)
        result = sqlmine.tree("t", db=con, target="label", max_depth=5)
        tables.append((rows(result), rows(result, "gains")))
    assert tables[0] == tables[1]
    assert len(tables[0][0]) > 20
