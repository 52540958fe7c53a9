"""Time sqlmine on a server beside the usual way there: MLlib on Spark, and mlxtend on rows from PostgreSQL.

It makes and replaces tables named source and out_*, so give it a schema of its own.
"""

import argparse
import signal
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
from contestants import mine_with_mlxtend, run_sqlmine
from workloads import WORKLOADS, Workload, build


def export(name: str, path: str) -> None:
    with duckdb.connect(build(name, seed=1), read_only=True) as con:
        con.execute(f"COPY source TO '{path}'")


def timed(work: Callable[[], int], limit: int) -> str:
    def give_up(*_: object) -> None:
        raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(limit)
    start = time.perf_counter()
    try:
        rows = work()
    except KeyboardInterrupt:
        return f"over {limit} s"
    finally:
        signal.alarm(0)
    return f"{time.perf_counter() - start:.1f} s, {rows:,} rows"


def on_postgres(address: str, name: str, job: str, w: Workload, folder: str) -> list[Callable[[], int]]:
    import psycopg

    con = psycopg.connect(address, autocommit=True)
    export(name, f"{folder}/rows.csv")
    con.execute("DROP TABLE IF EXISTS source; CREATE TABLE source (basket BIGINT, item TEXT)")
    with con.cursor().copy("COPY source FROM STDIN (FORMAT csv, HEADER)") as copy:
        copy.write(Path(folder, "rows.csv").read_bytes())
    con.execute("VACUUM ANALYZE source")

    def ours() -> int:
        run_sqlmine(con, job, w)
        return int(con.execute(f"SELECT count(*) FROM out_{job}").fetchall()[0][0])

    def mlxtend() -> int:
        baskets = [row[0] for row in con.execute("SELECT array_agg(item) FROM source GROUP BY basket")]
        return len(mine_with_mlxtend(baskets, job, w))

    return [ours, mlxtend]


def on_spark(address: str, name: str, job: str, w: Workload, folder: str) -> list[Callable[[], int]]:
    """The server must be able to read `folder`."""
    from pyspark.ml.fpm import FPGrowth
    from pyspark.sql import SparkSession

    spark: Any = SparkSession.builder.remote(address).getOrCreate()
    export(name, f"{folder}/rows.parquet")
    spark.read.parquet(f"{folder}/rows.parquet").write.mode("overwrite").saveAsTable("source")

    def ours() -> int:
        run_sqlmine(spark, job, w)
        return int(spark.table(f"out_{job}").count())

    def mllib() -> int:
        baskets = spark.sql("SELECT collect_set(item) AS items FROM source GROUP BY basket").cache()
        try:
            least = (w.min_count - 0.5) / baskets.count()
            model = FPGrowth(minSupport=least, minConfidence=w.min_confidence).fit(baskets)
            found = model.freqItemsets if job == "itemsets" else model.associationRules
            found.write.mode("overwrite").saveAsTable("out_mllib")
        finally:
            spark.interruptAll()
            baskets.unpersist()
        return int(spark.table("out_mllib").count())

    return [ours, mllib]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", help="postgresql://... or sc://...")
    parser.add_argument("names", nargs="+", choices=WORKLOADS)
    parser.add_argument("--job", default="itemsets", choices=["itemsets", "rules"])
    parser.add_argument("--limit", type=int, default=150, help="seconds allowed for one run")
    options = parser.parse_args()
    prepare = on_spark if options.db.startswith("sc:") else on_postgres
    for name in options.names:
        with tempfile.TemporaryDirectory() as folder:
            contestants = prepare(options.db, name, options.job, WORKLOADS[name], folder)
        print(
            "|",
            " | ".join([name, options.job, *(timed(c, options.limit) for c in contestants)]),
            "|",
            flush=True,
        )


if __name__ == "__main__":
    main()
