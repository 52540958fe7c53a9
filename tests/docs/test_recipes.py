"""The recipes of docs/scheduling.md, run as they are printed. Only their paths and address are changed."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.helpers import query, write
from support.paths import ROOT
from support.servers import PASSWORD

PAGE = (ROOT / "docs/scheduling.md").read_text()
PROGRAMS = Path(sys.executable).parent


def printed(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", PAGE)[1]


def shell(command, **variables):
    """What cron would mail: all that the command prints."""
    for path, here in {
        "/opt/sqlmine/bin": PROGRAMS,
        "/etc/sqlmine/": "",
        "/etc/": "./",
        "/var/log/": "",
    }.items():
        command = command.replace(path, str(here))
    environment = {"PATH": "/usr/bin:/bin", **variables}
    done = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


def crontab():
    return re.findall(r"(?m)^0 \d \* \* \* +(.*)$", PAGE)


@pytest.fixture
def shop(postgres, postgres_admin, postgres_address):
    """The page's job file and its source. The role's default schema is another than `analytics`."""
    postgres_admin.execute(
        f"CREATE SCHEMA analytics; GRANT USAGE, CREATE ON SCHEMA analytics TO {postgres.info.user}"
    )
    postgres.execute(
        "CREATE TABLE analytics.orders AS SELECT order_id, product "
        "FROM generate_series(1, 4) AS order_id, unnest('{tea,jam,postage}'::text[]) AS product"
    )
    address = postgres_address.replace(PASSWORD, "${SHOP_PASSWORD}")
    write("jobs.toml", re.sub(r'postgresql://[^"]+', address, printed("toml")))
    write("sqlmine.env", f"export SHOP_PASSWORD={PASSWORD}\nexport SQLMINE_DB={postgres_address}\n")
    yield
    postgres_admin.execute("DROP SCHEMA analytics CASCADE")


@pytest.mark.slow
@pytest.mark.usefixtures("shop")
def test_cron_mails_the_outcomes_and_the_changes_on_postgres():
    nightly, morning = crontab()
    assert re.fullmatch(r"baskets: done: .*\nchanges: done: .*\n", shell(nightly))
    assert "INFO [baskets]" in Path("sqlmine.log").read_text()
    assert "nothing to compare yet" in shell(morning)


def test_cron_mails_a_fault_in_the_job_file():
    write("sqlmine.env", "export SHOP_PASSWORD=secret\n")
    write("jobs.toml", printed("toml").replace("min-support", "min-suport"))
    assert re.fullmatch(r"Error: .*min.suport.*\n", shell(crontab()[0]))


@pytest.mark.slow
@pytest.mark.usefixtures("shop")
def test_dbt_finds_its_sources_on_postgres(postgres):
    write("bin/dbt", '#!/bin/sh\necho "dbt $*"\n').chmod(0o755)
    path = os.pathsep.join(map(str, [Path("bin").absolute(), PROGRAMS]))
    assert "dbt build --select source:sqlmine+" in shell(
        re.search(r"(?m)^dbt build .*$", PAGE)[0], PATH=path, SHOP_PASSWORD=PASSWORD
    )
    sources = printed("yaml")
    schema, loaded_at, only = (
        re.search(rf"{key}: (.*)", sources)[1] for key in ("schema", "loaded_at_field", "filter")
    )
    _, rules, history = re.findall(r"- name: (\w+)", sources)
    assert query(postgres, f"SELECT count(*) FROM {schema}.{rules}") == [(2,)]
    assert query(postgres, f"SELECT count({loaded_at}) FROM {schema}.{history} WHERE {only}") == [(1,)]
