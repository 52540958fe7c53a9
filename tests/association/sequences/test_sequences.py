"""`sequences` against a search of each customer's purchases."""

import json
import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import pairwise, product
from pathlib import Path
from statistics import median

import pandas
import pytest
from support.helpers import AWKWARD_TEXT, notes, rows, write

import sqlmine
from sqlmine import InputError, LimitError
from sqlmine.association.sequences import levels

START, DAY = datetime(1969, 12, 25), timedelta(days=1)
COLUMNS = {"customer": "who", "time": "day", "item": "what"}


def frame(made):
    return pandas.DataFrame(made, columns=["who", "day", "what"]).assign(day=lambda f: START + f["day"] * DAY)


def purchases(seed):
    """With ties in time, items that recur, and rows that are there twice."""
    rng = random.Random(seed)
    return [
        (f"c{who}", rng.randrange(14), rng.choices("abcde", [8, 5, 3, 2, 0.3])[0])
        for who in range(30)
        for _ in range(rng.randrange(1, 12))
    ]


def matches(history, steps, within):
    """The times of every match."""
    times = [[day for day, item in history if item == step] for step in steps]
    return [
        match
        for match in product(*times)
        if all(0 < later - earlier <= within for earlier, later in pairwise(match))
    ]


def by_brute_force(made, min_count, within, max_size):
    """Each frequent sequence's count, and for a rule its median days and adjusted lift."""
    histories = defaultdict(set)
    for who, day, item in made:
        histories[who].add((day, item))
    bought = Counter(item for history in histories.values() for _, item in history)
    counts, measures, prefixes = {}, {}, [()]
    while prefixes:
        prefix = prefixes.pop()
        for item in bought:
            steps = (*prefix, item)
            held = [found for history in histories.values() if (found := matches(history, steps, within))]
            if len(held) < min_count:
                continue
            counts[steps] = len(held)
            prefixes += [steps] * (len(steps) < max_size)
            if prefix:
                earliest = [min(match[::-1] for match in found) for found in held]
                expected = 0
                for history in histories.values():
                    ends = {match[-1] for match in matches(history, prefix, within)}
                    chances = sum(any(0 < day - end <= within for end in ends) for day, _ in history)
                    expected += 1 - (1 - bought[item] / bought.total()) ** chances
                measures[steps] = [
                    median(last - before for last, before, *_ in earliest),
                    len(held) / expected,
                ]
    return counts, measures


def found_in(result):
    return {tuple(row["steps"]): row["count"] for row in rows(result, "sequences")}


def rules_of(result):
    return {"".join([*row["antecedent"], row["consequent"]]) for row in rows(result)}


@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize(("within", "max_size"), [(None, None), (3, None), (None, 3), (1, 2)])
def test_against_brute_force(db, seed, within, max_size):
    made = purchases(seed)
    options = {"within": within and f"{within}d", "max_size": max_size, "min_count": 3, "min_confidence": 0.3}
    result = sqlmine.sequences(frame(made), **COLUMNS, **options, db=db)
    counts, measures = by_brute_force(made, 3, within or 99, max_size or 99)
    assert found_in(result) == counts
    confident = {steps for steps in measures if 10 * counts[steps] >= 3 * counts[steps[:-1]]}
    assert rules_of(result) == set(map("".join, confident))
    for rule in rows(result):
        steps = (*rule["antecedent"], rule["consequent"])
        confidence = counts[steps] / counts[steps[:-1]]
        wanted = [counts[steps] / 30, confidence, confidence * 30 / counts[steps[-1:]], *measures[steps]]
        names = ("support", "confidence", "lift", "median_days", "adjusted_lift")
        assert [rule[name] for name in names] == pytest.approx(wanted, rel=1e-5)


def test_within_the_earliest_match_is_not_always_the_right_one():
    made = [(1, 0, "a"), (1, 1, "b"), (1, 20, "a"), (1, 22, "b"), (1, 24, "c")]
    found = found_in(sqlmine.sequences(frame(made), **COLUMNS, within="2d", min_count=1))
    assert {"".join(steps) for steps in found} == {"a", "b", "c", "ab", "bc", "abc"}


