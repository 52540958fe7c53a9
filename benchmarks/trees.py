"""What race.py does not time of trees: `predict` beside a plain copy, and awkward shapes of data."""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial

import duckdb
import numpy as np
import pandas as pd
from workloads import DATA, generate_measurements

import sqlmine

RANDOM = np.random.default_rng(1)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def predicting(rows: int) -> None:
    """The rows are copies of those that the tree was learned from."""
    for name, frame, target in (
        ("adult", pd.read_csv(DATA / "adult.csv"), "income"),
        ("numbers", generate_measurements(1, 100_000).to_pandas(), "label"),
    ):
        with tempfile.TemporaryDirectory() as folder, duckdb.connect(f"{folder}/trees.duckdb") as con:
            model = sqlmine.tree(frame, db=con, target=target)
            con.execute(f"CREATE TABLE source AS SELECT frame.* FROM range({rows // len(frame)}), frame")
            copy = seconds(partial(con.execute, "CREATE TABLE copy AS FROM source"))
            predict = seconds(partial(sqlmine.predict, "source", model=model))
            shape = f"{model.summary['nodes']:,} nodes, depth {model.summary['depth']}"
            print(f"{name}, {shape}: predict {predict:.2f} s, copy {copy:.2f} s, {predict / copy:.2f}x")


def many_values(rows: int) -> pd.DataFrame:
    """The class follows a text column that has a value for every four rows, and is 30% NULL."""
    codes = RANDOM.integers(0, rows // 4, rows)
    texts = pd.Series(codes).astype(str).where(RANDOM.random(rows) > 0.3)
    return pd.DataFrame({"text": texts, "x": RANDOM.normal(size=rows), "label": codes % 2})


def many_classes(rows: int, classes: int) -> pd.DataFrame:
    frame = pd.DataFrame(RANDOM.normal(size=(rows, 4)), columns=list("abcd"))
    return frame.assign(label=pd.qcut(frame["a"] + RANDOM.normal(0, 0.1, rows), classes, labels=False))


def awkward_shapes() -> None:
    for name, frame in (
        ("many values, 20,000 rows", many_values(20_000)),
        ("many values, 100,000 rows", many_values(100_000)),
        ("200 classes, 5,000 rows", many_classes(5000, 200)),
    ):
        print(f"{name}: {seconds(partial(sqlmine.tree, frame, target='label')):.2f} s")
    stripes = pd.DataFrame({"x": np.arange(7200) // 30, "label": np.arange(7200) // 30 % 2})
    model = sqlmine.tree(stripes, target="label", prune=False)
    fresh = stripes[::10].assign(x=lambda frame: frame["x"].where(frame["x"] > 0))
    taken = seconds(partial(sqlmine.predict, fresh, model=model))
    print(f"predict, depth {model.summary['depth']}: {taken:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000, help="how many rows to predict")
    predicting(parser.parse_args().rows)
    awkward_shapes()


if __name__ == "__main__":
    main()
