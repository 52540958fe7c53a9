"""`--negative`."""

from support.helpers import rows

import sqlmine


def test_substitutes_that_never_meet():
    baskets = [["cola", "crisps"]] * 40 + [["soda", "crisps"]] * 40 + [["crisps"]] * 20
    found = rows(sqlmine.rules(baskets, negative=True), "negative_rules")
    assert [(r["antecedent"], r["consequent"], r["together"], r["expected"]) for r in found] == [
        (["cola"], ["soda"], 0, 16),
        (["soda"], ["cola"], 0, 16),
    ]
