"""The report on paper, on a phone, by keyboard, and with names of every kind."""

import pandas as pd
import pytest
from support import seasons, shop
from support.helpers import rows
from support.pages import has_dots, matching, texts

import sqlmine

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
A4 = {"viewport": {"width": 703, "height": 1000}, "color_scheme": "dark"}  # less the margins
MILK, BREAD, TEA = "حليب", "خبز", "شاي"


@pytest.fixture(scope="module")
def result():
    return shop.mined()


def together(*groups):
    return sqlmine.rules([list(group) for group in groups] * 2)


def right_edge(page, selector):
    return page.eval_on_selector_all(
        selector, "all => Math.max(...all.map(each => each.getBoundingClientRect().right))"
    )


def style(page, selector, name):
    return page.eval_on_selector(selector, f"element => getComputedStyle(element).{name}")


def focused(page):
    return page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")


def test_paper_has_every_column_and_the_search_and_is_never_dark(opened):
    page = opened(shop.mined(metrics=True, customer="receipt"), A4)
    assert style(page, "body", "backgroundColor") == "rgb(18, 22, 28)"
    assert style(page, "#network .annotation-text", "fill") == style(page, "body", "color")
    page.fill("#rule_metrics input", "cup")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("#scatter .point").count() == page.locator("#rule_metrics tbody tr").count() > 20
    assert style(page, "#network .annotation-text", "fill") == "rgb(28, 36, 48)"
    assert right_edge(page, "th, td, .main-svg") <= 703
    assert page.locator("#rule_metrics th span:visible").count() == 12
    assert page.locator("th button:visible").count() == 0
    assert "Search: “cup”." in page.inner_text("#rule_metrics")


def test_a_test_of_a_tree_is_found_exactly_and_paper_has_the_whole_tree(opened):
    ages = list(range(0, 130, 10)) * 20
    frame = pd.DataFrame({"age": ages, "label": [f"class {age // 30}" for age in ages]})
    tree = sqlmine.tree(frame, target="label")
    page, leaves = opened(tree, A4), rows(tree, "tree_rules")
    test = next(test for leaf in leaves for test in leaf["conditions"] if ">" in test and len(test) > 7)
    expected = sum(test in leaf["conditions"] for leaf in leaves)
    for typed, count in ((test.replace(" ", ""), expected), ("age > 1234", 0), ("", len(leaves))):
        page.fill("#tree_rules input", typed)
        assert page.locator("#tree_rules tbody tr").count() == count
    page.select_option("#tree_rules select", test)
    assert page.locator("#tree_rules tbody tr").count() == expected
    page.click(".tree button")
    page.emulate_media(media="print")
    assert page.locator(".node:visible").count() == tree.summary["nodes"]
    assert right_edge(page, ".node") <= 703


def test_a_phone_has_the_whole_network_and_scrolls_over_the_charts(opened):
    groups = [[f"product {group}{letter} with a rather long name" for letter in "abc"] for group in range(15)]
    page = opened(together(*groups), PHONE)
    has_dots(page, 180)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert right_edge(page, "#network .annotation-text") <= right_edge(page, "#network") <= 390
    device = page.context.new_cdp_session(page)
    for chart in ("#network", "#scatter"):
        page.eval_on_selector(chart, "chart => chart.scrollIntoView({block: 'center'})")
        before = page.evaluate("scrollY")
        for kind, y in (("Start", 450), ("Move", 400), ("Move", 350), ("Move", 350), ("Cancel", None)):
            points = [{"x": 190, "y": y}] if y else []
            device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.wait_for_function(f"() => scrollY > {before} + 20", timeout=5_000)
    page.locator("#network .point").first.tap(force=True)
    page.wait_for_selector("#rules .focus", timeout=5_000)
    assert matching(page) == 10


def test_the_keyboard_reaches_the_network_and_keeps_its_place(opened):
    page = opened(together(*([f"{letter}{group}" for letter in "ab"] for group in range(11))))
    page.press("#more-bundles", "Enter")
    assert focused(page) == texts(page, "article h3")[6]
    page.locator("article button").last.press("Tab")
    page.keyboard.press("ArrowRight")
    second = texts(page, "#network .annotation-text")[1]
    assert focused(page) == second
    page.keyboard.press("Enter")
    assert (focused(page), page.text_content("#rules .focus"), matching(page)) == ("Rules", second, 2)
    page.press("#rules .focus", "Enter")
    assert (focused(page), matching(page)) == ("Rules", 22)
    page.press("#rules .next", "Enter")
    page.keyboard.press("Enter")
    assert (focused(page), page.text_content("#rules [role=status]")) == ("Next", "21–22 of 22")  # noqa: RUF001


