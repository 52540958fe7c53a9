"""Each form of input at two sizes, ten times apart, to show that the time follows the size."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse

import sqlmine

RANDOM = np.random.default_rng(1)
WIDE = 10_000


def baskets(count: int, items: int) -> np.ndarray:
    """Eight draws each, from items of very uneven frequency."""
    return RANDOM.zipf(1.3, (count, 8)) % items


def flags(rows: int, columns: int) -> pd.DataFrame:
    drawn = baskets(rows, columns)
    cells = (np.ones(drawn.size, bool), (np.repeat(np.arange(rows), drawn.shape[1]), drawn.ravel()))
    matrix = scipy.sparse.csr_array(cells, shape=(rows, columns))
    return pd.DataFrame.sparse.from_spmatrix(matrix, columns=[f"sku{n}" for n in range(columns)])


def joined(rows: int) -> str:
    cells = (", ".join(f"sku{item}" for item in basket) for basket in baskets(rows, 1000).tolist())
    return "id,items\n" + "".join(f'{key},"{cell}"\n' for key, cell in enumerate(cells))


def with_one_key(rows: int) -> str:
    lines = ("".join(f",sku{item}\n" for item in basket) for basket in baskets(rows, 1000).tolist())
    return "id,item\n" + "".join(f"{key}{text}" for key, text in enumerate(lines))


def arff(values: str, columns: int, lines: list[str]) -> str:
    declarations = [f"@attribute a{n} {{{values}}}" for n in range(columns)]
    return "\n".join(["@relation r", *declarations, "@data", *lines])


def dense_arff(rows: int) -> str:
    records = RANDOM.integers(0, 20, (rows, 10)).tolist()
    return arff(",".join(map(str, range(20))), 10, [",".join(map(str, record)) for record in records])


def sparse_arff(rows: int) -> str:
    cells = (",".join(f"{item} 1" for item in sorted(set(basket))) for basket in baskets(rows, WIDE).tolist())
    return arff("0,1", WIDE, [f"{{{line}}}" for line in cells])


def onehot(columns: int) -> str:
    return flags(1000, columns).sparse.to_dense().astype(int).to_csv(index=False)


# The smaller size, what makes the input, the file's name and the options.
FORMS = {
    "--split, baskets": (100_000, joined, "s.csv", {"split": ","}),
    "--fill-down, baskets": (100_000, with_one_key, "s.csv", {"fill_down": "id"}),
    "dense ARFF, rows": (100_000, dense_arff, "s.arff", {}),
    "sparse ARFF, rows": (100_000, sparse_arff, "s.arff", {}),
    "one-hot CSV, columns": (1000, onehot, "s.csv", {"shape": "onehot"}),
    "sparse frame, rows": (100_000, lambda rows: flags(rows, WIDE), None, {"shape": "onehot"}),
}


def main() -> None:
    sqlmine.itemsets([["warm", "up"]])
    with tempfile.TemporaryDirectory() as folder:
        for form, (smaller, make, name, options) in FORMS.items():
            for size in (smaller, 10 * smaller):
                source = make(size)
                if name:
                    Path(folder, name).write_text(source)
                    source = Path(folder, name)
                start = time.perf_counter()
                sqlmine.itemsets(source, **options)
                print(f"{form}: {size:,} in {time.perf_counter() - start:.2f} s", flush=True)


if __name__ == "__main__":
    main()
