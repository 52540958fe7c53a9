"""A seeded shop with two branches, two families of products that sell together, and prices."""

import random

import pandas as pd

import sqlmine

LABELS = {
    1: "Tea cup red",
    2: "Tea cup blue",
    3: "Tea cup green",
    4: "garden spade",
    5: "garden fork",
    6: "=1+1",
}
COLUMNS = {"basket": "receipt", "item": "code", "label": "name"}


def sales():
    chance, rows = random.Random(1), []
    for receipt in range(400):
        family = [1, 2, 3] if chance.random() < 0.6 else [4, 5]
        codes = [code for code in family if chance.random() < 0.8] + [6] * (chance.random() < 0.3)
        branch = "North" if receipt % 3 else "south"
        rows += [(receipt, code, LABELS[code], 1.5 * code, branch) for code in codes]
    return pd.DataFrame(rows, columns=["receipt", "code", "name", "price", "branch"])


def mined(db=None, **options):
    options = {"into": "shop", "value": "price", "segment": "branch", "min_confidence": 0.25} | options
    return sqlmine.rules(sales(), db=db, **COLUMNS, **options)
