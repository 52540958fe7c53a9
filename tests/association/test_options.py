"""How the options of `itemsets` and `rules` are converted and refused."""

import pytest
from support.helpers import write
from support.receipts import baskets

import sqlmine
from sqlmine import InputError


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 0}, "--min-count 1"),
        ({"min_support": 2}, "--min-support 2% or --min-count 2"),
        ({"min_support": 500}, "mean --min-count 500"),
        ({"min_support": "0,05"}, "mean 0.05"),
        ({"min_support": float("nan")}, "takes a number"),
        ({"min_support": "1/0"}, "takes a number"),
        ({"min_confidence": 80}, "80% or 0.8"),
        ({"min_confidence": -0.1}, "from 0 to 1"),
        ({"min_lift": -1}, "negative"),
        ({"min_count": 0}, "--min-count takes a whole number"),
        ({"min_count": 0.5}, "--min-count takes a whole number"),
        ({"max_size": 1}, "at least 2"),
        ({"algorithm": "apriory"}, "Did you mean 'apriori'"),
        ({"shape": "wide"}, "long, baskets, onehot, attributes"),
        ({"keep_candidates": True}, "needs --algorithm apriori"),
        ({"memory_limit": "plenty"}, "such as 4GB"),
        ({"threads": 0}, "--threads"),
    ],
)
def test_a_bad_option_is_refused_with_what_was_meant(options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.rules(baskets("ab"), **options)


def test_options_are_converted_where_they_are_checked():
    import numpy as np

    result = sqlmine.rules(
        baskets("abc abc"),
        max_size=np.int64(2),
        min_count=np.uint8(2),
        top=np.int32(3),
        min_confidence=np.float32(0.5),
        max_rules=None,
        algorithm=None,
        wait=None,
    )
    [run] = sqlmine.runs(db=result.db, limit=np.int64(1)).summary["runs"]
    assert (result.summary["rules"], run["options"]["max_size"]) == (3, 2)


SALES = "b,i,shelf,price,note\n1,tea,hot,2,ok\n1,jam,sweet,3,ok\n2,tea,cold,2,free\n2,jam,sweet,3,1\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "lift"}, "--by needs --top"),
        ({"top": 1, "by": "lfit"}, "Did you mean 'lift'"),
        ({"top": 1, "by": "value"}, "--by value needs --value"),
        ({"top": 0}, "--top takes a whole number"),
        ({"significant": 5}, "Did you mean 5%"),
        ({"within": "shelf"}, "--within needs --negative"),
        ({"items": "products.csv"}, "--items needs an option that names one of its columns"),
        ({"min_segment_baskets": 5}, "needs --segment"),
        ({"segment": "shelf"}, "no segment has the 100 baskets .* the largest has 2"),
        ({"consequent": "te"}, "--consequent 'te' is not among the items. Did you mean 'tea'"),
        ({"containing": ["tea", "ham"]}, "--containing 'ham' is not among"),
        ({"hierarchy": "shelf"}, "item 'tea' is in both 'cold' and 'hot'"),
        ({"value": "note"}, "'note' is not one: it holds 'free'"),
        ({"value": ["price"] * 30}, "--value must be under"),
        ({"label": "title"}, "--label: t.csv has no column 'title'"),
        ({"items": "products.csv", "label": "title"}, "with --items-key"),
        ({"items": "products.csv", "items_key": "title", "label": "sku"}, "lists none of the items"),
        (
            {"items": "products.csv", "items_key": "sku", "label": "title", "consequent": "Good"},
            "one of jam, tea",
        ),
        ({"items": "products.csv", "label": "title", "show_sql": "products.csv"}, "would overwrite"),
        (
            {"shape": "attributes", "item": None, "value": "price"},
            "needs a source with a row per basket and item",
        ),
    ],
)
def test_refusals(options, message):
    write("products.csv", "sku,title\ntea,Good\njam,Good\n")
    with pytest.raises(InputError, match=message):
        sqlmine.rules(write("t.csv", SALES), **{"basket": "b", "item": "i", **options})
