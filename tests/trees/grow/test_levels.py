"""Where growth stops, and that it is repeatable."""

import random

import pyarrow as pa
import pytest
from support.helpers import query, rows
from support.random_trees import random_records
from support.tree_helpers import COLOURS, exported_classes, leaves, predicted_classes

import sqlmine
from sqlmine import LimitError
from sqlmine.trees.grow import levels


def test_one_class_gives_one_leaf(con):
    con.register("t", COLOURS[:2])
    result = sqlmine.tree("t", db=con, target="label")
    assert (leaves(result), rows(result, "gains")) == ({"": "yes"}, [])
    assert (
        predicted_classes(sqlmine.predict("t", model=result))
        == exported_classes(con, result, "t")
        == ["yes"] * 2
    )


@pytest.mark.parametrize(
    ("options", "stopped"),
    [
        ({"max_depth": 0}, 1),
        ({"max_depth": 1}, 2),
        ({"max_depth": 2}, 0),
        # The 5 and the 4 rows of the impure leaves cannot fill two branches of 3.
        ({"max_depth": 1, "min_leaf": 3}, 0),
    ],
)
def test_the_summary_says_when_max_depth_stopped_the_growth(fixtures, options, stopped):
    result = sqlmine.tree(fixtures / "deliveries.csv", target="on_time", algorithm="id3", **options)
    note = (
        f"Leaves that --max-depth {options['max_depth']} stopped with more than one class: {stopped}. "
        "A deeper tree may split them."
    )
    assert result.summary["notes"][:1] == ([note] if stopped else [])


def test_a_tree_past_the_depth_limit_is_refused(monkeypatch):
    monkeypatch.setattr(levels, "MAX_DEPTH", 0)
    with pytest.raises(LimitError, match="--max-depth"):
        sqlmine.tree(COLOURS, target="label")


@pytest.mark.parametrize("options", [{"algorithm": "id3"}, {"holdout": 0.3}, {"folds": 2}])
@pytest.mark.slow
def test_any_row_order_and_thread_count_gives_the_same_tables(con, options):
    rng = random.Random(1)
    records = random_records(rng, 300, "AC", nulls=0.1)
    tables = []
    for threads in (1, 4):
        rng.shuffle(records)
        result = sqlmine.tree(
            pa.Table.from_pylist(records), db=con, target="label", threads=threads, **options
        )
        tables.append({table: query(con, f"FROM {table} ORDER BY ALL") for table in result.tables.values()})
    assert tables[0] == tables[1]
