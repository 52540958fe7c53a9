"""`--fill-down`, and merged cells."""

import random

import openpyxl
import pandas as pd
import pytest
from support.helpers import counts, notes, write

import sqlmine
from sqlmine import InputError

TEA_AND_JAM = {"tea": 3, "jam": 2, "jam tea": 2}


def mine(source, **options):
    return sqlmine.itemsets(source, min_count=1, **options)


ORDERS = "order,status,item\n1,paid,tea\n1,,jam\n2,paid,tea\n2, ,jam\n3,void,egg\n3,,tea\n4,paid,tea\n"
LONG = {"basket": "order", "item": "item"}
PAID = {**LONG, "where": "status = 'paid'"}


@pytest.mark.parametrize("name", ["s.csv", "s.xlsx", "s.jsonl", "s.parquet"])
def test_fill_down(name):
    frame = pd.read_csv(write("s.csv", ORDERS))
    frame.to_excel("s.xlsx", index=False)
    frame.to_json("s.jsonl", orient="records", lines=True)
    frame.to_parquet("s.parquet")
    result = mine(name, **PAID, fill_down="status")
    assert (counts(result), notes(result)) == (TEA_AND_JAM, "")


@pytest.mark.parametrize("options", [PAID, {**LONG, "segment": "status", "min_segment_baskets": 1}])
def test_the_summary_suggests_it(options):
    write("s.csv", ORDERS)
    [first, *_] = sqlmine.rules("s.csv", **options, min_count=1).summary["notes"]
    assert first.startswith("Many rows have a blank 'status'")
    assert first.endswith("--fill-down status")
    filled = sqlmine.rules("s.csv", **options, min_count=1, fill_down="status")
    assert filled.summary["rules"]
    assert "no segment" not in notes(filled)


def test_a_key_in_only_the_first_row():
    write("s.csv", "order,item\n1,tea\n,jam\n\norder,item\n2,tea\n,jam\n3,tea\n")
    assert "--fill-down order" in notes(mine("s.csv", **LONG))
    assert counts(mine("s.csv", **LONG, fill_down="order")) == TEA_AND_JAM


def test_a_column_that_is_blank_for_whole_baskets_is_not_suggested():
    write("s.csv", "order,status,item\n1,paid,tea\n1,paid,jam\n2,,tea\n2,,jam\n3,paid,tea\n")
    assert notes(mine("s.csv", **PAID)) == ""


def test_no_value_passes_from_one_file_to_the_next():
    files = [write("a.csv", "order,item\n1,tea\n,jam\n"), write("b.csv", "order,item\n,egg\n2,tea\n")]
    assert mine(files, **LONG, fill_down="order").summary["rows_without_key"] == 1


def test_a_marked_missing_value_is_not_blank():
    write("s.csv", "size,class\nbig,a\n,a\n?,b\n,b\n")
    tree = sqlmine.tree("s.csv", target="class", fill_down="size", missing="?", algorithm="id3")
    assert sorted(row["count"] for row in tree.top(part="tree_rules")) == [2, 2]


@pytest.mark.slow
def test_the_order_of_a_file_that_several_threads_read():
    rng = random.Random(1)
    sizes = [rng.randint(1, 9) for _ in range(300_000)]
    padding = "x" * 30
    write(
        "s.csv",
        "order,item,note\n"
        + "".join(
            f"{n},a{size},{padding}\n" + f",b{size},{padding}\n" * size for n, size in enumerate(sizes)
        ),
    )
    found = counts(mine("s.csv", **LONG, fill_down="order", threads=4))
    assert found == {
        name.format(n): sizes.count(n) for n in range(1, 10) for name in ("a{0}", "b{0}", "a{0} b{0}")
    }


def test_it_is_for_files():
    with pytest.raises(InputError, match="--fill-down is for a text file or"):
        mine(pd.DataFrame({"order": [1], "item": ["a"]}), fill_down="order")


@pytest.mark.parametrize(("top", "left"), [(1, 1), (3, 2)])
def test_merged_cells_need_no_option(top, left):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    table = [
        ["order", "status", "item"],
        [1, "paid", "tea"],
        [None, None, "jam"],
        [2, None, "tea"],
        [None, None, "jam"],
    ]
    table += [[3, None, "egg"], [4, "paid", "tea"]]
    for row, cells in enumerate(table, top):
        for column, cell in enumerate(cells, left):
            sheet.cell(row, column, cell)
    for first, last, column in [(1, 2, 0), (3, 4, 0), (1, 4, 1)]:
        sheet.merge_cells(
            start_row=top + first, end_row=top + last, start_column=left + column, end_column=left + column
        )
    workbook.save("s.xlsx")
    assert counts(mine("s.xlsx", **PAID)) == TEA_AND_JAM
