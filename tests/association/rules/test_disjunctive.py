"""`--either`."""

from support.helpers import rows

import sqlmine


def test_the_lectures_glue(fixtures):
    result = sqlmine.rules(fixtures / "lecture_baskets.csv", shape="baskets", min_confidence=1, either=True)
    [found] = [row for row in rows(result, "either_rules") if row["antecedent"] == ["glue"]]
    assert (found["consequent"], found["coverage"], found["confidence"]) == (["beer", "eggs"], 0.25, 1)