def test_the_header_the_picker_and_the_order_agree_after_back_and_forward(opened, result):
    page = opened(result)

    def seen():
        figures = texts(page, "#figures li")
        return page.input_value("#segment"), figures[0], figures[-3], matching(page), texts(page, ".order")[0]

    whole = seen()
    assert whole[2:] == (f"{len(rows(result))} rules", len(rows(result)), "Ordered by lift.")
    page.select_option("#segment", "south")
    page.click("#rules th:has-text('Value')")
    baskets = shop.sales().query("branch == 'south'")["receipt"].nunique()
    count = sum(rule["segment"] == "south" for rule in rows(result))
    south = ("south", f"{baskets} baskets", f"{count} rules", count, "Ordered by “Value”, descending.")
    assert seen() == south
    page.go_back()
    assert seen() == whole
    page.go_forward()
    assert seen() == south
    page.goto("about:blank")
    page.go_back()
    assert seen() == south


def test_a_page_of_one_segment_has_its_counts(result):
    count = sum(rule["segment"] == "south" for rule in rows(result))
    assert f"<b>{count}</b> rules" in sqlmine.report(result, "page.html", segment="south").read_text()


def test_names_stay_whole_and_in_their_places(opened):
    words = ["50'S", "250gram", "हिन्दी", "น้ำดื่ม"]
    groups = [[f"{word} {ending}" for ending in (f"x{n}", f"y{n}")] for n, word in enumerate(words)]
    result = together(*groups, [MILK, BREAD, TEA], ["W" * 200, "short"])
    page = opened(result, {"viewport": {"width": 1000, "height": 800}}, sort="count")
    assert set(words) < set(texts(page, "article h3"))
    assert right_edge(page, "td, article h3, article bdi") <= 1000
    page.fill("#rules input", MILK)
    for holder in ("article h3", "#rules td:has(bdi + bdi)"):
        names = page.locator(holder, has_text=MILK).first.locator("bdi").all()
        places = [(box["y"] // 10, box["x"]) for box in (name.bounding_box() for name in names)]
        assert len(places) > 1
        assert places == sorted(places)


def test_a_search_prefers_whole_words_and_says_what_it_cannot_reach(opened):
    names = ["ham", "smoked ham", "hamburger", "champagne", "Crème brûlée"]
    result = together(*([name, f"x{place}"] for place, name in enumerate(names)))
    page = opened(result)
    for typed, count in (("ham", 4), ("hamb", 2), ("creme", 2), ("", 10)):
        page.fill("#rules input", typed)
        assert matching(page) == count
    page.select_option("#rules select", "ham")
    assert matching(page) == 2
    assert "Not searched: 1 more rule in" in sqlmine.report(result, "page.html", limit=9).read_text()


def test_one_rule_is_singular_and_its_axes_hold_only_shares(opened):
    baskets = [["a", "b"]] * 2 + [["b"]] * 3 + [["c"]] * 395
    page = opened(sqlmine.rules(baskets, min_count=2, min_confidence=0.9))
    assert {"1 rule", "1 bundle on this page"} < set(texts(page, "#figures li"))
    has_dots(page, 1)
    ticks = [float(tick.rstrip("%")) for tick in texts(page, "#scatter .xtick, #scatter .ytick")]
    assert 0 <= min(ticks) < max(ticks) <= 100


def test_a_trend_has_a_chart_for_each_rule_with_a_gap_where_a_side_is_missing(opened):
    sales = seasons.receipts(0, 60)
    sales = sales[(sales["product"] != "tea") | (sales["receipt"] // 100_000 != 5)]
    model = sqlmine.rules(sales, **seasons.MINING, antecedent="tea", max_size=2)
    page = opened(sqlmine.trend(sales, **seasons.COLUMNS, model=model), PHONE)
    assert page.locator("#trend_changes .sparkline").count() == model.summary["rules"] > 1
    first = page.locator("#trend_changes .sparkline").first
    assert first.locator("circle").count() == 11
    assert first.locator("path:not(.chance)").get_attribute("d").count("M") == 2
