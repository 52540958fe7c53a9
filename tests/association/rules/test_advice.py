"""What the summary says when nothing passes."""

import shlex

import pytest
from support.helpers import query, rows, write

import sqlmine


def test_nothing_frequent_gives_empty_typed_tables(con, algorithm):
    result = sqlmine.rules([[1, 1], [2], [3]], db=con, into="x", min_support=0.9, algorithm=algorithm)
    assert "the best support is 1/3" in result.summary["notes"][0]
    assert [rows(result, part) for part in result.tables] == [[], [], [], []]
    assert query(con, "DESCRIBE x_rules")[0][:2] == ("antecedent", "INTEGER[]")
    assert query(con, "DESCRIBE x_l1")[0][:2] == ("item_1", "INTEGER")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--min-support", "0.9"], "commonest items is 2/6"),
        (["--min-count", "3"], "commonest items is 2/6"),
        (["--min-confidence", "0.9"], "the best confidence is 2/3"),
        (["--min-lift", "3"], "the best lift is 1.33"),
    ],
)
def test_the_command_to_try_finds_rules(cli, options, reason):
    write("my baskets.csv", "a,b\na,b\na\nb\nc\nc\n")
    first = cli("rules", "my baskets.csv", "--shape", "baskets", "--exclude-item", "c", *options)
    assert first.exit_code == 0
    assert reason in first.stdout
    program, *words = shlex.split(first.stdout.split("Try: ")[1].splitlines()[0])
    assert program == "sqlmine"
    assert "2 rules" in cli(*words).stdout


def test_a_hint_has_only_what_was_given_and_names_support_when_that_is_in_the_way(cli):
    write("b.csv", "a,b\n" * 10 + "a\n" * 90 + "b\n" * 90 + "x,y\n" * 9)
    hint = cli("rules", "b.csv", "--shape", "baskets", "--min-count", 10).stdout.splitlines()[1]
    assert "Support is in the way too: a rule that passes is in 9 baskets" in hint
    assert hint.endswith("Try: sqlmine rules b.csv --shape baskets --min-count 9")


def test_a_hint_on_support_fits_segments_and_lift(db):
    held = ["ab"] * 4 + ["a", "b"] * 20 + ["xy"] * 3
    lines = [f"{number},{item},north\n" for number, items in enumerate(held) for item in items]
    source = write("s.csv", "basket,item,shop\n" + "".join(lines))
    options = {"segment": "shop", "min_segment_baskets": 1, "min_count": 4, "min_lift": 2}
    result = sqlmine.rules(source, basket="basket", item="item", db=db, **options)
    assert result.summary["notes"][0].endswith("Try: min_support=None, min_count=3")


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ({"significant": 0.05}, "Rules left out by --significant: 2."),
        ({"consequent": "b", "min_confidence": 1}, "the best confidence is 2/3"),
        ({"containing": "c"}, "No rule of the items that"),
        ({"consequent": "b", "min_lift": 9}, "the best lift is 1.33"),
    ],
)
def test_an_empty_result_says_why(options, note):
    result = sqlmine.rules([["a", "b"], ["a", "b"], ["a"], ["c"]], **options)
    assert result.summary["rules"] == 0
    assert any(note in given for given in result.summary["notes"])
