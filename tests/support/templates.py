"""Which templates there are, and which of them a test has run."""

import re

import jinja2
from support.paths import ROOT


def portable_templates():
    """Those outside sql/engines and sql/foreign, whose header does not say that only one engine runs them."""
    return {
        path.relative_to(ROOT / "sql").as_posix()
        for path in ROOT.glob("sql/**/[!_]*.sql")
        if {"engines", "foreign"}.isdisjoint(path.relative_to(ROOT).parts)
        and not re.search(r"(DuckDB|PostgreSQL|Spark) only\.", path.read_text())
    }


def watch_templates(monkeypatch):
    """The names of the templates that are rendered from now on."""
    names, get_template = set(), jinja2.Environment.get_template

    def watched(environment, name, *others):
        names.add(name)
        return get_template(environment, name, *others)

    monkeypatch.setattr(jinja2.Environment, "get_template", watched)
    return names


TREE_TEMPLATES = {name for name in portable_templates() if name.startswith("trees/")}
TREE_TEMPLATES |= {"core/columns.sql", "output/nodes.sql", "output/report/confusion.sql"}
