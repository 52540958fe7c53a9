import sys

import pytest
from support.servers import free_port

import sqlmine
from sqlmine import InputError
from sqlmine.engines.addresses import parse_address


@pytest.mark.parametrize(
    ("address", "label"),
    [
        ("postgresql://me:secret@host:5432/shop", "postgresql://me@host:5432/shop"),
        ("postgres://me:se:c?ret@[::1]:5,b/shop", "postgres://me@[::1]:5,b/shop"),
        ("postgresql:///shop?user=me&password=secret", "postgresql:///shop"),
        ("sc://host:15002/;token=secret", "sc://host:15002"),
    ],
)
def test_an_address_shows_no_secret(address, label):
    assert (str(parse_address(address)), repr(parse_address(address))) == (label, label)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://me:p@secret@host/shop",
        "postgresql://me:p/secret@host/shop",
        "postgresql://me:secret/shop",
        "postgresql://host/shop?password=p@secret",
        "mysql://me:secret@host/shop",
        "host=h password=secret",
    ],
)
def test_an_unclear_address_is_refused_and_not_repeated(address):
    with pytest.raises(InputError, match="--db takes") as refusal:
        sqlmine.show("x", db=address)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("extra", "driver", "scheme"), [("postgres", "psycopg", "postgresql"), ("spark", "pyspark.errors", "sc")]
)
def test_a_missing_extra_says_what_to_install(monkeypatch, extra, driver, scheme):
    monkeypatch.setitem(sys.modules, driver, None)
    monkeypatch.delitem(sys.modules, f"sqlmine.engines.{extra}.connecting", raising=False)
    with pytest.raises(InputError, match=rf"pip install '.\[{extra}\]'"):
        sqlmine.show("x", db=f"{scheme}://127.0.0.1:1")


@pytest.mark.slow
@pytest.mark.parametrize(
    "address", ["postgresql://me:secret@127.0.0.1:{}/shop", "sc://127.0.0.1:{}/;token=secret"]
)
def test_an_unreachable_server_gets_one_line(cli, address):
    run = cli("show", "x", "--db", address.format(free_port()))
    assert (run.exit_code, len(run.stderr.splitlines())) == (1, 1)
    assert "cannot connect to" in run.stderr
    assert "secret" not in run.stderr
