import math
import random
from collections import Counter

import pandas
import pytest
from support.analysis_oracle import analysed, expected_columns
from support.helpers import rows
from support.plans import prune_at_once, vary_plans
from support.receipts import PLACES, receipts

import sqlmine
from sqlmine.association.itemsets import containment, fpgrowth
from sqlmine.association.measures import definitions as measures
from sqlmine.association.rules import negative
from sqlmine.association.tables import ResultTables


def some(rng, most):
    return rng.sample(sorted(PLACES), rng.randint(1, most))


# Each gives the keywords for one option.
OPTIONS = {
    "consequent": lambda rng: {"consequent": some(rng, 3)},
    "antecedent": lambda rng: {"antecedent": some(rng, 3)},
    "containing": lambda rng: {"containing": some(rng, 2)},
    "top": lambda rng: {
        "top": rng.choice([1, 3, 20]),
        "by": rng.choice([*sorted(measures.BOUNDED), "coverage", "zhang"]),
    },
    "top_by_count": lambda rng: {"top": rng.choice([2, 7]), "by": "count"},
    "metrics": lambda rng: {"metrics": True},
    "significant": lambda rng: {"significant": rng.choice(["0.01", "0.4"])},
    "non_redundant": lambda rng: {"non_redundant": True},
    "segment": lambda rng: {"segment": "store", "min_segment_baskets": 20},
    "label": lambda rng: {"label": "name"},
    "hierarchy": lambda rng: {"hierarchy": ["shelf", "aisle"]},
    "value": lambda rng: {"value": ["quantity", "price"]},
    "customer": lambda rng: {"customer": "buyer"},
    "min_customers": lambda rng: {"customer": "buyer", "min_customers": rng.randint(2, 6)},
    "min_adjusted_lift": lambda rng: {"min_adjusted_lift": rng.choice(["1.1", "1.5"])},
    "across": lambda rng: {"across": "aisle"},
    "either": lambda rng: {"either": True},
    "negative": lambda rng: {"negative": True, **rng.choice([{}, {"within": "aisle"}])},
}
THRESHOLDS = {
    "min_confidence": ["0", "0.3", "0.7"],
    "min_lift": ["1", "1.2"],
    "max_size": [2, 3, 4],
    "max_consequent": [1, 2],
    "min_support": ["0.07"],
    "max_basket_size": [3],
}


def keyed(result, part):
    sides = ["items"] if part == "itemsets" else ["antecedent", "consequent"]
    found = rows(result, part)
    by_key = {(row.get("segment"), *(tuple(row[side]) for side in sides)): row for row in found}
    assert len(by_key) == len(found), "a row is repeated"
    return by_key


def assert_agrees(found, expected):
    assert found.keys() == expected.keys()
    for key, row in found.items():
        for name in row.keys() & expected[key].keys():
            value = expected[key][name]
            is_exact = value is None or isinstance(value, int)
            # Adjusted lift is rounded to six places, which the excess multiplies.
            margin = 1e-2 if name.startswith("excess") else 2e-6 if name == "adjusted_lift" else 0
            is_close = not is_exact and math.isclose(row[name], value, rel_tol=1e-7, abs_tol=margin)
            assert row[name] == value if is_exact else is_close, (
                key,
                name,
            )


def compare(db, rng, options):
    made = receipts(rng)
    if options.get("segment"):  # each store numbers its own receipts
        numbers = {
            key: n
            for store in ("north", "south")
            for n, key in enumerate({row.basket for row in made if row.store == store})
        }
        made = [row._replace(basket=numbers.get(row.basket, row.basket)) for row in made]
    frame = pandas.DataFrame(made).convert_dtypes()
    result = sqlmine.rules(frame, db=db, basket="basket", item="item", **options)
    sizes = Counter(
        key[:2] for key in {(options.get("segment") and row.store, row.basket, row.item) for row in made}
    )
    most = options.get("max_basket_size", math.inf)
    expected = analysed(
        [row for row in made if sizes[options.get("segment") and row.store, row.basket] <= most], options
    )
    itemsets = keyed(result, "itemsets")
    columns = expected_columns(options, levels=max((len(items) for _, items in itemsets), default=0))
    assert set(result.tables) == set(columns), "other tables"
    for part in columns:
        assert set(result.to_arrow(part).column_names) == columns[part], f"other columns in {part}"
        if part.endswith("rules") or part == "rule_metrics":
            assert_agrees(keyed(result, part), expected["rules" if part == "rule_metrics" else part])
    is_narrowed = result.summary["is_narrowed"]
    assert_agrees(
        itemsets,
        {key: expected["itemsets"][key] for key in itemsets} if is_narrowed else expected["itemsets"],
    )
    if options.get("label") and most == math.inf:
        names = Counter((row.item, row.name) for row in made if row.name)
        labels = dict(sorted(sorted(names, reverse=True), key=names.get))  # the last of an item wins
        for row in rows(result, "rules"):
            assert row["antecedent_labels"] == [labels.get(item, item) for item in row["antecedent"]]
    return result, expected


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("option", OPTIONS)
def test_each_option(con, option, seed):
    rng = random.Random(f"{option} {seed}")
    compare(con, rng, {"min_count": rng.randint(2, 6), **OPTIONS[option](rng)})


