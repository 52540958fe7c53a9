"""The gains and calibration curves, in a browser."""

import random
from itertools import accumulate

import pandas as pd
import pytest
from support.helpers import rows
from support.pages import texts
from support.random_trees import random_records

import sqlmine


def test_the_curves_are_those_of_the_deciles(opened):
    frame = pd.DataFrame(random_records(random.Random(1), 300, "AC")).replace("high", "<b>high")
    model = sqlmine.tree(frame, target="label", positive="<b>high", holdout="1/3", max_depth=2)
    page, deciles = opened(model), rows(model, "deciles")
    gains, calibration = (
        page.evaluate(f"document.getElementById('{name}-curve').data[1]") for name in ("gains", "calibration")
    )
    assert gains["x"] == pytest.approx([tenth / 10 for tenth in range(11)])
    assert gains["y"] == pytest.approx([0, *accumulate(row["lift"] / 10 for row in deciles)])
    assert [calibration["x"], calibration["y"]] == [
        [row[key] for row in deciles] for key in ("score", "rate")
    ]
    assert f"{model.summary['auc']:.3f} AUC" in texts(page, "#figures li")
    assert texts(page, ".tree b")[0] == f"{rows(model)[0]['score']:.1%} <b>high"
