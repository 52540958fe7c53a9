"""The cost of each analysis option beside a plain run, and of some other commands, on quest10m."""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

import duckdb
from workloads import CACHE, WORKLOADS, build

import sqlmine

# Ten stores, 200 shelves, 100,000 customers.
RECEIPTS = """
SELECT basket, item, 'store ' || hash(basket) % 10 AS store, 'Product ' || item AS name,
    'shelf ' || hash(item) % 200 AS shelf, CAST(1 + hash(basket, item) % 5 AS INTEGER) AS quantity,
    CAST(hash(item) % 2000 AS DOUBLE) / 100 AS price, CAST(hash(-basket) % 100000 AS INTEGER) AS customer
FROM plain.source
"""
# Stands for the commonest item, which is the least that a constraint can save.
COMMONEST = object()
OPTIONS = {
    "plain": {},
    "--consequent": {"consequent": COMMONEST},
    "--antecedent": {"antecedent": COMMONEST},
    "--containing": {"containing": COMMONEST},
    "--top --by lift": {"top": 100},
    "--top --by support": {"top": 100, "by": "support"},
    "--significant": {"significant": 0.05},
    "--non-redundant": {"non_redundant": True},
    "--metrics": {"metrics": True},
    "--segment": {"segment": "store"},
    "--label": {"label": "name"},
    "--hierarchy": {"hierarchy": "shelf"},
    "--value": {"value": ["quantity", "price"]},
    "--customer": {"customer": "customer"},
    "--either": {"either": True},
    "--negative": {"negative": True},
    "--negative --within": {"negative": True, "within": "shelf"},
}


def receipts(seed: int) -> Path:
    path = CACHE / f"receipts-{seed}.duckdb"
    if not path.exists():
        with duckdb.connect(path) as con:
            con.execute(f"ATTACH '{build('quest10m', seed)}' AS plain (READ_ONLY)")
            con.execute(f"CREATE TABLE source AS {RECEIPTS}")
    return path


def timed(function, source_db: Path, db: Path, **options) -> tuple[float, dict]:
    start = time.perf_counter()
    summary = function(
        source="source", basket="basket", item="item", source_db=source_db, db=db, **options
    ).summary
    return time.perf_counter() - start, summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    source = receipts(given.seed)
    with duckdb.connect(source, read_only=True) as con:
        [(item,)] = con.execute("SELECT mode(item) FROM source").fetchall()
    support = WORKLOADS["quest10m"].min_count / 1_000_000
    with tempfile.TemporaryDirectory() as folder:
        times, found = {name: [] for name in OPTIONS}, {}
        # In rounds, so that a slow minute of the machine falls on all alike.
        for number in range(given.runs):
            for name, options in OPTIONS.items():
                db = Path(folder) / f"{name}-{number}.duckdb"
                named = {key: item if value is COMMONEST else value for key, value in options.items()}
                seconds, summary = timed(sqlmine.rules, source, db, min_support=support, **named)
                times[name].append(seconds)
                found[name] = f"{summary['itemsets']:,} | {summary['rules']:,}"
        for name, seconds in times.items():
            ratio = median(seconds) / median(times["plain"])
            print(f"| `{name}` | {median(seconds):.1f} s | {ratio:.1f}x | {found[name]} |")
        db = Path(folder) / "plain-0.duckdb"
        elapsed, summary = timed(sqlmine.recommend, source, db, model="source")
        print(f"recommend: {elapsed:.1f} s, {summary['headline']}")
        for options in ({}, OPTIONS["--value"] | OPTIONS["--customer"]):
            elapsed, summary = timed(sqlmine.shortlist, source, db, **options)
            plain, _ = timed(sqlmine.rules, source, db, min_count=summary["min_count"])
            print("shortlist", *options, f"{elapsed:.1f} s; rules at its count: {plain:.1f} s")
        print(f"check: {timed(sqlmine.check, source, db, rule='sku-1 => sku-2 or not sku-3')[0]:.1f} s")


if __name__ == "__main__":
    main()
