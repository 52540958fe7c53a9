"""The figures of docs/following-id3.md are those that its example gives."""

import csv
import re
from collections import Counter

from support import tree_oracle
from support.helpers import rows
from support.paths import ROOT

import sqlmine

PAGE = (ROOT / "docs" / "following-id3.md").read_text()
DELIVERIES = ROOT / "fixtures" / "deliveries.csv"


def test_the_tree(cli):
    [drawing] = re.findall(r"(?s)```text\n(.*?)```", PAGE)
    assert drawing in cli("tree", DELIVERIES, "--target", "on_time").stdout


def test_the_contingency_tables():
    records = csv.DictReader(DELIVERIES.read_text().splitlines())
    counts = Counter((*cell, r["on_time"]) for r in records for cell in r.items() if cell[0] != "on_time")
    stated = re.findall(r"(?m)^\| ([a-z]+) \| ([a-z]+) \| (\d+) \| (\d+) \|$", PAGE)
    assert counts == Counter(
        {
            (attribute, value, label): int(count)
            for attribute, value, no, yes in stated
            for label, count in (("no", no), ("yes", yes))
        }
    )
    route = [count for (attribute, _, _), count in counts.items() if attribute == "route"]
    assert f"counts of `route`, {tree_oracle.entropy_of(route):.3f}," in PAGE
    assert f"branch sizes, {tree_oracle.entropy_of([5, 3, 4]):.3f}." in PAGE


def test_the_entropies_and_gains():
    result = sqlmine.tree(DELIVERIES, target="on_time")
    root, city, motorway, rural = (node["entropy"] for node in rows(result)[:4])
    assert f"= {root:.3f} bits" in PAGE
    assert f"entropies of {city:.3f}, {motorway:.0f} and {rural:.0f}." in PAGE
    line = "| {node_id} | {attribute} | {entropy:.3f} | {gain:.3f} | {gain_ratio:.3f} |"
    assert re.findall(r"(?m)^\| \d.*", PAGE) == [line.format(**row) for row in rows(result, "gains")]
