"""Each contestant's whole job: read the table `source`, mine it, and store the table `out_JOB`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection
from workloads import Workload


def run_sqlmine(db: Any, job: str, w: Workload, algorithm: str = "auto", **options: Any) -> Any:
    import sqlmine

    options = {"source": "source", "db": db, "into": "out", "algorithm": algorithm, **options}
    if job == "tree":
        return sqlmine.tree(target="label", **options)
    if job in ("itemsets", "closed"):
        closed = {"closed": True} if job == "closed" else {}
        return sqlmine.itemsets(min_count=w.min_count, **closed, **options)
    return sqlmine.rules(
        min_count=w.min_count, min_confidence=w.min_confidence, max_consequent=w.max_consequent, **options
    )


def table_of(job: str) -> str:
    return "out_itemsets" if job == "closed" else f"out_{job}"


def _store(con: Connection, job: str, result: pa.Table) -> None:
    con.register("result", result)
    con.execute(f"CREATE TABLE {table_of(job)} AS FROM result")


def _baskets(con: Connection) -> list[list[str]]:
    return [row[0] for row in con.execute("SELECT list(item) FROM source GROUP BY basket").fetchall()]


def _short_enough(rules: Any, w: Workload) -> Any:
    return rules[rules["consequents"].map(len) <= w.max_consequent] if w.max_consequent else rules


def run_pyfim(con: Connection, job: str, w: Workload) -> None:
    import fim

    if job == "itemsets":
        found = fim.eclat(_baskets(con), supp=-w.min_count, report="as")
        names = ["items", "count", "support"]
    elif job == "closed":
        found = fim.fpgrowth(_baskets(con), target="c", supp=-w.min_count, report="as")
        names = ["items", "count", "support"]
    elif w.max_consequent != 1:
        raise SystemExit("one-item consequents only")
    else:  # mode "o" applies the minimum count to the whole rule, not to its left side
        options = {"conf": 100 * w.min_confidence, "zmin": 2, "mode": "o", "report": "abhscl"}
        found = fim.eclat(_baskets(con), target="r", supp=-w.min_count, **options)
        names = ["consequent", "antecedent", "count", "body", "head", "support", "confidence", "lift"]
    _store(con, job, pa.table([[row[i] for row in found] for i in range(len(names))], names=names))


def mine_with_rusket(frame: Any, job: str, w: Workload) -> Any:
    import rusket

    matrix, names = rusket.from_transactions_csr(frame)
    del frame
    total = matrix.shape[0]
    found = rusket.fpgrowth(matrix, min_support=(w.min_count - 0.5) / total, column_names=names)
    if job == "rules":
        found = _short_enough(
            rusket.association_rules(found, total, min_threshold=w.min_confidence - 1e-12), w
        )
    return found


def run_rusket(con: Connection, job: str, w: Workload) -> None:
    found = mine_with_rusket(con.execute("FROM source").df(), job, w)
    _store(con, job, pa.Table.from_pandas(found, preserve_index=False))


def mine_with_mlxtend(baskets: list[list[str]], job: str, w: Workload) -> Any:
    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    encoder = TransactionEncoder()
    matrix = encoder.fit(baskets).transform(baskets, sparse=True)
    frame = pd.DataFrame.sparse.from_spmatrix(matrix, columns=encoder.columns_)
    found = fpgrowth(frame, min_support=(w.min_count - 0.5) / len(baskets), use_colnames=True)
    if job == "rules":
        found = _short_enough(
            association_rules(found, len(baskets), min_threshold=w.min_confidence - 1e-12), w
        )
    return found


def run_mlxtend(con: Connection, job: str, w: Workload) -> None:
    found = mine_with_mlxtend(_baskets(con), job, w)
    lists = {c: found[c].map(list) for c in ("itemsets", "antecedents", "consequents") if c in found}
    _store(con, job, pa.Table.from_pandas(found.assign(**lists), preserve_index=False))


def run_sklearn(con: Connection, job: str, w: Workload) -> None:
    """Binary splits on category codes: not ID3, but what a Python user reaches for instead."""
    import pandas as pd
    from sklearn.tree import DecisionTreeClassifier

    cells = con.execute("FROM source").df().apply(lambda c: c if c.dtype == float else pd.factorize(c)[0])
    tree = DecisionTreeClassifier(criterion="entropy").fit(cells.drop(columns="label"), cells["label"]).tree_
    _store(con, job, pa.table({"feature": tree.feature, "threshold": tree.threshold}))


# name: (its driver, the modules that it imports before the clock starts)
CONTESTANTS: dict[str, tuple[Callable[[Connection, str, Workload], None], list[str]]] = {
    "sqlmine": (run_sqlmine, ["sqlmine"]),
    "eclat": (partial(run_sqlmine, algorithm="eclat"), ["sqlmine"]),
    "fpgrowth": (partial(run_sqlmine, algorithm="fpgrowth"), ["sqlmine"]),
    "pyfim": (run_pyfim, ["fim", "pandas"]),
    "rusket": (run_rusket, ["rusket", "pandas", "scipy.sparse"]),
    "mlxtend": (run_mlxtend, ["mlxtend.frequent_patterns", "mlxtend.preprocessing"]),
    "sklearn": (run_sklearn, ["sklearn.tree", "pandas"]),
}
