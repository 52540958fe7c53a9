"""Mine copies of shop30m, at the same relative support, under a memory limit."""

import argparse
import tempfile
import time
from dataclasses import replace

import duckdb
from contestants import run_sqlmine
from race import peak_megabytes
from workloads import CACHE, WORKLOADS, build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("copies", type=int, help="10 gives 300 million rows")
    parser.add_argument("--memory-limit", default="4GB")
    parser.add_argument(
        "--build", action="store_true", help="only make the table, so that it is not measured"
    )
    options = parser.parse_args()
    path, shop = CACHE / f"shop30m-times-{options.copies}.duckdb", WORKLOADS["shop30m"]
    if options.build:
        with duckdb.connect(path) as con:
            con.execute(f"ATTACH '{build('shop30m', seed=1)}' AS one (READ_ONLY)")
            con.execute("CREATE OR REPLACE TABLE source AS FROM one.source")
            for copy in range(1, options.copies):
                con.execute(f"INSERT INTO source SELECT basket + {copy * 10**9}, item FROM one.source")
        return
    scaled = replace(shop, min_count=shop.min_count * options.copies)
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(f"{folder}/out.duckdb") as con:
        start = time.perf_counter()
        run_sqlmine(con, "rules", scaled, source_db=path, memory_limit=options.memory_limit)
        seconds = time.perf_counter() - start
        [(rules,)] = con.execute("SELECT count(*) FROM out_rules").fetchall()
    print(f"{seconds:.1f} s, {peak_megabytes():,} MB, {rules:,} rules")


if __name__ == "__main__":
    main()
