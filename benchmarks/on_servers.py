"""Time the ways to mine a table that is on a server. Each ends with the result stored on that server.

PostgreSQL: `fetched` is --source-db and then export; `rusket` fetches and stores by ADBC; `inside` is --db.
Spark: `inside` is --db; `mllib` is its FPGrowth.
On both, `earlier` is `inside` with the sqlmine that is installed in the folder --earlier.
It may not know today's format, so it needs a schema named earlier.
Each run is a process of its own, timed after its imports. It makes and replaces tables named source_*
and out*, so give it a schema of its own.
"""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from typing import Any

import duckdb
import pyarrow as pa
from contestants import mine_with_rusket, run_sqlmine
from race import Timing, peak_megabytes
from workloads import WORKLOADS, Workload, build

_DEFAULT_WAYS = {"postgresql": ["fetched", "rusket", "inside"], "sc": ["inside", "mllib"]}


def _spark(address: str) -> Any:
    from pyspark.sql import SparkSession

    return SparkSession.builder.remote(address).getOrCreate()


def load(address: str, name: str, table: str, copies: int) -> None:
    """A Spark server must be able to read this machine's temporary files."""
    select = (
        f"SELECT basket + copy * 10_000_000_000 AS basket, item FROM range({copies}) AS copies(copy), source"
    )
    with duckdb.connect(build(name, seed=1), read_only=True) as con, tempfile.TemporaryDirectory() as folder:
        rows = con.sql(select if copies > 1 else "FROM source")
        if address.startswith("sc:"):
            rows.write_parquet(f"{folder}/rows.parquet")
            _spark(address).read.parquet(f"{folder}/rows.parquet").write.mode("overwrite").saveAsTable(table)
            return
        import adbc_driver_postgresql.dbapi

        with (
            adbc_driver_postgresql.dbapi.connect(address, autocommit=True) as server,
            server.cursor() as cursor,
        ):
            cursor.adbc_ingest(table, rows.to_arrow_reader(500_000), mode="replace")
            cursor.execute(f"VACUUM ANALYZE {table}")


def inside(options: argparse.Namespace, table: str, w: Workload) -> int:
    into = "earlier.out" if options.way == "earlier" else "out_inside"
    return int(run_sqlmine(options.db, options.job, w, source=table, into=into).summary[options.job])


def fetched(options: argparse.Namespace, table: str, w: Workload) -> int:
    import sqlmine

    with tempfile.TemporaryDirectory() as folder:
        given = {"source": table, "source_db": options.db, "memory_limit": options.memory_limit}
        result = run_sqlmine(f"{folder}/out.duckdb", options.job, w, **given)
        sqlmine.export(result, options.db)
    return int(result.summary[options.job])


def rusket(options: argparse.Namespace, table: str, w: Workload) -> int:
    import adbc_driver_postgresql.dbapi

    with adbc_driver_postgresql.dbapi.connect(options.db) as server, server.cursor() as cursor:
        found = mine_with_rusket(
            cursor.execute(f"SELECT basket, item FROM {table}").fetch_df(), options.job, w
        )
        cursor.adbc_ingest("out_rusket", pa.Table.from_pandas(found, preserve_index=False), mode="replace")
        server.commit()
    return len(found)


def mllib(options: argparse.Namespace, table: str, w: Workload) -> int:
    from pyspark.ml.fpm import FPGrowth

    spark = _spark(options.db)
    # One for each core of a local server. With Spark's default of 200, it takes four times as long.
    spark.conf.set("spark.sql.shuffle.partitions", os.cpu_count())
    baskets = spark.sql(f"SELECT collect_set(item) AS items FROM {table} GROUP BY basket").cache()
    try:
        least = (w.min_count - 0.5) / baskets.count()
        model = FPGrowth(minSupport=least, minConfidence=w.min_confidence).fit(baskets)
        found = model.freqItemsets if options.job == "itemsets" else model.associationRules
        found.write.mode("overwrite").saveAsTable("out_mllib")
    finally:
        spark.interruptAll()
        baskets.unpersist()
    return int(spark.table("out_mllib").count())


# name: (its driver, the modules that it imports before the clock starts)
WAYS = {
    "inside": (inside, ["sqlmine"]),
    "earlier": (inside, ["sqlmine"]),
    "fetched": (fetched, ["sqlmine", "duckdb", "pyarrow", "adbc_driver_postgresql", "psycopg"]),
    "rusket": (rusket, ["rusket", "pandas", "scipy.sparse", "adbc_driver_postgresql.dbapi"]),
    "mllib": (mllib, ["pyspark.ml.fpm"]),
}


def run_once(options: argparse.Namespace) -> None:
    [name], (driver, modules) = options.names, WAYS[options.way]
    for module in [*modules, *["pyspark.sql.connect.session"] * options.db.startswith("sc:")]:
        importlib.import_module(module)
    workload = replace(WORKLOADS[name], min_count=WORKLOADS[name].min_count * options.copies)
    start = time.perf_counter()
    rows = driver(options, f"source_{name}", workload)
    print(json.dumps([time.perf_counter() - start, rows, peak_megabytes()]))


def measure(way: str, name: str, options: argparse.Namespace) -> str:
    """The median run. One that is past the limit is interrupted, so that the server stops too."""
    command = [sys.executable, __file__, options.db, name, "--way", way, "--job", options.job]
    command += [
        "--copies",
        str(options.copies),
        *["--memory-limit", options.memory_limit] * bool(options.memory_limit),
    ]
    environment = os.environ | ({"PYTHONPATH": options.earlier} if way == "earlier" else {})
    timings = []
    for _ in range(options.runs):
        limited = ["timeout", "--signal=INT", str(options.limit), *command]
        done = subprocess.run(limited, capture_output=True, text=True, env=environment)
        if done.returncode:
            return f"over {options.limit} s" if done.returncode == 124 else done.stderr.splitlines()[-1][:80]
        timings.append(Timing(*json.loads(done.stdout.splitlines()[-1])))
    median = sorted(timings, key=lambda timing: timing.seconds)[len(timings) // 2]
    return f"{median}, {median.rows:,} rows"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("db", help="postgresql://... or sc://...")
    parser.add_argument("names", nargs="+", choices=WORKLOADS)
    parser.add_argument("--ways", nargs="+", choices=WAYS)
    parser.add_argument("--job", default="itemsets", choices=["itemsets", "rules"])
    parser.add_argument("--earlier", help="a folder for PYTHONPATH")
    parser.add_argument("--copies", type=int, default=1, help="of the workload, at the same relative support")
    parser.add_argument("--memory-limit", help="for `fetched`")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--limit", type=int, default=300, help="seconds allowed for one run")
    parser.add_argument("--loaded", action="store_true", help="the tables are there from an earlier call")
    parser.add_argument("--way", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.way:
        run_once(options)
        return
    ways = options.ways or _DEFAULT_WAYS[options.db.partition(":")[0]] + ["earlier"] * bool(options.earlier)
    for name in options.names:
        if not options.loaded:
            load(options.db, name, f"source_{name}", options.copies)
        for way in ways:
            print(f"| {name} | {options.job} | {way} | {measure(way, name, options)} |", flush=True)


if __name__ == "__main__":
    main()
