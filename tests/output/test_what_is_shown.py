"""Which rows a result shows of itself, and in what words."""

import re

import duckdb
import pandas as pd
import pytest
from support import shop
from support.pages import texts

import sqlmine
from sqlmine.association.kind import NEGATIVE_RULES
from sqlmine.association.shortlist.kind import SHORTLIST, SHORTLIST_KIND, ShortlistFigures
from sqlmine.core.formatting import agreeing, share
from sqlmine.core.quoting import Sql
from sqlmine.output.cells import format_cell
from sqlmine.output.nodes import Node
from sqlmine.output.report.bundles import find_bundles, item_graph
from sqlmine.output.result import Result
from sqlmine.pipeline import open_pipeline
from sqlmine.store.options import PublishOptions

NARROW = {"TTY_COMPATIBLE": "1", "COLUMNS": "80", "TERM": "xterm"}
DB = "sqlmine.duckdb"


def on_terminal(cli, *words):
    return re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", cli(*words, env=NARROW).stdout)


def families():
    return [[f"herb {n}" for n in range(5)]] * 2 + [[f"a{n}", f"b{n}"] for n in range(12)] * 3


def test_both_sides_are_readable_in_80_columns(cli):
    sales = shop.sales().assign(name=lambda frame: frame["name"] + " with a much longer name")
    sqlmine.rules(sales, db=DB, into="shop", **shop.COLUMNS, value="price", customer="receipt")
    listed = on_terminal(cli, "show", "shop", "--containing", 4, "--limit", 1).partition("Top rules")[2]
    assert re.search(r"antecedent +garden \w+ with a much longer name.*\nconsequent +garden \w+ with", listed)
    assert re.search(r"(?s)count \d+ .*lift \d.*customers \d+", listed)
    assert max(map(len, listed.partition("Stored")[0].splitlines())) <= 80


def test_the_summary_has_varied_rules_unless_a_limit_is_given():
    result = sqlmine.rules(families())
    shown = sqlmine.show(result).summary["shown"]["rows"]
    items = [item for rule in shown for item in rule["antecedent"] + rule["consequent"]]
    assert (len(shown), len(items), shown[0]["lift"]) == (10, len(set(items)), result.top()[0]["lift"])
    assert "varied" in result._repr_html_()
    assert "varied" not in sqlmine.show(result, limit=10)._repr_html_()


@pytest.mark.parametrize(("top", "count", "title"), [(20, 20, "by lift<"), (150, 100, "lift: 100 of 150<")])
def test_top_shows_as_many_as_it_was_asked_for(top, count, title):
    shown = sqlmine.rules(families(), top=top)._repr_html_()
    assert (shown.count("<tr><td>"), title in shown) == (count, True)


def test_codes_tell_apart_items_with_one_label(cli):
    lines = [
        (n, code, label) for n in range(90) for code, label in [(n % 2, "MILK"), (7 + n % 2, f"x{n % 2}")]
    ]
    frame = pd.DataFrame(lines, columns=list(shop.COLUMNS.values()))
    result = sqlmine.rules(frame, db=DB, into="milk", **shop.COLUMNS, negative=True)
    printed = cli("show", "milk").stdout
    assert re.search(r"MILK \(0\) +not MILK \(1\)", printed)
    assert re.search(r"MILK \(1\) +x1 ", printed)
    assert not re.search(r"MILK(?! \()", printed + sqlmine.report(result, "page.html").read_text())


def test_a_bundle_is_led_by_the_richest_rule_of_its_list():
    def rule(left, right, lift, value):
        return {"antecedent": left, "consequent": right, "lift": lift, "value": value, "confidence": 1}

    rules = [rule(["a"], ["b"], 50, 10), rule(["c"], ["d"], 50, 10), rule(["a", "b"], ["c"], 2, 99)]
    leaders = {
        tuple(bundle.rules): bundle.leader["value"] for bundle in find_bundles(rules, item_graph(rules))
    }
    assert leaders == {(0, 2): 99, (1,): 10}


