"""`sequences` beside PrefixSpan, and `trend` beside the run that found its rules, on 10 million rows."""

import argparse
import time
from collections.abc import Callable
from typing import Any

import duckdb
from workloads import build

import sqlmine

# Each basket falls on a random second of one year. As a customer, it buys its items eleven hours apart.
DATED = """
SELECT basket, item, TIMESTAMP '2023-01-01' + to_seconds(CAST(hash(basket) % (365 * 86400) AS BIGINT)) AS time
FROM plain.source
"""
EVENTS = """
SELECT basket AS customer, item,
    time + to_hours(11 * row_number() OVER (PARTITION BY basket ORDER BY rowid)) AS time
FROM dated ORDER BY time
"""
# For `trend` they give 10,000 rules or a few more.
TREND_COUNTS = {"quest10m": 1500, "online10m": 1500, "retail10m": 450}
SEQUENCE_COUNTS = {"quest10m": 1000, "retail10m": 1000}
Patterns = dict[tuple[str, ...], int]


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    returned = function(*arguments, **options)
    return time.perf_counter() - start, returned


def dated(name: str, seed: int) -> duckdb.DuckDBPyConnection:
    con = duckdb.connect()
    con.execute(f"ATTACH '{build(name, seed)}' AS plain (READ_ONLY); CREATE TABLE dated AS {DATED}")
    return con


def rusket(con: duckdb.DuckDBPyConnection, min_count: int) -> Callable[[], Patterns]:
    """From Polars, which is its quickest way in."""
    import polars
    from rusket import PrefixSpan

    def mine() -> Patterns:
        events = polars.from_arrow(con.sql("FROM events").to_arrow_table())
        columns = {"user_col": "customer", "time_col": "time", "item_col": "item"}
        found = PrefixSpan.from_transactions(events, **columns, min_support=min_count).mine()
        return dict(zip(map(tuple, found["sequence"]), found["support"], strict=True))

    return mine


def mllib(con: duckdb.DuckDBPyConnection, min_count: int) -> Callable[[], Patterns]:
    """It is handed each customer's sequence ready-made, in a running session."""
    from pyspark.ml.fpm import PrefixSpan
    from pyspark.sql import SparkSession

    spark = SparkSession.builder.master("local[*]").config("spark.driver.memory", "6g").getOrCreate()
    lists = con.sql("SELECT list([item] ORDER BY time) AS sequence FROM events GROUP BY customer")
    frame = spark.createDataFrame(lists.to_arrow_table()).cache()
    miner = PrefixSpan(minSupport=(min_count - 0.5) / frame.count(), maxPatternLength=99)
    return lambda: {
        tuple(item for [item] in row.sequence): row.freq
        for row in miner.findFrequentSequentialPatterns(frame).collect()
    }


def race_sequences(name: str, options: argparse.Namespace) -> None:
    con, min_count = dated(name, options.seed), SEQUENCE_COUNTS[name]
    con.execute(f"CREATE TABLE events AS {EVENTS}")
    columns = {"customer": "customer", "time": "time", "item": "item"}
    ours, result = timed(sqlmine.sequences, "events", **columns, min_count=min_count, db=con)
    found = {
        tuple(steps): count
        for steps, count in con.sql("SELECT steps, count FROM events_sequences").fetchall()
    }
    print(f"| {name} | {len(found):,} | {result.summary['rules']:,} | {ours:.1f} s |", end=" ", flush=True)
    theirs, expected = timed({"rusket": rusket, "mllib": mllib}[options.peer](con, min_count))
    print(f"{theirs:.1f} s | {f'{theirs / ours:.1f}x' if found == expected else 'other patterns'} |")


def race_trend(name: str, options: argparse.Namespace) -> None:
    shared = {"basket": "basket", "item": "item", "db": dated(name, options.seed)}
    mining, model = timed(sqlmine.rules, "dated", **shared, min_count=TREND_COUNTS[name], max_consequent=1)
    following, _ = timed(sqlmine.trend, "dated", **shared, model=model, time="time")
    rules = model.summary["rules"]
    print(f"| {name} | {rules:,} | {mining:.1f} s | {following:.1f} s | {following / mining:.1f}x |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["sequences", "trend"])
    parser.add_argument("names", nargs="*", help="workloads; by default, all that the job has")
    parser.add_argument("--peer", choices=["rusket", "mllib"], default="rusket")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    race, names = (race_trend, TREND_COUNTS) if options.job == "trend" else (race_sequences, SEQUENCE_COUNTS)
    for name in options.names or names:
        race(name, options)


if __name__ == "__main__":
    main()
