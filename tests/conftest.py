import os
from pathlib import Path

import duckdb
import pytest
from typer.testing import CliRunner

from sqlmine.cli import app

ROOT = Path(__file__).parent.parent
PUBLIC_DATA = Path(os.environ.get("SQLMINE_TEST_DATA", ROOT.parent / "shared" / "data"))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SQLMINE_DB", raising=False)


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture
def public():
    """The folder of public data sets, which the repository does not hold."""
    if not PUBLIC_DATA.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no public data in {PUBLIC_DATA}")
    return PUBLIC_DATA


@pytest.fixture
def fixtures():
    return ROOT / "fixtures"


@pytest.fixture(params=["auto", "apriori"])
def algorithm(request):
    return request.param


@pytest.fixture
def cli():
    return lambda *words, **options: CliRunner().invoke(app, [str(word) for word in words], **options)