def test_rounding_claims_nothing_false():
    def evidence(count, probability):
        return Node(1, None, "", "", "", count, 0, "", "", probability, True, None, None, None, None).evidence

    assert format_cell(NEGATIVE_RULES, {"p_adjusted": 0.0}, "p_adjusted") == "<1e-300"
    assert [share(0.9999), share(1)] == [">99.9%", "100.0%"]
    assert [evidence(0, 1), evidence(0.02, 1), evidence(900, 0.999)] == [
        "no rows",
        "<0.1 rows, 100%",
        "900 rows, >99%",
    ]
    assert [agreeing("1", noun) for noun in ("leaves", "questions at most")] == ["leaf", "question at most"]


class Listed(PublishOptions):
    kind = SHORTLIST_KIND
    command = "shortlist"


def shortlist(count=12, source="shop"):
    """Stores one under the name `shop`, without mining."""
    select = Sql(
        "SELECT n AS rank, [2 * n, 2 * n + 1] AS items, "
        "[CASE n WHEN 1 THEN 'حليب' ELSE '<b>' || chr(27) || n END, 'خبز ' || n] AS labels, "
        "50 AS count, 2.5::DOUBLE AS adjusted_lift, 30.0::DOUBLE AS excess_baskets "
        f"FROM range(1, {count + 1}) t(n)"
    )
    columns = ["rank", "items", "labels", "count", "adjusted_lift", "excess_baskets"]
    figures = ShortlistFigures(baskets=400, min_count=5, combinations=count, limit=20, by="excess_baskets")
    duckdb.connect(DB).close()
    with open_pipeline(Listed(db=DB, into="shop"), default_name=source) as pipeline:
        return Result.of(pipeline.publish([SHORTLIST.filled(select, columns)], figures))


def test_sentences_are_numbered_wrapped_and_escaped(cli):
    result = shortlist()
    listed = on_terminal(cli, "show", "shop").partition("\nShortlist\n")[2].partition("Stored")[0]
    assert re.findall(r"(?m)^ ?(\d+)\. ", listed) == [str(rank) for rank in range(1, 13)]
    assert max(map(len, listed.splitlines())) <= 80
    assert r"12. <b>\x1b12 and خبز 12 are together in 50 baskets" in listed
    assert "\u2068" not in listed
    assert r'<li value="2"><bdi>&lt;b&gt;\x1b2</bdi> and' in result._repr_html_()
    assert "Shortlist: 100 of 120" in shortlist(120)._repr_html_()
    assert "Shortlist: none" in shortlist(0)._repr_html_()


def test_a_report_of_rules_opens_with_the_shortlist_of_its_name_and_source(opened):
    rules = shop.mined(DB)
    shortlist(source="elsewhere")
    assert 'id="opening"' not in sqlmine.report(rules, "page.html").read_text()
    shortlist(source=rules.summary["source"])
    assert 'id="opening"' not in sqlmine.report(rules, "page.html", min_lift=1).read_text()
    page = opened(rules)
    assert texts(page, "main h2")[:2] == ["Shortlist", "Bundles"]
    assert texts(page, "#opening li")[1].startswith(r"<b>\x1b2 and خبز 2 are together")
    first, second = (name.bounding_box()["x"] for name in page.locator("#opening li:first-child bdi").all())
    assert first < second


def test_a_report_of_a_shortlist_has_its_sentences_and_then_its_table(monkeypatch):
    monkeypatch.setitem(PublishOptions.by_command, "shortlist", Listed)
    page = sqlmine.report(shortlist(), "page.html").read_text()
    assert re.findall(r"<h2.*?>(.*?)</h2>", page)[:2] == ["Shortlist", "Combinations"]
    assert page.count("<li value=") == page.count('"cells":') == 12
