"""What the summary says when the baskets look misread."""

import re

import pandas as pd
import pytest
from support.helpers import notes, write

import sqlmine


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("line,item\n1,tea\n2,jam\n3,tea\n", {}, "Every basket has one item.*Check --basket, which is line"),
        ("tea jam\ntea jam\ntea\n", {"shape": "baskets"}, "whole lines, such as 'tea jam'.*--split space"),
        ("id,item\n1,tea;jam\n2,tea\n", {"split": ",", "delimiter": ","}, "Check --split"),
        ("shop,item\n1,tea\n1,jam\n", {}, "a single basket, because every row has the same shop"),
        ("id,item\n" + "".join(f"{n // 2},line{n}\n" for n in range(40)), {}, "No item is in two baskets"),
    ],
)
def test_a_misreading_stands_in_for_advice(content, options, message):
    result = sqlmine.rules(write("s.csv", content), min_count=2, **options)
    assert re.search(message, notes(result))
    assert "--min-" not in notes(result).partition("Try:")[0]


def test_near_twins_are_named_even_if_they_are_rare(db):
    baskets = [["Milk", "egg", "1.5 l"]] * 3 + [["milk", "15 l"], ["milk.", "egg"]]
    result = sqlmine.itemsets(baskets, min_count=3, db=db)
    assert "count as different items: 'Milk' and 'milk' and 'milk.'." in notes(result)


def test_only_the_commonest_near_twins_are_listed():
    baskets = [list("abcde"), list("ABCDE"), ["e", "d"]]
    assert notes(mine(baskets, max_size=5)).endswith(": 'D' and 'd'; 'E' and 'e'; 'A' and 'a'; and 2 more.")


def test_one_item_in_two_segments_is_no_twin():
    frame = pd.DataFrame({"id": [1, 1, 2, 2], "item": ["a", "b"] * 2, "shop": list("xxyy")})
    assert (
        notes(
            sqlmine.rules(frame, basket="id", item="item", segment="shop", min_segment_baskets=1, min_count=1)
        )
        == ""
    )


def test_a_missing_value_that_became_text():
    baskets = [["tea", "jam"], ["tea", "nan"]]
    assert notes(mine(baskets)).endswith("leave it out. Try: exclude_item=['nan']")
    assert notes(mine(baskets, exclude_item="nan")) == ""
    with pytest.raises(
        sqlmine.InputError, match=r"'nan' occurs more often than there are baskets.*exclude_item"
    ):
        mine([["tea", "jam", "egg"], *[["tea", "nan", "nan"]] * 3])


def test_a_basket_with_a_segment_in_some_rows_is_not_said_to_be_left_out():
    frame = pd.DataFrame({"id": [1, 1, 2, 2], "item": ["a", "b"] * 2, "shop": ["x", None, None, None]})
    said = notes(
        sqlmine.rules(frame, basket="id", item="item", segment="shop", min_segment_baskets=1, min_count=1)
    )
    assert "Baskets left out for having no segment: 1." in said
    assert "without those of their rows that have no segment: 1." in said
