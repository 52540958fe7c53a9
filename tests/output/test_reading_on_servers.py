"""`show`, `export` and `report` give on PostgreSQL and Spark what they give on DuckDB."""

import json
import re

import pytest
from support import shop
from support.helpers import AWKWARD_TEXT

import sqlmine
from sqlmine import InputError
from sqlmine.engines import engine_name

pytestmark = pytest.mark.parametrize("db", ["postgres", "spark"], indirect=True)


def written(command, result, file, **options):
    return command(result, file, **options).read_text()


def page_without_run(result, **options):
    page = written(sqlmine.report, result, "page.html", **options)
    return re.sub(rf"{result.summary['run_id']}|on [\d: -]+ UTC", "", page.partition("<script>")[0])


@pytest.mark.every_engine
def test_rules(db, monkeypatch):
    sales = shop.sales().assign(code=lambda frame: [["B", *AWKWARD_TEXT][code - 1] for code in frame["code"]])
    options = {**shop.COLUMNS, "segment": "branch", "min_confidence": 0.25, "max_size": 3}
    results = [sqlmine.rules(sales, db=each, **options) for each in (None, db)]
    name = engine_name(db)
    monkeypatch.setattr(f"sqlmine.engines.{name}.transfer.BATCH_ROWS", {"postgres": 7, "spark": 25}[name])
    assert results[0].summary["rules"] > 50

    filters = {"containing": "${x}", "consequent": ["garden spade", "<script>"], "segment": "North"}
    filters |= {"min_count": 2, "min_lift": 0.5, "where": "leverage < 1", "sort": "antecedent desc"}
    here, there = (sqlmine.show(result, **filters).summary["shown"] for result in results)
    assert here["rows"]
    assert here == there
    assert sqlmine.show(results[1], containing="fork").top() == []
    with pytest.raises(InputError, match="--where on"):
        sqlmine.show(results[1], where="nothing > 1")

    for file, chosen in [
        ("out.csv", {"sort": "segment"}),
        ("out.json", {"limit": 30, "part": "itemsets"}),
        ("out.csv", {"limit": 3, "part": "l2"}),
        ("out.csv", {"min_lift": 99}),
    ]:
        here, there = (written(sqlmine.export, result, file, **chosen) for result in results)
        assert here == there
    here, there = (page_without_run(result, limit=20) for result in results)
    assert "segments taking turns" in here
    assert here == there


def test_a_tree(db):
    options = {"target": "branch", "attributes": "name", "holdout": 0.3, "max_depth": 1}
    tree = sqlmine.tree(shop.sales(), db=db, **options)
    page = page_without_run(tree)
    counts = re.findall(r'--share: [\d.]+">(\d+)<', page)
    assert sum(map(int, counts)) == tree.summary["tested_rows"]
    assert "name = garden fork" in page
    assert json.loads(written(sqlmine.export, tree, "out.json", part="tree_rules")) == tree.top(
        part="tree_rules"
    )
