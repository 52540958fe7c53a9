"""Small data for trees, and ways to read a tree and its predictions."""

import pandas as pd
import pytest
from support.helpers import query, rows, write

import sqlmine

COLOURS = pd.DataFrame({"colour": ["red", "red", "blue"], "label": ["yes", "yes", "no"]})


OK_IF_U_BUT_NOT_R = pd.DataFrame(
    [("p", "u", "yes"), ("q", "u", "yes")] * 10
    + [("p", "v", "no"), ("q", "v", "no")] * 4
    + [("r", "u", "no")] * 9
    + [("r", "v", "no")],
    columns=["a", "b", "ok"],
)


# A run takes many seconds there.
not_on_spark = pytest.mark.parametrize("db", ["con", "postgres"], indirect=True)


def leaves(result):
    return {" and ".join(rule["conditions"]): rule["prediction"] for rule in rows(result, "tree_rules")}


def predicted_classes(result):
    return [row["prediction"] for row in rows(result)]


def exported_query(model, table, **options):
    return sqlmine.export(model, "tree.sql", table=table, **options).read_text()


def exported_classes(con, model, table):
    """In the order of the table's rows, which the query by itself does not keep."""
    query(con, f"CREATE OR REPLACE VIEW numbered AS SELECT *, row_number() OVER () AS nth FROM {table}")
    select = f"SELECT prediction FROM ({exported_query(model, 'numbered')}) ORDER BY nth"
    return [label for (label,) in query(con, select)]


def predict_both_ways(db, model, select, *, early=None):
    """For a SELECT with an id, by `predict` and the same by the exported query.

    `early` is a query that was exported before there was a table to look at.
    """
    query(db, f"CREATE OR REPLACE VIEW fresh AS {select}")
    sqlmine.predict("fresh", db=db, model=model, into="scored")
    found = query(db, "SELECT prediction, probability FROM scored ORDER BY id")
    for sql in filter(None, [exported_query(model, "fresh"), early]):
        assert query(db, f"SELECT prediction, probability FROM ({sql}) AS exported ORDER BY id") == found
    query(db, "DROP VIEW fresh")
    return [prediction for prediction, _ in found]


def predict_file(model, text, **options):
    return [
        row["prediction"] for row in rows(sqlmine.predict(write("new.csv", text), model=model, **options))
    ]