@pytest.mark.parametrize("within", [None, "20d"])
def test_uneven_customers_raise_lift_but_not_adjusted_lift(within):
    rng = random.Random(0)
    made = [
        (who, rng.randrange(365), rng.randrange(12))
        for who in range(4000)
        for _ in range(rng.choice([1] * 6 + [30]))
    ]
    found = rows(sqlmine.sequences(frame(made), **COLUMNS, within=within, max_size=2, min_confidence=0))
    assert len(found) == 144
    assert median(rule["adjusted_lift"] for rule in found) == pytest.approx(1, abs=0.02)
    assert all(0.7 < rule["adjusted_lift"] < 1.3 for rule in found)
    assert within or all(rule["lift"] > 2 for rule in found)


@pytest.mark.parametrize(
    ("options", "is_wanted"),
    [
        ({"antecedent": ["A", "b"]}, lambda rule: set(rule["antecedent"]) <= {"a", "b"}),
        ({"consequent": "C"}, lambda rule: rule["consequent"] == "c"),
        ({"containing": ["b", "C"]}, lambda rule: {"b", "c"} <= {*rule["antecedent"], rule["consequent"]}),
        ({"min_lift": 0.8}, lambda rule: rule["lift"] >= 0.8),
    ],
)
def test_constraints_and_the_filters_of_show_agree(options, is_wanted):
    sales = frame(purchases(0)).assign(name=lambda f: f["what"].str.upper())
    shared = COLUMNS | {"label": "name", "min_count": 4, "max_size": 3}
    everything = sqlmine.sequences(sales, **shared)
    wanted = list(filter(is_wanted, rows(everything)))
    assert 0 < len(wanted) < everything.summary["rules"]
    assert rows(sqlmine.sequences(sales, **shared, **options)) == wanted
    assert rows(sqlmine.show(everything, **options)) == wanted


def test_top_and_the_minimum_adjusted_lift():
    shared = COLUMNS | {"source": frame(purchases(0)), "min_count": 4, "max_size": 2}
    everything = rows(sqlmine.sequences(**shared, min_confidence=0))
    assert rows(sqlmine.sequences(**shared, top=3)) == everything[:3]
    strong = [rule for rule in everything if rule["adjusted_lift"] >= 1.1]
    assert rows(sqlmine.sequences(**shared, min_confidence=0, min_adjusted_lift=1.1)) == strong != []


def test_a_basket_has_one_time_and_a_window_keeps_it_whole():
    text = "receipt,who,day,what\n1,x,2024-01-01 09:00,a\n1,x,2024-01-01 09:01,b\n2,x,2024-01-02 23:59,c\n"
    source = write("t.csv", text + "2,x,2024-01-03 00:00,d\n3,,2024-01-02,e\n4,x,,e\n")
    options = COLUMNS | {"min_count": 1, "max_size": 2, "until": "2024-01-02"}
    assert rules_of(sqlmine.sequences(source, **options)) == {"ab", "ac", "bc"}
    result = sqlmine.sequences(source, **options, basket="receipt")
    assert rules_of(result) == {"ac", "ad", "bc", "bd"}
    assert (result.summary["rows_without_time"], result.summary["rows_without_customer"]) == (1, 1)


def test_other_forms_of_input():
    lists = pandas.DataFrame({"who": [1, 1], "day": [2.5, 1], "what": [["b", "c"], ["a"]]})
    result = sqlmine.sequences(lists, **COLUMNS, min_count=1)
    assert (rules_of(result), rows(result)[0]["median_days"]) == ({"ab", "ac"}, None)
    flags = write("t.csv", "who,day,a,b\nx,2024-01-02,1,0\nx,2024-01-01,0,1\n")
    assert rules_of(sqlmine.sequences(flags, customer="who", time="day", shape="onehot", min_count=1)) == {
        "ba"
    }
    shelves = pandas.DataFrame({"what": list("abc"), "shelf": list("ppq")})
    made = frame([(1, 0, "a"), (1, 0, "b"), (1, 1, "c"), (1, 2, "z")])
    assert rules_of(sqlmine.sequences(made, **COLUMNS, items=shelves, level="shelf", min_count=1)) == {"pq"}


