"""The commands, and the tables that they publish."""

import json
from pathlib import Path

import pandas as pd
from support.helpers import object_names
from support.tree_helpers import (
    COLOURS,
    leaves,
)

import sqlmine


def test_a_rule_keeps_only_its_tightest_bounds():
    frame = pd.DataFrame({"x": [1, 2, 3, 4] * 9, "label": list("abcd") * 9})
    assert set(leaves(sqlmine.tree(frame, target="label"))) == {
        "x <= 1",
        "x <= 2 and x > 1",
        "x > 2 and x <= 3",
        "x > 3",
    }


def test_a_tree_and_rules_share_a_name(con):
    rules = sqlmine.rules(COLOURS, db=con, shape="attributes")
    tree = sqlmine.tree(COLOURS, db=con, target="label")
    assert object_names(con) == {*rules.tables.values(), *tree.tables.values(), "sqlmine_runs"}
    assert sqlmine.show("data_rules", db=con).tables == rules.tables
    assert sqlmine.show("data", db=con, part="itemsets").tables == rules.tables
    assert sqlmine.show("data", db=con).tables == tree.tables


def test_the_commands(cli):
    COLOURS.to_csv("paint.csv", index=False)
    learned = cli("tree", "paint.csv", "--target", "label", "--no-prune")
    assert "├─ colour = blue → no (1 row, 100%)\n└─ colour = red → yes (2 rows, 100%)" in learned.stdout
    assert cli("show", "paint").stdout == learned.stdout
    assert "top 2 of 3 nodes" in cli("show", "paint", "--limit", "2").stdout
    predicted = cli("predict", "paint.csv", "--model", "paint", "--json")
    assert json.loads(predicted.stdout)["classes"] == {"yes": 2, "no": 1}
    assert "for 3 rows" in cli("show", "paint_predictions").stdout
    assert cli("export", "paint", "paint.sql").stdout == "Wrote paint.sql\n"
    assert 'FROM "paint" AS source' in Path("paint.sql").read_text()
    assert [cli("export", "paint", name).exit_code for name in ("paint.png", "nowhere/paint.dot")] == [2, 2]
