"""`--segment`."""

import pandas
import pytest
from support.helpers import rows, write

import sqlmine
from sqlmine import InputError, LimitError


def shops(baskets_by_shop):
    made = [
        (f"{shop} {n}", item, shop)
        for shop, all in baskets_by_shop.items()
        for n, b in enumerate(all)
        for item in b
    ]
    return {
        "source": pandas.DataFrame(made, columns=["b", "i", "shop"]),
        "basket": "b",
        "item": "i",
        "segment": "shop",
    }


def test_small_segments_are_listed():
    result = sqlmine.rules(**shops({"big": ["ab"] * 100, "kiosk": ["ac"] * 99, None: ["a"] * 3}))
    assert (result.summary["baskets"], result.summary["skipped_segments"]) == (100, ["kiosk"])
    assert "Baskets left out for having no segment: 3." in result.summary["notes"]
    assert [tuple(row.values()) for row in rows(result, "segments")] == [
        ("big", 100, 2, True),
        ("kiosk", 99, 2, False),
    ]
    assert rows(result, "l2") == [
        {"segment": "big", "item_1": "a", "item_2": "b", "count": 100, "support": 1}
    ]


@pytest.mark.parametrize(
    "limit", [{}, {"max_itemsets": 100, "max_size": 2}, {"max_rules": 100, "max_size": 2}]
)
def test_a_limit_names_the_segment(limit):
    sizes = {"airport": [[1, 2]] * 200, "depot": [range(40)] * 100, "mall": [[1, 3]] * 300}
    with pytest.raises(LimitError, match="in segment 'depot', at a count of 2 in 100 baskets"):
        sqlmine.rules(**shops(sizes), **limit)


def test_the_statements_do_not_grow_with_the_segments(tmp_path):
    def statements(segments):
        sqlmine.rules(**shops({str(n): ["abc"] * 100 for n in range(segments)}), show_sql="trace.sql")
        return (tmp_path / "trace.sql").read_text().count("CREATE ")

    assert statements(20) == statements(4)


@pytest.mark.parametrize("shape", ["onehot", "attributes"])
def test_segments_and_customers_of_records(shape):
    path = write("t.csv", "shop,who,a,b\n" + "x,ann,yes,yes\nx,bob,yes,yes\ny,ann,yes,\n" * 2)
    result = sqlmine.rules(path, shape=shape, segment="shop", min_segment_baskets=1, customer="who")
    assert [(row["segment"], row["count"], row["customers"]) for row in rows(result)] == [("x", 4, 2)] * 2


def test_where_may_compare_a_files_segment_as_a_number_but_not_its_key():
    path = write("t.csv", "b,i,year\n1,a,999\n2,a,2024\n3,a,2024\n")
    options = {"basket": "b", "item": "i", "segment": "year", "min_segment_baskets": 1}
    assert rows(sqlmine.rules(path, where="year > 2000", **options), "l1")[0]["segment"] == 2024
    with pytest.raises(InputError, match="'b' is read as text, as keys and items are"):
        sqlmine.rules(path, where="b > 1", **options)


def test_a_rerun_may_gain_and_lose_columns(db):
    given = shops({"x": ["ab"] * 100})
    for segment in (None, "shop", None):
        result = sqlmine.rules(**given | {"segment": segment}, label=segment and "b", db=db)
        assert (
            ("segment" in rows(result, "l2")[0]) == ("consequent_labels" in rows(result)[0]) == bool(segment)
        )
