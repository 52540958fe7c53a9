"""The rules that the templates and the docs keep."""

import re

import pytest
import typer
from support.paths import ROOT

from sqlmine.association.measures.definitions import RANKABLE
from sqlmine.cli import app
from sqlmine.core.quoting import Dialect
from sqlmine.core.templates import render

COMMANDS = typer.main.get_command(app).commands


def test_a_template_takes_no_bare_string():
    with pytest.raises(TypeError, match="wrap it"):
        render(Dialect("duckdb"), "core/union_all", tables=["t; DROP TABLE t"])


def test_each_template_has_a_header():
    macros = ("standard", "dialect")
    templates = [p for p in ROOT.glob("sql/**/*.sql") if p.stem not in macros and p.name[0] != "_"]
    assert templates
    assert [path.name for path in templates if "\n-- Returns: " not in path.read_text()] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_option_is_documented(cli, name):
    manual = "".join(path.read_text() for path in ROOT.glob("docs/*.md"))
    options = [option for parameter in COMMANDS[name].params for option in parameter.opts if option[0] == "-"]
    assert [
        word for word in [f"sqlmine {name}", *options] if not re.search(rf"`{word}(?![\w-])", manual)
    ] == []
    assert f"Example: sqlmine {name}" in cli(name, "--help").stdout


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_has_no_python_in_it(cli, name):
    assert re.findall(r"<\w.*?>|\{[A-Z]+\}", cli(name, "--help").stdout) == []


def test_the_help_lists_the_measures(cli):
    assert [name for name in RANKABLE if name not in cli("rules", "--help").stdout] == []
