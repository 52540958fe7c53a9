"""The docs' examples, run as they are written."""

import re
import shlex

import duckdb
import pytest
from support.paths import ROOT


def follow(page, cli):
    """A `text` block has excerpts of what the commands before it print, and a query must find something."""
    printed, blocks = "", re.findall(r"(?s)```(sh|sql|text)\n(.*?)```", (ROOT / "docs" / page).read_text())
    assert blocks
    for kind, block in blocks:
        if kind == "sql":
            with duckdb.connect("sqlmine.duckdb") as con:
                assert con.execute(block).fetchall(), block
        elif kind == "text":
            assert [line for line in block.splitlines() if line not in printed] == []
        else:
            done = [cli(*shlex.split(line)[1:]) for line in block.replace("\\\n", "").splitlines()]
            assert [outcome.output for outcome in done if outcome.exit_code] == []
            printed = "".join(outcome.stdout for outcome in done)


@pytest.mark.parametrize("page", ["cookbook.md", "using-rules.md"])
def test_on_the_fixtures(page, cli, fixtures, tmp_path):
    (tmp_path / "fixtures").symlink_to(fixtures)
    follow(page, cli)


@pytest.mark.parametrize("page", ["walkthrough.md", "time.md", "sequences.md"])
def test_on_public_data(page, cli, public, tmp_path):
    for name in ("online_retail.csv.gz", "Groceries_dataset.csv"):
        (tmp_path / name).symlink_to(public / name)
    follow(page, cli)


def test_scoring_on_adult(cli, public, tmp_path):
    (tmp_path / "adult.csv").symlink_to(public / "adult.csv")
    follow("scoring.md", cli)


@pytest.mark.parametrize("page", ["pandas.md", "coming-from.md", "scoring.md"])
def test_python_examples(page):
    [block] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text())
    names = {}
    exec(block, names)
    assert len(names["rules"])
