"""A folder or a pattern is read whole, or the run stops."""

import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from support.helpers import counts

import sqlmine
from sqlmine import InputError

NOBODY = 65534
UUID = "019730fb-8510-7b83-82a4-28f994559bb6"


def put(name, content=""):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    return path


def sale(name, item):
    return put(name, f"id,item\n{item},{item}\n")


def parquet(con, name):
    con.execute(f"COPY (SELECT 1 AS id, 'a' AS item) TO '{put(name)}' (FORMAT parquet)")


def items(source, **options):
    return set(counts(sqlmine.itemsets(source, basket="id", item="item", min_count=1, **options)))


@contextmanager
def without_permission(path):
    """Root may read anything, so it acts as another user meanwhile."""
    user = os.geteuid()
    Path().chmod(0o755)
    Path(path).chmod(0)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        Path(path).chmod(0o755)


@pytest.mark.parametrize(
    ("log", "data", "kind"),
    [
        ("_delta_log/00000000000000000000.json", "part-0.parquet", "Delta Lake"),
        ("metadata/v1.metadata.json", "00000-0.parquet", "Iceberg"),
        (".hoodie/hoodie.properties", "a_0-1_2024.parquet", "Hudi"),
        ("schema/schema-0", "data-0.parquet", "Paimon"),
        ("_spark_metadata/0", "part-0.parquet", "Spark stream"),
        ("_SUCCESS", f"ducklake-{UUID}.parquet", "DuckLake"),
    ],
)
def test_a_table_format_is_refused_however_it_is_reached(con, monkeypatch, log, data, kind):
    put(f"lake/t/{log}")
    parquet(con, file := f"lake/t/data/{data}")
    Path("link").symlink_to("lake/t/data")
    whole = ["lake/t"] * (kind != "Delta Lake")  # which is read by its log
    for source in (*whole, "lake/", "lake/t/data", "lake/t/*", "lake/**/*.parquet", file, "./link"):
        with pytest.raises(InputError, match=f"{kind}.*(export its current rows|give that folder)"):
            items(source)
    monkeypatch.chdir("lake/t/data")
    with pytest.raises(InputError, match=kind):
        items("*.parquet")


@pytest.mark.parametrize(
    ("log", "data", "kind"),
    [("_versions/1.manifest", "a.lance", "Lance"), ("metadata/1.metadata.json", "a.orc", "Iceberg")],
)
def test_a_table_format_without_parquet_is_named_too(log, data, kind):
    put(f"t/{log}")
    put(f"t/data/{data}")
    with pytest.raises(InputError, match=kind):
        items("t/")


def test_what_lies_beside_a_table_format_is_read(con):
    put("lake/t/_delta_log/0.json")
    put("lake/metadata/notes.json")
    parquet(con, "lake/data/a.parquet")
    assert items("lake/data") | items(sale("lake/t/export.csv", "b")) == {"a", "b"}


@pytest.mark.parametrize("source", ["sales/", "sales/**/*.csv", "sales/**"])
def test_links_are_followed_and_a_loop_ends(source):
    sale("sales/a.csv", "a")
    Path("sales/b.csv").symlink_to(sale("away/b.csv", "b").absolute())
    Path("sales/more").symlink_to(sale("archive/c.csv", "c").parent.absolute())
    Path("sales/again").symlink_to(".")
    Path("sales/.#a.csv").symlink_to("an editor's lock")
    assert items(source) == {"a", "b", "c"}


@pytest.mark.parametrize("link", ["latest", "newest"])
def test_a_link_to_a_partition_does_not_hide_its_value(con, link):
    parquet(con, "sales/month=9/a.parquet")
    Path("sales", link).symlink_to("month=9")
    assert items("sales/", where="month = 9") == {"a"}


@pytest.mark.parametrize("source", ["sales/", "sales/*/*.csv", "sales/*/a.csv", "sales/**/*.csv"])
class TestAnEntryThatCannotBeRead:
    @pytest.fixture(autouse=True)
    def may(self):
        sale("sales/may/a.csv", "a")

    @pytest.mark.parametrize("link", ["sales/june", "sales/july/a.csv"])
    def test_a_dangling_link(self, source, link):
        Path(link).parent.mkdir(exist_ok=True)
        Path(link).symlink_to("unmounted")
        with pytest.raises(InputError, match=f"{link} is a link to unmounted, which does not exist"):
            items(source)

    def test_a_link_to_itself(self, source):
        Path("sales/june").symlink_to("june")
        with pytest.raises(InputError, match="cannot read sales/june"):
            items(source)

    def test_a_pipe(self, source):
        Path("sales/june").mkdir()
        os.mkfifo("sales/june/a.csv")
        with pytest.raises(InputError, match="not a regular file"):
            items(source)

    @pytest.mark.parametrize("closed", ["sales/june", "sales/june/a.csv"])
    def test_no_permission(self, source, closed):
        assert items(source) == {"a"}  # which loads the modules that the other user may not read
        sale("sales/june/a.csv", "b")
        with without_permission(closed), pytest.raises(InputError, match=r"sales/june.*Permission denied"):
            items(source)


def test_an_unreadable_iceberg_log(con, monkeypatch):
    with TemporaryDirectory() as folder, monkeypatch.context() as patch:
        patch.chdir(folder)  # pytest's own folders are closed to other users
        parquet(con, "t/data/a.parquet")
        assert items("t/data") == {"a"}
        put("t/metadata/v1.metadata.json")
        with without_permission("t/metadata"), pytest.raises(InputError, match="Iceberg table: Permission"):
            items("t/data")


@pytest.mark.parametrize("name", ["s.csv", "s.parquet", "s.xlsx", "s.jsonl", "shut/s.csv"])
def test_a_source_without_permission_is_one_line(cli, name):
    assert cli("rules", sale("open.csv", "a")).exit_code == 0
    put(name)
    with without_permission(Path(name).parts[0]):
        run = cli("rules", name)
    problem = "SOURCE: cannot use" if "/" in name else "cannot read"
    assert (run.exit_code, run.stderr) == (2, f"Error: {problem} {name}: Permission denied\n")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("~no_such_user/x.csv", "no home folder for ~no_such_user"),
        ("x" * 300 + ".csv", "too long"),
        ("x" * 300 + "/*.csv", "too long"),
        ("x" * 300 + ".y", "no file or table"),
        ("a\0.csv", "NUL"),
        ("odd/\udce4.csv", "not UTF-8"),
        ("odd/", "not UTF-8"),
        ("odd/*.csv", "not UTF-8"),
    ],
)
def test_an_impossible_name_is_one_line(cli, name, cause):
    sale("odd/\udce4.csv", "a")
    run = cli("rules", name)
    assert (run.exit_code, run.stderr.count("\n"), cause in run.stderr) == (2, 1, True)
