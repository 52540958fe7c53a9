"""Pessimistic pruning. grow/test_c45.py compares it with the oracle's."""

import pandas as pd
import pytest

import sqlmine


@pytest.mark.parametrize(
    ("algorithm", "prune", "count"), [("c45", None, 1), ("c45", False, 3), ("id3", None, 3), ("id3", True, 1)]
)
def test_a_split_that_saves_one_training_error_is_pruned(algorithm, prune, count):
    frame = pd.DataFrame(
        {"x": list("p" * 7 + "q" * 8 + "rrr"), "label": list("a" * 6 + "b" + "a" * 7 + "b" + "abb")}
    )
    assert sqlmine.tree(frame, target="label", algorithm=algorithm, prune=prune).summary["leaves"] == count
