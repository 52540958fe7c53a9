"""In a text file too, a row's prediction depends only on the tree and on that row."""

import datetime

import pandas as pd
import pytest
from support.helpers import query, rows, write
from support.tree_helpers import (
    OK_IF_U_BUT_NOT_R,
    not_on_spark,
    predict_file,
)

import sqlmine
from sqlmine import InputError


def test_a_stray_cell_changes_no_other_rows_answer(con):
    lines = "".join(f'"${n},000.00",{"low" if n <= 10 else "high"}\n' for n in range(1, 21))
    model = sqlmine.tree(write("s.csv", "pay,label\n" + lines), db=con, target="label")
    clean = predict_file(model, "pay,label\n" + lines)
    assert clean == ["low"] * 10 + ["high"] * 10
    for stray in ("unknown", "007", "5 €", '"1,5"'):
        assert predict_file(model, f"pay,label\n{lines}{stray},\n")[:-1] == clean
    assert query(con, "SELECT pay FROM new_predictions LIMIT 1") == [(1000,)]
    result = sqlmine.predict(write("new.csv", f"pay,label\n{lines}unknown,\n"), model=model)
    assert [row["pay"] for row in rows(result)[-2:]] == ["$20,000.00", "unknown"]
    assert result.summary["notes"] == ["Cells of 'pay' that are not numbers, taken as missing: 1."]


def test_the_tree_remembers_its_decimal_mark(con):
    model = sqlmine.tree(write("s.csv", "x;label\n" + "1,5;a\n2.000,5;b\n" * 3), db=con, target="label")
    assert predict_file(model, "id;x\n1;1.200\n2;1,200\n") == ["b", "a"]
    assert predict_file(model, "id;x\n1;1.200\n2;1,200\n", decimal="point") == ["a", "b"]
    with pytest.raises(InputError, match=r"'1.200' on line 2 .*--decimal"):
        predict_file(model, "id,x\n1,1.200\n2,1.25\n")


def test_the_tree_remembers_its_order_of_day_and_month(con):
    text = "day,label\n31/01/2024,a\n31/01/2024,a\n01/02/2024,b\n02/01/2024,c\n"
    model = sqlmine.tree(write("s.csv", text), db=con, target="label")
    new = "id,day\n1,01/02/2024\n2,2 Jan 2024\n3,2024-02-01 00:00:00\n"
    assert predict_file(model, new) == ["b", "c", "b"]
    assert predict_file(model, new + "4,soon\n") == ["b", "c", "b", "a"]


def test_a_cell_that_reads_two_ways_is_not_settled_by_other_rows(con):
    days = [datetime.date(2024, 2, 1), datetime.date(2024, 1, 2)]
    model = sqlmine.tree(pd.DataFrame({"day": days, "label": ["a", "b"]}), db=con, target="label")
    text = "id,day\n1,02/01/2024\n2,31/01/2024\n"
    with pytest.raises(InputError, match=r"'02/01/2024' on line 2 .*--date-order"):
        predict_file(model, text)
    assert predict_file(model, text, date_order="dmy")[0] == "b"


@not_on_spark
def test_a_files_columns_are_stored_as_written(db):
    model = sqlmine.tree(OK_IF_U_BUT_NOT_R, db=db, target="ok", max_depth=1, missing="?")
    text = "a,b,phone,version,n,day,remark\np,u,+4915112345678,1.10,1,1/31/24,?\nr,u,+49152,1.1,20,NA,(2)\n"
    sqlmine.predict(write("new.csv", text), model=model, into="scored", where="n > 0 AND version > 1")
    assert query(db, "SELECT phone, version, n, day, remark FROM scored ORDER BY n") == [
        ("+4915112345678", "1.10", 1, "1/31/24", "?"),
        ("+49152", "1.1", 20, "NA", "(2)"),
    ]
