import json
import random

import pytest
from support.analysis_oracle import fisher, measures
from support.helpers import AWKWARD_TEXT, object_names, query

import sqlmine
from sqlmine import InputError


def test_the_lectures_rule_with_or(cli, fixtures, tmp_path):
    words = ("check", fixtures / "lecture_baskets.csv", "glue ⇒ beer or eggs", "--shape", "baskets")
    found = json.loads(cli(*words, "--json").stdout)
    assert (found["coverage"], found["confidence"]) == (0.25, 1)
    assert found["observed"] == [[5, 0], [6, 9]]
    assert found["expected"] == [[2.75, 2.25], [8.25, 6.75]]
    printed = cli(*words).stdout
    assert (
        "Of the 5 baskets that fit “glue”, 5 (100.0%) also fit “beer or eggs”; by chance, 2.8 would"
        in printed
    )
    assert "more than chance explains (p = 0.03," in printed
    assert list(tmp_path.iterdir()) == []


def random_side(rng):
    clauses = [
        [(item, rng.random() < 0.3) for item in rng.sample("abcde", rng.randint(1, 2))]
        for _ in range(rng.randint(1, 2))
    ]
    text = ", ".join(" or ".join("not " * negated + item for item, negated in clause) for clause in clauses)
    return text, lambda basket: all(any((item in basket) != negated for item, negated in c) for c in clauses)


@pytest.mark.parametrize("seed", range(25))
def test_against_brute_force(seed):
    rng = random.Random(seed)
    baskets = [list("abcde")] + [rng.choices("abcde", k=rng.randint(0, 5)) for _ in range(60)]
    (left, fits_left), (right, fits_right) = random_side(rng), random_side(rng)
    found = sqlmine.check(baskets, f"{left} => {right}").summary
    both = sum(fits_left(basket) and fits_right(basket) for basket in baskets)
    counts = both, sum(map(fits_left, baskets)), sum(map(fits_right, baskets))
    assert (found["count"], found["antecedent_count"], found["consequent_count"]) == counts
    if all(counts[1:]):
        basic, further = measures(*counts, 61)
        expected = basic | further | {"p_value_less": fisher(counts[1] - both, counts[1], 61 - counts[2], 61)}
        assert {name: found[name] for name in expected} == pytest.approx(
            {name: None if value is None else float(value) for name, value in expected.items()}
        )


def test_a_table_on_every_engine_and_nothing_is_stored(db):
    query(db, "CREATE TABLE t AS SELECT * FROM (VALUES (1, 7), (1, 8), (2, 7), (3, 9)) AS v(b, i)")
    found = sqlmine.check("t", "7 => not 9", db=db).summary
    assert (found["observed"], found["lift"]) == ([[2, 0], [0, 1]], 1.5)
    assert found["p_value"] == pytest.approx(1 / 3)
    assert object_names(db) == {"t"}


@pytest.mark.parametrize("item", [*AWKWARD_TEXT, "red or white", "not me", "a => b", 'say "hi"'])
def test_any_item_can_be_named_in_quotes(item):
    quoted = '"' + item.replace('"', '""') + '"'
    found = sqlmine.check([[item, "x"], ["x"], ["y"]], f"not {quoted} => x").summary
    assert found["observed"] == [[1, 1], [1, 0]]
    assert sqlmine.check([[item, "x"], ["x"], ["y"]], found["rule"]).summary["observed"] == found["observed"]


@pytest.mark.parametrize("rule", ['12" ruler => income=>50K', ' 12" ruler   ⇒income=>50K '])
def test_names_that_need_no_quotes(rule):
    assert sqlmine.check([['12" ruler', "income=>50K"]], rule).summary["count"] == 1


def test_a_side_that_no_basket_fits():
    answer = sqlmine.check([["a"], ["b"]], "a, b=>a")
    assert (answer.summary["support"], answer.summary["confidence"], answer.summary["lift"]) == (
        0,
        None,
        None,
    )
    assert "cannot be measured" in repr(answer)


@pytest.mark.parametrize("rule", ["", "a", "a =>", "=> b", "a => b => a", "a,, b => a", 'a => "b', "a => b,"])
def test_what_is_not_a_rule(rule):
    with pytest.raises(InputError, match="is not a rule"):
        sqlmine.check([["a", "b"]], rule)


def test_a_misspelt_item():
    with pytest.raises(InputError, match=r"no basket holds 'chese'\. Did you mean 'cheese'"):
        sqlmine.check([["cheese", "b"]], "chese => b")
