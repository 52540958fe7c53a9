"""A PostgreSQL source is read whole, whatever its types and whatever the caller's session has set."""

import math
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.helpers import counts, query, rows
from support.processes import wait_until

import sqlmine
from sqlmine import EngineError
from sqlmine.association import scan as reading

PARTITIONED = (
    "CREATE TABLE t (basket int, item text) PARTITION BY LIST (basket);"
    "CREATE TABLE early PARTITION OF t FOR VALUES IN (1, 2); "
    "CREATE TABLE late PARTITION OF t FOR VALUES IN (3, 4);"
    "INSERT INTO t SELECT generate_series(1, 4), 'a'"
)
RELOAD = "TRUNCATE late; INSERT INTO late VALUES (3, 'a'), (4, 'a')"
CASE_BLIND = "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"


@pytest.mark.parametrize(
    ("command", "options", "figure"),
    [
        (sqlmine.itemsets, {}, "baskets"),
        (sqlmine.itemsets, {"where": "item <> ''"}, "baskets"),
        (sqlmine.itemsets, {"shape": "attributes"}, "baskets"),
        (sqlmine.predict, {"model": "model"}, "rows"),
    ],
)
def test_a_partition_that_is_being_reloaded_is_read_whole(
    postgres, postgres_address, connect, command, options, figure
):
    postgres.execute(PARTITIONED)
    if "model" in options:
        sqlmine.tree("t", db=postgres, target="item", into="model")
    loader = connect(postgres_address, autocommit=False)
    loader.execute(RELOAD)
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(command, "t", db=postgres_address, **options)
        try:
            blocked = "SELECT 1 FROM pg_locks WHERE relation = 'late'::regclass AND NOT granted"
            wait_until(lambda: run.done() or query(postgres, blocked))
        finally:
            loader.commit()
        assert run.result().summary[figure] == 4


def test_a_partition_that_is_attached_during_the_reading_stops_the_run(
    postgres, postgres_address, monkeypatch
):
    postgres.execute(f"{PARTITIONED}; ALTER TABLE t DETACH PARTITION late")
    count_baskets = reading.count_baskets

    def then_attach(*arguments):
        baskets = count_baskets(*arguments)
        postgres.execute("ALTER TABLE t ATTACH PARTITION late FOR VALUES IN (3, 4)")
        return baskets

    monkeypatch.setattr(reading, "count_baskets", then_attach)
    with pytest.raises(EngineError, match=r"attached \w+.late while"):
        sqlmine.itemsets("t", db=postgres_address)


def test_sources_that_cannot_be_locked(postgres, postgres_admin):
    role = postgres.info.user
    postgres_admin.execute(
        f"CREATE TABLE {role}.t AS SELECT generate_series(1, 2) AS basket, 'a' AS item, 0 AS secret;"
        f"GRANT SELECT (basket, item) ON {role}.t TO {role}"
    )
    postgres.execute("CREATE MATERIALIZED VIEW m AS SELECT basket, item FROM t")
    for source in ("t", "m"):
        assert counts(sqlmine.itemsets(source, db=postgres, basket="basket", item="item")) == {"a": 2}


def test_no_result_depends_on_the_session(postgres):
    postgres.execute(
        "CREATE TABLE t AS SELECT n / 2 AS basket, n % 2 = 0 AS is_even, 0.1::float8 + 0.2 AS share, "
        "'2027-01-02 23:00Z'::timestamptz AS moment, '1 day'::interval AS span, 'é\\' AS word "
        "FROM generate_series(0, 5) AS n"
    )

    def mined():
        result = sqlmine.rules("t", db=postgres, shape="attributes", basket="basket", max_size=2)
        moments = sqlmine.itemsets("t", db=postgres, basket="basket", item="moment", into="m")
        exported = sqlmine.export(result, "out.csv", containing="word=é\\").read_text()
        return rows(result), rows(moments), exported

    expected = mined()
    postgres.execute(
        "CREATE FUNCTION cardinality(text[]) RETURNS int RETURN 0; "
        "CREATE FUNCTION unnest(int[]) RETURNS int RETURN 0;"
        "CREATE FUNCTION lower(text) RETURNS text RETURN ''; CREATE TEMPORARY TABLE pg_class ();"
        "CREATE AGGREGATE count(*) (sfunc = int8dec, stype = int8, initcond = 0);"
        f"SET search_path = {postgres.info.user}, pg_catalog; SET DateStyle = 'German'; "
        "SET TimeZone = 'Asia/Tokyo';"
        "SET IntervalStyle = 'iso_8601'; SET extra_float_digits = -3; SET standard_conforming_strings = off;"
        "SET client_encoding = 'LATIN1'; SET default_transaction_isolation = 'serializable'"
    )
    before = query(postgres, "SHOW ALL")
    assert mined() == expected
    assert query(postgres, "SHOW ALL") == before


