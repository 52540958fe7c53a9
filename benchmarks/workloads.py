"""What is mined: public data, and generated baskets and tables."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

DATA = Path(os.environ.get("SQLMINE_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
CACHE = Path(tempfile.gettempdir()) / "sqlmine-race"


@dataclass(frozen=True)
class Workload:
    """`select` gives the table `source`. It may read `generated`, which `generate` makes from a seed."""

    group: str
    select: str = "FROM generated"
    generate: Callable[[int], pa.Table] | None = None
    min_count: int = 0
    min_confidence: float = 0.5
    max_consequent: int | None = 1
    # Copies of real baskets keep their long tail of sizes. Each copy loses a random tenth of its items.
    copies: int = 1

    @property
    def jobs(self) -> tuple[str, ...]:
        if self.group == "closed":
            return ("closed",)
        return ("itemsets", "rules") if self.min_count else ("tree",)


def generate_baskets(
    seed: int,
    baskets: int,
    items: int = 1000,
    patterns: int = 2000,
    pattern_size: float = 4,
    basket_size: float = 10,
    skew: float = 0,
) -> pa.Table:
    """Baskets built from overlapping, partly kept patterns, after Agrawal and Srikant (1994)."""
    rng = np.random.default_rng(seed)
    popularity = 1 / (np.arange(items) + 10.0) ** skew
    sizes = np.maximum(1, rng.poisson(pattern_size, patterns))
    starts = np.cumsum(sizes) - sizes
    members = rng.choice(items, sizes.sum(), p=popularity / popularity.sum())
    weight = rng.exponential(1, patterns)
    weight /= weight.sum()
    kept = np.clip(rng.normal(0.7, 0.1, patterns), 0.2, 1)
    extra = max(basket_size / (weight * sizes * kept).sum() - 1, 0)
    owner = np.repeat(np.arange(baskets), 1 + rng.poisson(extra * rng.gamma(4, 0.25, baskets)))
    picked = rng.choice(patterns, len(owner), p=weight)
    lengths = sizes[picked]
    slot = np.repeat(starts[picked] - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    keep = rng.random(len(slot)) < np.repeat(kept[picked], lengths)
    names = pa.array([f"sku-{code}" for code in range(items)])
    basket_ids = 30_000_000_000 + 17 * np.repeat(owner, lengths)[keep]
    return pa.table({"basket": basket_ids, "item": names.take(members[slot][keep])})


def generate_table(seed: int, rows: int, columns: int = 16) -> pa.Table:
    """Categorical columns whose label follows a hidden tree over five of them."""
    rng = np.random.default_rng(seed)
    arity = rng.integers(2, 8, columns)
    codes = [rng.integers(0, n, rows) for n in arity]
    hidden = rng.choice(columns, 5, replace=False)
    score = sum(rng.normal(size=arity[c])[codes[c]] for c in hidden)
    names = pa.array([f"v{code}" for code in range(8)])
    label = np.digitize(score, np.quantile(score, [0.4, 0.8]))
    return pa.table({**{f"c{c}": names.take(codes[c]) for c in range(columns)}, "label": names.take(label)})


def generate_measurements(seed: int, rows: int) -> pa.Table:
    """Ten continuous columns, five of them informative, and one label in twenty at random."""
    from sklearn.datasets import make_classification

    cells, label = make_classification(rows, 10, n_informative=5, flip_y=0.05, random_state=seed)
    return pa.table({**{f"x{c}": cells[:, c] for c in range(10)}, "label": label})


def _fimi(name: str) -> str:
    lines = f"read_csv('{DATA / name}.dat.gz', delim='|', header=false, columns={{'l': 'VARCHAR'}})"
    numbered = f"SELECT row_number() OVER () AS basket, l FROM {lines}"
    return f"SELECT basket, 'sku-' || unnest(string_split(trim(l), ' ')) AS item FROM ({numbered})"


def _columns(columns: str, name: str) -> str:
    return f"SELECT {columns} FROM read_csv('{DATA / name}', all_varchar=true)"


_ONLINE = _columns("InvoiceNo AS basket, StockCode AS item", "online_retail.csv.gz")
# The last word of a description, such as MUG, stands in for a category.
_KINDS = _columns(
    "InvoiceNo AS basket, nullif(string_split(trim(Description), ' ')[-1], '') AS item",
    "online_retail.csv.gz",
)
_SHOP = partial(generate_baskets, items=50_000, patterns=100_000, pattern_size=2, skew=1)
_MEDIUM = partial(generate_baskets, baskets=500_000, items=3000, patterns=4000, skew=0.5)
# The group "untuned" is there to catch plans that suit only the others: do not tune on it.
WORKLOADS = {
    "online10m": Workload("real", _ONLINE, min_count=1500, copies=20),
    "category10m": Workload("real", _KINDS, min_count=6000, min_confidence=0.8, copies=20),
    "retail10m": Workload("real", _fimi("retail"), min_count=200, copies=12),
    "groceries": Workload("small", _columns("basket, item", "groceries_long.csv"), min_count=10),
    "retail": Workload("small", _fimi("retail"), min_count=18),
    "t10": Workload("small", _fimi("T10I4D100K"), min_count=50),
    "online": Workload("small", _ONLINE, min_count=100),
    "chess": Workload("small", _fimi("chess"), min_count=1918, min_confidence=0.95),
    "connect": Workload("small", _fimi("connect"), min_count=57424, min_confidence=0.99),
    "quest10m": Workload("large", generate=partial(generate_baskets, baskets=1_000_000), min_count=1000),
    "shop30m": Workload(
        "large", generate=partial(_SHOP, baskets=3_000_000), min_count=600, min_confidence=0.1
    ),
    "wide10m": Workload(
        "large",
        generate=partial(generate_baskets, baskets=850_000, items=2500, basket_size=12),
        min_count=850,
    ),
    "mushroom-closed": Workload("closed", _fimi("mushroom"), min_count=8),
    "chess-closed": Workload("closed", _fimi("chess"), min_count=1598),
    "connect-closed": Workload("closed", _fimi("connect"), min_count=27023),
    "retail-closed": Workload("closed", _fimi("retail"), min_count=9),
    "textkeys": Workload("untuned", "SELECT md5(basket::TEXT) AS basket, item FROM generated", _MEDIUM, 500),
    "shuffled": Workload("untuned", "FROM generated ORDER BY hash(basket, item)", _MEDIUM, 500),
    "long": Workload("untuned", generate=partial(_MEDIUM, baskets=50_000, basket_size=60), min_count=400),
    "lowsupport": Workload("untuned", generate=partial(_SHOP, baskets=300_000), min_count=10),
    "consequents": Workload(
        "untuned", _fimi("chess"), min_count=2557, min_confidence=0.8, max_consequent=None
    ),
    "connect4": Workload("small", _columns("* EXCLUDE (target), target AS label", "connect-4.tsv.gz")),
    "table3m": Workload("large", generate=partial(generate_table, rows=3_000_000)),
    "numbers1m": Workload("large", generate=partial(generate_measurements, rows=1_000_000)),
}


def _copied(select: str, copies: int, seed: int) -> str:
    numbered = (
        f"SELECT dense_rank() OVER (ORDER BY basket) AS number, item FROM ({select}) WHERE item IS NOT NULL"
    )
    return (
        f"SELECT copy * 10_000_000 + number AS basket, item "
        f"FROM range({copies}) AS copies(copy), ({numbered}) "
        f"WHERE hash(basket, item, {seed}) % 10 > 0 ORDER BY basket"
    )


def build(name: str, seed: int) -> Path:
    """The workload's database, holding one table called `source`."""
    path, workload = CACHE / f"{name}-{seed}.duckdb", WORKLOADS[name]
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        unfinished = path.with_suffix(".partial")
        unfinished.unlink(missing_ok=True)
        with duckdb.connect(unfinished) as con:
            if workload.generate:
                con.register("generated", workload.generate(seed))
            select = (
                workload.select if workload.copies == 1 else _copied(workload.select, workload.copies, seed)
            )
            con.execute(f"CREATE TABLE source AS {select}")
        unfinished.rename(path)
    return path