@pytest.mark.parametrize("seed", range(60))
def test_options_together(con, seed, monkeypatch):
    rng = random.Random(seed)
    vary_plans(monkeypatch, rng)
    if seed % 2:
        prune_at_once(monkeypatch)
    monkeypatch.setattr(negative, "DENSE_KEY_LIMIT", rng.choice([0, 2**22]))
    monkeypatch.setattr(fpgrowth, "_PAIRS_AT_ONCE", rng.choice([1, 10**9]))
    monkeypatch.setattr(fpgrowth, "_MIN_PARTITION_ROWS", 50)
    monkeypatch.setattr(containment, "MASK_BITS", rng.choice([2, 63]))
    options = {
        "min_count": rng.randint(2, 5),
        "algorithm": rng.choice(["auto", "apriori", "eclat", "fpgrowth"]),
    }
    options |= {name: rng.choice(values) for name, values in THRESHOLDS.items() if rng.random() < 0.3}
    for option in rng.sample(sorted(OPTIONS), rng.randint(2, 5)):
        options |= OPTIONS[option](rng)
    compare(con, rng, options)


@pytest.mark.parametrize("part", ["rule_metrics", "either_rules", "negative_rules"])
def test_the_oracle_misses_a_table(con, monkeypatch, part):
    add = ResultTables.add_rules
    monkeypatch.setattr(
        ResultTables,
        "add_rules",
        lambda self, added, *rest: added.suffix == part or add(self, added, *rest),
    )
    with pytest.raises(AssertionError, match="other tables"):
        compare(con, random.Random(0), {"min_count": 9, "metrics": True, "either": True, "negative": True})


@pytest.mark.parametrize("measure", ["leverage", "zhang", "opportunity"])
def test_the_oracle_misses_a_measure(con, monkeypatch, measure):
    add = ResultTables.add_rules

    def add_without(tables, name, rules, columns):
        add(tables, name, rules, [column for column in columns if column != measure])

    monkeypatch.setattr(ResultTables, "add_rules", add_without)
    with pytest.raises(AssertionError, match="other columns"):
        compare(con, random.Random(0), {"min_count": 9, "metrics": True, "value": ["quantity", "price"]})


def test_every_option_when_nothing_is_frequent(con):
    rng = random.Random(0)
    options = {name: value for option in OPTIONS.values() for name, value in option(rng).items()}
    result, _ = compare(con, rng, options | {"min_count": 1000})
    assert (result.summary["itemsets"], result.summary["negative_rules"]) == (0, 0)


@pytest.mark.parametrize(
    ("names", "further"),
    [
        ("segment label hierarchy value customer metrics either", {"negative": True, "within": "aisle"}),
        ("segment non_redundant", {"consequent": ["ale", "figs"], "top": 3, "by": "conviction"}),
        (
            "value significant",
            {"antecedent": ["dates", "eggs"], "containing": ["ale"], "top": 2, "by": "value"},
        ),
        ("top_by_count", {}),
    ],
)
def test_on_every_engine(db, names, further):
    rng = random.Random(0)
    options = {"min_count": 3, "max_size": 3, **further}
    for name in names.split():
        options |= OPTIONS[name](rng)
    result, expected = compare(db, rng, options)
    assert all(expected[part] for part in result.tables if part.endswith("rules"))
