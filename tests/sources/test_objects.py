"""Files in an object store, and Delta Lake tables there and here."""

import io
import json
import secrets
import sys
from pathlib import Path

import pytest
from support import servers
from support.helpers import counts

import sqlmine
from sqlmine import InputError, SqlmineError

pytestmark = [pytest.mark.drivers, pytest.mark.xdist_group("s3")]


@pytest.fixture(scope="session")
def s3_variables():
    with servers.s3_server() as variables:
        yield variables


@pytest.fixture
def bucket(s3_variables, monkeypatch):
    for name, value in s3_variables.items():
        monkeypatch.setenv(name, value)
    name = f"shop{secrets.token_hex(4)}"
    client().create_bucket(Bucket=name)
    return f"s3://{name}"


def client():
    import boto3

    return boto3.Session().client("s3")


def put(bucket, objects):
    for key, body in objects.items():
        client().put_object(Bucket=bucket.removeprefix("s3://"), Key=key, Body=body)


def lines(*pairs, **others):
    import pyarrow

    return pyarrow.table(
        {"basket": [pair[0] for pair in pairs], "item": [pair[1] for pair in pairs], **others}
    )


def parquet(table):
    import pyarrow.parquet

    pyarrow.parquet.write_table(table, written := io.BytesIO())
    return written.getvalue()


def mine(source, **options):
    return sqlmine.itemsets(source, basket="basket", item="item", min_count=1, **options)


def test_text_files_are_read_as_on_this_machine(bucket, cli):
    put(
        bucket,
        {
            "in/sales 1.csv": "basket;item\r\n1;café\r\n".encode("utf-16"),
            "in/sales 2.csv": "basket,item\n1,b\n",
        },
    )
    put(bucket, {"in/": "", "in/_SUCCESS": ""})
    both = {"café": 1, "b": 1, "b café": 1}
    assert counts(mine(f"{bucket}/in")) == counts(mine(f"{bucket}/in/*.csv")) == both
    assert counts(mine(f"{bucket}/in/sales 2.csv", delimiter=",")) == {"b": 1}
    ran = cli("itemsets", f"{bucket}/in/sales 1.csv", f"{bucket}/in/sales 2.csv", "--min-count", 1, "--json")
    assert (json.loads(ran.stdout)["name"], json.loads(ran.stdout)["itemsets"]) == ("sales", 3)
    put(bucket, {"in/sales 3.csv": "basket,item\n2,b\n"})
    assert counts(mine(f"{bucket}/in/"))["b"] == 2


def test_of_parquet_only_the_needed_columns_are_fetched(bucket, monkeypatch, con):
    import s3fs

    wide = lines((1, "a"), (1, "b"), blob=[secrets.token_bytes(2_000_000) for _ in range(2)])
    put(bucket, {"t/month=1/[a].parquet": parquet(wide), "t/month=2/a.parquet": parquet(lines((2, "a")))})
    fetched, fetch = [], s3fs.S3File._fetch_range
    monkeypatch.setattr(
        s3fs.S3File, "_fetch_range", lambda *given: fetched.append(fetch(*given)) or fetched[-1]
    )
    assert counts(mine(f"{bucket}/t", db=con)) == {"a": 2, "b": 1, "a b": 1}
    assert 0 < sum(map(len, fetched)) < 1_000_000
    assert counts(mine(f"{bucket}/t", where="month = 2", db=con)) == {"a": 1}
    assert [name for name in con.list_filesystems() if name.startswith("sqlmine")] == []


def test_objects_can_be_mined_on_a_server_and_name_the_items(bucket, postgres):
    put(bucket, {"t.parquet": parquet(lines((1, "a"), (1, "b"))), "names.csv": "item,name\na,tea\nb,jam\n"})
    result = sqlmine.rules(
        f"{bucket}/t.parquet", items=f"{bucket}/names.csv", label="name", min_count=1, db=postgres
    )
    assert sorted(row["consequent_labels"] for row in result.top()) == [["jam"], ["tea"]]


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("/absent.csv", "^no file BUCKET/absent.csv$"),
        ("/t/*.tsv", r"^no file BUCKET/t/\*.tsv$"),
        ("x/a.csv", "^cannot read BUCKETx/a.csv: .*bucket"),
        ("/t", "^BUCKET/t/b.parquet has no column 'item'"),
        ("/broken.parquet", "^cannot read BUCKET/broken.parquet: .*'BUCKET/broken.parquet'"),
        ("/ice/data", "^BUCKET/ice is an Iceberg table"),
    ],
)
def test_errors_name_the_objects(bucket, key, message):
    whole = parquet(lines((1, "a")))
    put(bucket, {"t/a.parquet": whole, "t/b.parquet": parquet(lines((1, "a")).drop_columns("item"))})
    put(
        bucket,
        {
            "broken.parquet": "not Parquet at all",
            "ice/data/a.parquet": whole,
            "ice/metadata/1.metadata.json": "",
        },
    )
    with pytest.raises(SqlmineError, match=message.replace("BUCKET", bucket)):
        mine(bucket + key)


def test_an_unreachable_store_is_one_line(bucket, cli, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{servers.free_port()}")
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    monkeypatch.setattr("s3fs.S3FileSystem.retries", 1)
    [line] = cli("itemsets", f"{bucket}/a.csv").stderr.splitlines()
    assert line.startswith(f"Error: cannot read {bucket}/a.csv: Could not connect")


def test_a_missing_package_says_what_to_install(bucket, monkeypatch):
    monkeypatch.setitem(sys.modules, "fsspec", None)
    with pytest.raises(InputError, match=r"pip install '\.\[s3\]'"):
        mine(f"{bucket}/a.csv")


@pytest.mark.parametrize("is_remote", [False, True])
def test_a_delta_table_has_its_current_rows(bucket, is_remote):
    import deltalake

    location = f"{bucket}/sales" if is_remote else "./sales"
    deltalake.write_deltalake(
        location, lines((1, 9), (1, 10), (2, 11), month=[1, 1, 2]), partition_by="month"
    )
    deltalake.DeltaTable(location).delete("item = 9")
    result = mine(location)
    assert (result.name, [row["items"] for row in result.top()]) == ("sales", [[10], [11]])
    assert counts(mine(location, where="month = 2")) == {"11": 1}
    with pytest.raises(InputError, match=r"sales is a Delta Lake table.*give that folder alone"):
        mine(f"{location}/month=1")


def test_a_delta_table_with_deletion_vectors():
    import deltalake

    deltalake.write_deltalake(
        "sales", lines((1, "a"), (1, "b")), configuration={"delta.enableDeletionVectors": "true"}
    )
    deltalake.DeltaTable("sales").delete("item = 'a'")
    assert counts(mine("./sales")) == {"b": 1}


def test_a_broken_delta_log_is_one_line(cli):
    Path("sales/_delta_log").mkdir(parents=True)
    Path("sales/_delta_log/00000000000000000000.json").write_text("{")
    [line] = cli("itemsets", "./sales").stderr.splitlines()
    assert line.startswith("Error: cannot read sales: ")