def test_awkward_items_stay_text(db):
    made = frame([(1, day, item) for day, item in enumerate(AWKWARD_TEXT)])
    result = sqlmine.sequences(made, **COLUMNS, within="1d", min_count=1, containing=AWKWARD_TEXT, db=db)
    assert [[*rule["antecedent"], rule["consequent"]] for rule in rows(result)] == [AWKWARD_TEXT]


def test_an_empty_result_says_what_to_try():
    made = frame([(who, day, item) for who in range(40) for day, item in enumerate("ab"[: 1 + (who < 3)])])
    assert "min_confidence=0" in notes(sqlmine.sequences(made, **COLUMNS))
    assert "min_count=2" in notes(sqlmine.sequences(made, **COLUMNS, min_count=8))
    assert sqlmine.sequences(made, **COLUMNS, min_count=99).summary["sequences"] == 0


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"customer": None}, InputError, "give --customer and --time"),
        ({"item": None}, InputError, "needs --item"),
        ({"time": "order", "within": "3d"}, InputError, "holds numbers"),
        ({"consequent": "z"}, InputError, "not among the items"),
        ({"max_itemsets": 9}, LimitError, "past --max-itemsets"),
        ({"max_rules": 9}, LimitError, "past --max-rules"),
        ({"max_comparisons": 9}, LimitError, "up to 2 steps would take about"),
    ],
)
def test_a_refusal_leaves_the_earlier_result(con, options, error, message):
    sales = frame(purchases(0)).assign(order=1)
    earlier = sqlmine.sequences(sales, **COLUMNS, max_size=2, db=con)
    with pytest.raises(error, match=message):
        sqlmine.sequences(sales, **COLUMNS | options, db=con)
    assert len(rows(earlier)) == earlier.summary["rules"]


def test_an_endless_habit_is_refused(monkeypatch):
    monkeypatch.setattr(levels, "MAX_STEPS", 3)
    assert (
        sqlmine.sequences(frame([(1, day, "a") for day in range(3)]), **COLUMNS, min_count=1).summary["rules"]
        == 2
    )
    with pytest.raises(LimitError, match="more than 3 steps"):
        sqlmine.sequences(frame([(1, day, "a") for day in range(4)]), **COLUMNS, min_count=1)


def test_it_is_read_like_any_result(cli):
    frame(purchases(0)).assign(name=lambda f: f["what"].str.upper()).to_csv("shop.csv", index=False)
    keys = {"command": "sequences", "source": "shop.csv", "label": "name", "within": "2d", **COLUMNS}
    write("jobs.toml", "[jobs.x]\n" + "".join(f'{key} = "{value}"\n' for key, value in keys.items()))
    assert "sequences from 30 customers" in cli("run", "jobs.toml").stdout
    assert "A → B" in cli("show", "x_sequences", "--limit", 50).stdout
    assert cli("export", "x", "rules.json").exit_code == cli("report", "x", "x.html").exit_code == 0
    first = json.loads(Path("rules.json").read_text())[0]
    assert first["consequent_label"] == first["consequent"].upper()
    assert "What comes next in x" in Path("x.html").read_text()
    assert "x_sequence_rules" in cli("drop", "x").stdout


def test_the_groceries_dataset(public):
    sales = pandas.read_csv(public / "Groceries_dataset.csv")
    sales["Date"] = pandas.to_datetime(sales["Date"], dayfirst=True)
    spans = sales.groupby(["itemDescription", "Member_number"])["Date"].agg(["min", "max"])
    columns = {"customer": "Member_number", "time": "Date", "item": "itemDescription"}
    found = found_in(sqlmine.sequences(public / "Groceries_dataset.csv", **columns))
    first, last = spans.loc["whole milk", "min"].align(spans.loc["soda", "max"])
    assert found["whole milk", "soda"] == (first < last).sum()
