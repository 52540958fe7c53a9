"""Labels, taxonomies and product tables."""

import json

import pandas
from support.helpers import AWKWARD_TEXT, query, rows, write

import sqlmine


def test_a_product_table_with_awkward_text(db):
    query(
        db,
        "CREATE TABLE sales AS SELECT * FROM (VALUES (1, 7), (1, 8), (2, 7), (2, 8), (2, 9)) AS v(b, code)",
    )
    products = pandas.DataFrame({"Code": ["7", "8"], "name": AWKWARD_TEXT[:2], "${x}": AWKWARD_TEXT[2:4]})
    result = sqlmine.rules(
        "sales", db=db, items=products, label="name", hierarchy="${x}", consequent=AWKWARD_TEXT[0]
    )
    assert sorted((r["antecedent"], r["consequent_labels"]) for r in rows(result)) == [
        (["${x}=${x}"], AWKWARD_TEXT[:1]),
        (["8"], AWKWARD_TEXT[:1]),
    ]
    assert "Items that --items does not list, such as '9': 1." in result.summary["notes"]
    [(options,)] = query(db, "SELECT options FROM sqlmine_runs")
    assert json.loads(options)["items"] == "a DataFrame"


def test_a_product_table_beside_the_source_and_one_in_a_file(cli, public):
    common = (
        "--basket",
        "basket",
        "--item",
        "item",
        "--hierarchy",
        "level2",
        "--hierarchy",
        "level1",
        "--json",
    )
    listed = ("--items", public / "groceries_items.csv", "--items-key", "labels")
    found = [
        json.loads(cli("rules", public / "groceries_long.csv", *common, *more).stdout)
        for more in ((), listed)
    ]
    assert found[0]["levels"] == found[1]["levels"]
    assert found[0]["rules"] == found[1]["rules"] > 0


def test_categories_are_known_by_their_whole_path():
    path = write("t.csv", "b,i,shelf,aisle\n1,p,b > c,a\n1,q,c,a > b\n1,r,c,d\n1,s,c,\n")
    result = sqlmine.rules(path, basket="b", item="i", hierarchy=["shelf", "aisle"], min_count=1, max_size=2)
    shelves = sorted(row["item"] for row in rows(result, "item_details") if row["level"] == "shelf")
    assert shelves == ["shelf= > c", 'shelf="a > b" > c', 'shelf=a > "b > c"', "shelf=d > c"]