def test_a_condition_means_what_it_would_in_the_callers_query(postgres):
    postgres.execute(
        "CREATE TABLE t AS SELECT generate_series(1, 2) AS basket, 'a' AS item, "
        "'2027-01-02 23:00Z'::timestamptz AS at;"
        "CREATE FUNCTION is_wanted(bigint) RETURNS bool RETURN true; SET TimeZone = 'Asia/Tokyo'; "
        "SET DateStyle = 'DMY'"
    )
    where = "is_wanted(basket) AND at::date = '03/01/2027'"
    result = sqlmine.itemsets("t", db=postgres, basket="basket", item="item", where=where)
    assert counts(sqlmine.show(result, where="is_wanted(count)")) == {"a": 2}


def test_reading_leaves_a_callers_transaction_as_it_was(postgres):
    result = sqlmine.itemsets([["a"]] * 2, db=postgres)
    postgres.execute("BEGIN; SET LOCAL TimeZone = 'Asia/Tokyo'; CREATE TABLE mine AS SELECT 1")
    before = query(postgres, "SHOW ALL")
    assert len(sqlmine.export(result, "out.csv").read_text().splitlines()) == 2
    with pytest.raises(sqlmine.InputError, match="--where"):
        sqlmine.show(result, where="nothing > 1")
    assert (query(postgres, "SHOW ALL"), query(postgres, "TABLE mine")) == (before, [(1,)])


def test_columns_with_collations_of_their_own(postgres):
    postgres.execute(
        'CREATE TABLE t (basket text COLLATE "C", item text COLLATE "en-x-icu", '
        'name text COLLATE "de-x-icu", '
        "kind text COLLATE \"sv-x-icu\"); INSERT INTO t SELECT b, i, upper(i), 'k' || i "
        "FROM generate_series(1, 2) AS b, unnest('{a,b}'::text[]) AS i"
    )
    options = {"db": postgres, "basket": "basket", "item": "item"}
    for _ in range(2):
        result = sqlmine.rules("t", label="name", hierarchy="kind", **options)
    assert counts(result)["a b"] == 2
    assert {row["count"] for row in sqlmine.show(result, containing="A").top()} == {2}
    assert sqlmine.diff(result).summary["before"]
    assert sqlmine.recommend(model=result, source="t", basket="basket", item="item").summary["baskets"] == 2


@pytest.mark.parametrize("kind", ["text COLLATE blind", "citext"])
def test_spellings_that_a_column_calls_equal_are_one_item(postgres, postgres_admin, kind):
    postgres_admin.execute("CREATE EXTENSION IF NOT EXISTS citext SCHEMA public")
    postgres.execute(
        f"{CASE_BLIND}; CREATE TABLE t (basket {kind}, item {kind}); INSERT INTO t VALUES "
        "('x', 'milk'), ('X', 'Tea'), ('x', 'bag'), ('y', 'Milk'), ('y', 'tea'), ('Y', 'BAG');"
        "CREATE TABLE lists AS SELECT array_agg(item) AS item, basket FROM t GROUP BY basket"
    )
    for source in ("t", "lists"):
        result = sqlmine.rules(source, db=postgres, basket="basket", item="item", exclude_item="Bag")
        assert (counts(result), result.summary["notes"]) == ({"Milk": 2, "Tea": 2, "Milk Tea": 2}, [])
    assert sqlmine.check("t", "MILK => tea", db=postgres).summary["observed"] == [[2, 0], [0, 0]]


def test_uuid_items_go_into_a_frame(postgres):
    item = "00000000-0000-0000-0000-000000000001"
    postgres.execute(f"CREATE TABLE t AS SELECT generate_series(1, 2) AS basket, '{item}'::uuid AS item")
    result = sqlmine.itemsets("t", db=postgres)
    assert list(result.to_pandas()["items"][0]) == result.to_pandas("l1")["item_1"].tolist() == [item]


def test_a_numeric_nan_is_missing(postgres):
    postgres.execute(
        "CREATE TABLE t (basket int, item numeric, price numeric(5, 2));"
        "INSERT INTO t VALUES (1, 1, 2), (1, 2, 2), (1, 'NaN', 'NaN'), (2, 1, 'NaN'), (2, 2, 2), "
        "(2, 'NaN', 2)"
    )
    options = {"db": postgres, "basket": "basket"}
    result = sqlmine.rules("t", item="item", value="price", **options)
    assert counts(result) == {"1": 2, "2": 2, "1 2": 2}
    assert not any(isinstance(v, float) and math.isnan(v) for row in rows(result) for v in row.values())
    assert counts(sqlmine.itemsets("t", shape="onehot", **options)) == {
        "item": 4,
        "price": 4,
        "item price": 3,
    }
    assert not any("NaN" in items for items in counts(sqlmine.itemsets("t", shape="attributes", **options)))
    model = sqlmine.tree("t", db=postgres, target="basket", attributes="item", into="model")
    assert sqlmine.predict("t", model=model).to_pandas()["price"].isna().sum() == 2
