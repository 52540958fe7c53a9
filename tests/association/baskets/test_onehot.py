"""`--shape onehot`, from files and frames."""

import random

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
from support.helpers import counts, notes, rows, write

import sqlmine
from sqlmine import InputError

TEA_AND_JAM = {"tea": 3, "jam": 2, "jam tea": 2}


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


FLAGS = pd.DataFrame({"tea": [True, True, True], "jam": [True, True, False]})


@pytest.mark.parametrize("form", ["s.csv", "again.csv", "s.xlsx", "s.parquet", "frame"])
def test_an_unnamed_index_is_no_item_and_no_attribute(form):
    FLAGS.to_csv("s.csv")
    FLAGS.to_excel("s.xlsx")
    FLAGS.set_axis([4, 9, 7]).to_parquet("s.parquet")
    pd.read_csv("s.csv").to_csv("again.csv")
    source = pd.read_csv("s.csv") if form == "frame" else form
    result = mine(source, shape="onehot")
    assert counts(result) == TEA_AND_JAM
    assert "an unnamed index of the rows" in notes(result)
    assert len(counts(mine(source, shape="attributes", max_size=1))) == 3
    tree = sqlmine.tree(source, target="jam")
    assert [row["attribute"] for row in rows(tree, "attributes")] == ["tea"]
    assert "unnamed index" in notes(tree)


def test_a_long_file_with_an_index_needs_no_names():
    pd.DataFrame({"sale": [1, 1, 2, 2, 3], "product": ["tea", "jam"] * 2 + ["tea"]}).to_csv("s.csv")
    assert counts(mine("s.csv")) == TEA_AND_JAM


@pytest.mark.parametrize(("yes", "no"), [("sim", "nao"), ("'1'", "'0'"), ("2", "1"), ("0", "1"), ("Sí", "")])
def test_present(db, yes, no):
    path = write("s.csv", f"tea,jam\n{yes},{yes.upper()}\n{yes},{yes}\n{yes},{no}\n")
    assert counts(mine(path, shape="onehot", present=yes, db=db)) == TEA_AND_JAM
    assert counts(mine(pd.read_csv(path), shape="onehot", present=yes, db=db)) == TEA_AND_JAM


@pytest.mark.parametrize("read", [str, pd.read_csv, pl.read_csv])
def test_other_words_are_refused_with_their_option(read):
    source = read(str(write("s.csv", "tea,jam\nsim,sim\nnao,sim\n")))
    with pytest.raises(InputError, match=r"column 'tea' holds 'nao'.*--present.*\('nao', 'sim'\)"):
        mine(source, shape="onehot")
    with pytest.raises(InputError, match=r"--present: no cell .* holds 'si'"):
        mine(source, shape="onehot", present="si")


def test_quantities_in_any_format():
    path = write("s.csv", "tea;jam\n1,5;$2\n1.000,0; X \n0,5;#N/A\n-1,5;0,00\n(2);NaN\n")
    result = mine(path, shape="onehot")
    assert (counts(result), result.summary["baskets"]) == (TEA_AND_JAM, 5)


@pytest.mark.parametrize("read", [str, pd.read_csv, pl.read_csv])
def test_a_numbered_id_is_no_item(read):
    source = read(str(write("s.csv", "TID,tea,jam\n1,1,1\n2,1,1\n3,1,0\n")))
    with pytest.raises(InputError, match=r"'TID' has another number in each row.*--basket"):
        mine(source, shape="onehot")
    assert counts(mine(source, shape="onehot", basket="tid")) == TEA_AND_JAM
    unnamed = read(str(write("s.csv", "bon,tea\n" + "".join(f"{n},1\n" for n in range(20)))))
    assert "'bon' has another number in each row" in notes(mine(unnamed, shape="onehot"))


@pytest.mark.parametrize("read", [str, pd.read_csv])
@pytest.mark.parametrize("content", ["a,b\n1,0\n1,0\n1,1\n", "id,tea\n1,yes\n2,no\n"])
def test_two_columns_of_flags_are_not_a_key_and_an_item(read, content):
    source = read(str(write("s.csv", content)))
    with pytest.raises(InputError, match=r"only yes and no.*Try: .*onehot"):
        mine(source)


@pytest.mark.parametrize(
    "make",
    [
        lambda flags: flags,
        lambda flags: flags.astype(pd.SparseDtype(bool, False)),
        lambda flags: flags.astype(pd.SparseDtype(bool, True)),
        lambda flags: flags.astype({"jam": pd.SparseDtype(int, 0)}),
        lambda flags: flags.astype(float).replace(0, np.nan).astype(pd.SparseDtype(float)),
        lambda flags: pd.DataFrame.sparse.from_spmatrix(scipy.sparse.csr_array(flags), columns=flags.columns),
        lambda flags: flags.astype("boolean").replace(False, pd.NA),
        lambda flags: flags.astype(object).replace(False, np.nan),
        lambda flags: flags.astype("int64[pyarrow]"),
        lambda flags: pd.concat({"quantity": flags}, axis="columns"),
    ],
)
def test_frames_of_flags(make):
    assert counts(mine(make(FLAGS), shape="onehot")) == TEA_AND_JAM


def test_a_frame_of_only_flags_needs_no_shape_and_keeps_its_names():
    assert counts(mine(FLAGS.astype(pd.SparseDtype(bool, False)))) == TEA_AND_JAM
    assert set(counts(mine(FLAGS.set_axis(["Tea", "tea"], axis="columns"), max_size=1))) == {"Tea", "tea"}


def test_a_sparse_frame_is_never_made_dense(monkeypatch):
    monkeypatch.setattr(pd.arrays.SparseArray, "__array__", lambda *_, **__: pytest.fail("made dense"))
    frame = FLAGS.astype(pd.SparseDtype(bool, False)).assign(shop=["a", "a", "b"], sale=[7, 8, 9])
    options = {"shape": "onehot", "basket": ["sale", "shop"]}
    assert counts(mine(frame, **options, where="shop = 'a'")) == {"tea": 2, "jam": 2, "jam tea": 2}
    with pytest.raises(InputError, match="column 'shop' of a sparse frame"):
        mine(frame, shape="onehot")


@pytest.mark.parametrize("matrix", [FLAGS.to_numpy(), np.eye(3), scipy.sparse.csr_array(FLAGS)])
def test_a_matrix_without_names_is_refused(matrix):
    with pytest.raises(InputError, match=r"pandas\.DataFrame.*onehot"):
        mine(matrix)


@pytest.mark.parametrize("seed", range(4))
def test_every_form_gives_the_rules_and_recommendations_of_a_table(con, seed):
    rng = random.Random(seed)
    flags = pd.DataFrame(
        {f"i{n}": [int(rng.random() < 0.25) for _ in range(40)] for n in range(rng.choice([5, 60]))}
    )
    frame = flags.assign(shop=[rng.choice("ab") for _ in range(40)])
    frame.to_csv("s.csv", index=False)
    con.execute("CREATE TABLE t AS FROM read_csv('s.csv')")
    found = []
    for source in ("t", "s.csv", frame, frame.astype(dict.fromkeys(flags, pd.SparseDtype(int, 0)))):
        options = {"shape": "onehot", "segment": "shop", "where": "i0 = 0", "db": con}
        model = sqlmine.rules(
            source, **options, min_count=2, max_size=2, min_confidence=0.3, min_segment_baskets=1
        )
        found.append([rows(model), rows(sqlmine.recommend(source=source, **options, model=model))])
    assert all(found[0])
    assert found[1:] == found[:1] * 3
