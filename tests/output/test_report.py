"""The report, as text and in headless Chromium."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from support import shop
from support.helpers import AWKWARD_TEXT, rows
from support.pages import has_dots, matching, texts

import sqlmine
from sqlmine import InputError

MARKUP = ["</script><script>document.title=1</script>", "<img src=x onerror=alert(1)>", "<b>&amp;", "<!--"]


def data_of(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', path.read_text())[1], parse_constant=pytest.fail)


def test_bundles_have_names_counts_and_the_money_of_one_rule(opened):
    result = shop.mined(segment=None, exclude_item=6)
    page = opened(result)
    assert sorted(texts(page, "article h3")) == ["Tea cup", "garden"]
    garden = page.locator("article", has_text="garden")
    best = max((r for r in rows(result) if r["antecedent"] in ([4], [5])), key=lambda r: r["confidence"])
    assert texts(garden, ".figures b")[:2] == [str(best["count"]), f"{best['value']:,.0f}"]
    assert f"Of {best['antecedent_count']} baskets with" in garden.inner_text()
    assert sorted(texts(garden, ".chips li")) == ["garden fork", "garden spade"]
    has_dots(page, 14)
    garden.get_by_text("See 2 rules").click()
    assert matching(page) == 2
    has_dots(page, 2)
    page.click("#rules .focus")
    assert matching(page) == 14


def test_the_table_searches_sorts_and_pages(opened):
    result = shop.mined()
    page, every = opened(result), rows(result)
    assert matching(page) == len(every)
    values = sorted(rule["value"] for rule in every)
    for expected in (values[::-1], values):
        page.click("#rules th:has-text('Value')")
        assert texts(page, "#rules td:nth-child(8)") == [f"{value:,.2f}" for value in expected[:20]]
    page.click("#rules .next")
    assert texts(page, "#rules td:nth-child(8)") == [f"{value:,.2f}" for value in values[20:40]]
    page.fill("#rules input", "FORK south")
    assert matching(page) == sum(
        r["segment"] == "south" and 5 in r["antecedent"] + r["consequent"] for r in every
    )


def test_a_segment_and_a_dot_of_the_network_narrow_the_page(opened):
    result = shop.mined()
    page, south = opened(result), [rule for rule in rows(result) if rule["segment"] == "south"]
    page.select_option("#segment", "south")
    assert matching(page) == len(south)
    assert {card.get_attribute("data-segment") for card in page.locator("article:visible").all()} == {"south"}
    assert page.text_content("#network-about").startswith("For south.")
    place = texts(page, "#network .annotation-text").index("garden fork")
    dot = page.locator("#network .point").nth(place)
    dot.hover(force=True)
    page.wait_for_selector("#network .hovertext")
    dot.click(force=True)
    assert matching(page) == sum(5 in rule["antecedent"] + rule["consequent"] for rule in south)


def test_users_text_stays_text(opened):
    items = [*MARKUP, *AWKWARD_TEXT]
    page = opened(sqlmine.rules([[item, "plain"] for item in items] * 2 + [["other"]]), title=MARKUP[0])
    assert page.title() == page.text_content("h1") == MARKUP[0]
    assert set(texts(page, ".chips li")) == {*items, "plain"}
    assert {cell.strip('"') for cell in texts(page, "#rules td:first-child")} == set(items)
    assert {MARKUP[1], MARKUP[2]} & set(texts(page, "#network .annotation-text")) == {MARKUP[1], MARKUP[2]}
    page.fill("#rules input", "<b>")
    has_dots(page, 1)
    page.locator("#scatter .point").hover(force=True)
    assert MARKUP[2] in page.text_content("#scatter .hovertext")
    assert page.locator("img").count() == 0


def test_a_tree_has_its_drawing_and_confusion_matrix(opened):
    frame = pd.DataFrame({"<i>": MARKUP * 10, "label": ["<u>", "no", "no", "no"] * 9 + ["no"] * 4})
    tree = sqlmine.tree(frame, target="label", folds=5)
    page = opened(tree)
    assert set(texts(page, ".node > span")) == {"All rows", *(f"<i> = {text}" for text in MARKUP)}
    assert texts(page, ".matrix th") == ["said no", "said <u>", "Found", "is no", "is <u>", "Rightly said"]
    assert texts(page, ".matrix tfoot td") == ["100.0%", "90.0%", ""]
    assert texts(page, ".matrix tbody td") == ["30", "1", "96.8%", "0", "9", "100.0%"]
    assert texts(page, "#importance .ytick") == ["<i> "]
    assert page.locator("#tree_rules tbody tr").count() == 4
    page.click(".tree button")
    assert page.locator(".node:visible").count() == 1


def test_other_results_and_empty_ones_have_a_page(opened):
    page = opened(shop.mined(either=True, negative=True, min_confidence=0.85))
    assert " or " in texts(page, "#either_rules td:nth-child(3)")[0]
    assert texts(page, "#negative_rules td:nth-child(3)")[0].startswith("not ")
    assert texts(opened(sqlmine.itemsets([["a"]] * 2)), "#itemsets td") == ["a", "2", "100.0%"]
    assert "No rules" in opened(sqlmine.rules([["a"], ["b"]])).text_content("#rules")
    assert "no bundles" in opened(sqlmine.rules([["a", "b"]] * 2)).text_content("#bundles")
    tree = sqlmine.tree(shop.sales(), target="branch", max_depth=1, attributes="name")
    assert "not tested" in opened(tree).text_content("#confusion")
    assert opened(sqlmine.predict(shop.sales(), model=tree)).locator("#predictions tbody tr").count() == 20


def test_a_large_result_gives_its_best_and_its_shortest_rules_and_says_so():
    result = shop.mined(segment=None)
    every = rows(result)
    others = sorted(every[6:], key=lambda rule: len(rule["antecedent"] + rule["consequent"]))[:5]
    expected = [list(map(str, r["antecedent"] + r["consequent"])) for r in every if r in every[:6] + others]
    path = sqlmine.report(result, "page.html", limit=11)
    assert [row["items"] for row in data_of(path)["tables"][0]["rows"]] == expected
    assert f"holds 11 of the {len(every)} rules: the first 6 by lift, and the 5 shortest" in path.read_text()


def test_segments_share_the_page_and_a_filter_leaves_others_out():
    result = shop.mined(negative=True)
    held = data_of(sqlmine.report(result, "page.html", limit=12))["tables"][0]["rows"]
    assert sorted(row["segment"] for row in held) == ["North"] * 6 + ["south"] * 6
    tables = data_of(sqlmine.report(result, "page.html", segment="south"))["tables"]
    assert [{row["segment"] for row in table["rows"]} for table in tables] == [{"south"}] * 3
    assert (
        "garden" not in sqlmine.report(result, "page.html", containing=1).read_text().partition("<script>")[0]
    )


def test_many_classes_are_pooled_and_none_is_lost():
    labels = [f"class {number}" for number in range(25)] * 4
    tree = sqlmine.tree(pd.DataFrame({"x": labels, "label": labels}), target="label", folds=2)
    page = sqlmine.report(tree, "page.html").read_text()
    counts = list(map(int, re.findall(r'--share: [\d.]+">(\d+)<', page)))
    assert (len(counts), sum(counts)) == (21 * 21, 100)
    assert "Only the 20 commonest classes" in page


@pytest.mark.slow
def test_the_same_result_gives_the_same_page(public):
    sqlmine.rules(public / "groceries_baskets.csv", shape="baskets", min_support=0.002, db="sqlmine.duckdb")
    pages = set()
    for seed in "12":
        command = [sys.executable, "-m", "sqlmine", "report", "groceries_baskets", "page.html"]
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, check=True)
        pages.add(Path("page.html").read_text())
    assert len(pages) == 1
    assert str(public) not in pages.pop()


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [("page.pdf", {}, "report writes an .html file"), ("page.html", {"limit": 10**6}, "at most 50,000")],
)
def test_bad_options_are_named(file, options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.report(sqlmine.rules([["a", "b"]] * 2), file, **options)


def test_other_commands_do_not_load_what_only_files_need():
    loaded = "import sys, sqlmine.cli; print({'networkx', 'plotly', 'rustpy_xlsxwriter'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", loaded], text=True) == "set()\n"
