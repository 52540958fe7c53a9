"""The tables in docs/default-algorithm.md are those of a real run."""

import re
from collections import defaultdict

from support.paths import ROOT

from sqlmine.steps import Run


def cells(line):
    return [cell.strip() for cell in line.strip("|").split("|")]


def test_each_table_is_what_the_template_linked_before_it_made(monkeypatch):
    page = (ROOT / "docs/default-algorithm.md").read_text().split("## How it scales")[0]
    made, step = defaultdict(list), Run.step

    def watched(run, template, *hints, **values):
        table = step(run, template, *hints, **values)
        names = [column.name for column in run.engine.columns(table)]
        found = run.fetch("core/union_all", tables=[table])
        made[template].append([dict(zip(names, map(str, row), strict=True)) for row in found])
        return table

    monkeypatch.setattr(Run, "step", watched)
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], {})

    shown = re.findall(r"(?s)\(\.\./sql/([\w/]+)\.sql\).*?\n\n(\|.*?)\n\n", page)
    assert len(shown) == page.count("\n|---")
    for template, table in shown:
        header, _, *lines = map(cells, table.splitlines())
        assert sorted([row[name] for name in header] for row in made[template].pop(0)) == sorted(lines)
