import gzip
import os
import subprocess
import sys

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError
from sqlmine.core.errors import LimitError

LONG = "id,item\n1,a\n1,b\n2,a\n"
LONG_COUNTS = {"a": 2, "b": 1, "a b": 1}


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.csv", LONG),
        ("s.CSV.GZ", gzip.compress(LONG.encode())),
        ("s.tsv", LONG.replace(",", "\t")),
        ("s.txt", LONG.replace(",", "|")),
        ("s.csv", LONG.replace(",", ";")),
        ("s.csv", "\ufeff" + LONG.replace("\n", "\r\n")),
        ("s.csv", "\n\n" + LONG.replace("\n", "\n\n")),
        ("s.csv", '"id","item"\n 1 ,"a"\n1,\u00a0b\t\n2,a \n2,\n'),
        ("s.dat", "a b \n\na\n"),
        ("s.dat.gz", gzip.compress(b"a\tb\r\n a  a")),
    ],
)
def test_formats(name, content):
    result = mine(name, content)
    assert (counts(result), result.summary["baskets"], result.name) == (LONG_COUNTS, 2, "s")


def test_parquet_items_are_trimmed_text(con):
    con.execute(
        "COPY (FROM (VALUES (1, 'a ', 1), (1, 'b', 2), (2, 'a', 1), (2, 'b', 0)) v(id, item, n)) "
        "TO 's.parquet'"
    )
    assert (
        counts(sqlmine.itemsets("s.parquet", basket="id", item="item", where="n > 0", min_count=1))
        == LONG_COUNTS
    )


@pytest.mark.parametrize(
    ("content", "baskets", "expected"),
    [
        ("a\nb\na,b\na,b\n", 4, {"a": 3, "b": 3}),
        ("a,b,c\na,,\nb,,\n,,\n", 3, {"a": 2, "b": 2, "c": 1}),
        ("a\na;b\nb;1,5 l\n", 3, {"a": 2, "b": 2, "1,5 l": 1}),
        (
            '"nuts, salted", "a ""b""",12" pizza\n"",x\n',
            2,
            {"nuts, salted": 1, 'a "b"': 1, '12" pizza': 1, "x": 1},
        ),
        ("\ufeffa\r\n#b\r\n", 2, {"a": 1, "#b": 1}),
    ],
)
def test_a_basket_per_line(content, baskets, expected):
    result = mine("s.csv", content, shape="baskets", max_size=1)
    assert (result.summary["baskets"], counts(result)) == (baskets, expected)


def test_codes_stay_text_however_late_they_come():
    content = "id,item\n" + "".join(f"{n},7\n" for n in range(30_000)) + "x,007\nx,NA\nx,yes\n07,7\n"
    result = mine("s.csv", content, max_size=1)
    assert (counts(result), result.summary["baskets"]) == ({"7": 30_001, "007": 1, "NA": 1, "yes": 1}, 30_002)


def test_hashes_and_apostrophes_are_plain_text():
    assert counts(mine("s.csv", "id,item\n#1001,No #5\n#1002,Ben's\n")) == {"No #5": 1, "Ben's": 1}


def test_the_named_file_is_read_and_its_columns_are_its_own():
    write("item=2024/sales1.csv", "id,item\n1,wrong\n")
    assert counts(mine("item=2024/sales[1].csv", LONG)) == LONG_COUNTS


@pytest.mark.parametrize(
    "where", ["qty > 9", "PRICE < 2.5", "year(day) = 2021", 'hour("sold at") = 9', "zip = '007'", "id = '2'"]
)
def test_other_columns_are_typed_for_where(where):
    content = (
        "id,item,qty,price,day,sold at,zip\n"
        "1,a,9,10.0,2020-12-31,2020-12-31 08:00,7\n"
        "2,b,10,2.25,2021-01-01,2021-01-01T09:30:00,007\n"
        "3,c,,,,,\n"
    )
    assert counts(mine("s.csv", content, basket="id", item="item", where=where)) == {"b": 1}


def test_onehot_and_attributes():
    assert counts(mine("s.csv", "id,a,b\nx,2,yes\ny,1,\n", shape="onehot", basket="id")) == LONG_COUNTS
    found = counts(mine("s.csv", "n,windy\n1,TRUE\n2,\n10,\n11,\n", shape="attributes", bins=2, max_size=1))
    assert found == {"n=1..2": 2, "n=10..11": 2, "windy=TRUE": 1}


def test_a_given_delimiter():
    assert counts(mine("s.txt", "a:b,c\n", shape="baskets", delimiter=":", max_size=1)) == {"a": 1, "b,c": 1}


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("s.csv", "", {}, "the file is empty"),
        ("s.dat", " \n\n", {}, "the file is empty"),
        ("s.csv", "id,item\n", {}, "no rows"),
        ("s.csv", LONG + "3,a,b\n", {}, "(?i)line: 5.*Found: 3"),
        ("s.csv", LONG + '3,"a\n4,b\n', {}, "(?i)line: 5"),
        ("s.csv", 'a,"b\nc\n', {"shape": "baskets"}, "quote is not closed"),
        ("s.csv", "id,ID\n1,a\n", {}, "more than one column"),
        ("s.csv.gz", LONG, {}, "Not a gzipped file"),
        ("s.parquet", LONG, {}, "cannot read s.parquet"),
    ],
)
def test_a_broken_file_names_the_cause(name, content, options, message):
    with pytest.raises(InputError, match=message):
        mine(name, content, **options)


@pytest.mark.parametrize("name", ["s.csv.gz", "s.dat.gz"])
def test_a_cut_off_gzip_is_an_error(name):
    whole = gzip.compress(("id,item\n" + "".join(f"{n},item{n % 977}\n" for n in range(200_000))).encode())
    with pytest.raises(InputError, match=f"cannot read {name}"):
        mine(name, whole[: len(whole) * 3 // 4])


def test_a_gzip_without_its_last_bytes_is_an_error():
    whole = gzip.compress(("id,item\n" + "".join(f"{n},item{n % 977}\n" for n in range(200_000))).encode())
    for broken in (whole[:-4], whole[:-9], whole[:-8] + bytes(8)):
        with pytest.raises(InputError, match=r"cannot read s\.csv\.gz"):
            mine("s.csv.gz", broken)


@pytest.mark.parametrize(
    "content",
    [
        LONG.replace("\n", "\r"),
        "id,item\r\n1,a\n1,b\r2,a",
        "id,item\n1,a\n  \n,\n,,,\n1,b\n2,a\n\x1a",
        '"till\nid",item\r\n1,a\r\n1,b\r\n2,a\r\n',
        "id,item,\n1,a,\n1,b,\n2,a,\n",
        "id,item\n1,a,\n1,b,\n2,a,\n",
        "id,item,\n1,a\n1,b\n2,a\n",
        'id, item\n1, "a"\n1, b\n2, a\0\0\n',
        "'id','item'\n'1','a'\n'1','b'\n'2','a'\n",
        "sep=:\n" + LONG.replace(",", ":"),
        "Sales,\n,\n" + LONG,
        "Sales in May, 2024\n\n" + LONG.replace(",", ";"),
        "# Exported, by the till, on Monday\n# Store 2\n" + LONG,
        "Exported:,Monday\n" + LONG,
        "id,item\n1,a\n1,b\n\ufeffid,item\nid,item\n2,a\n",
        LONG.encode("utf-16"),
        LONG.replace(",", "\t").encode("utf-16-le"),
        gzip.compress(LONG.encode("utf-16")),
    ],
)
def test_a_file_as_people_save_it(content):
    result = mine("s.csv", content)
    assert (counts(result), result.summary["baskets"], result.summary["rows_without_key"]) == (
        LONG_COUNTS,
        2,
        0,
    )


def test_a_clean_file_has_no_notes_and_an_odd_one_says_what_was_assumed():
    named = {"basket": "id", "item": "item"}
    assert mine("s.csv", LONG, **named).summary["notes"] == []
    content = "Umsatz\nid;item;eur\n1;Käse;2,50\n2;Brot;1,20\n".encode("cp1252")
    result = mine("s.csv", content, **named, where="eur = 2.5")
    assert counts(result) == {"Käse": 1}
    notes = " ".join(result.summary["notes"])
    assert [word in notes for word in ("as cp1252;", "line 2", "';'", "decimal comma")] == [True] * 4


@pytest.mark.parametrize(
    ("encoding", "items"),
    [
        ("cp1252", ["crème fraîche", "Käse", "£5 voucher"]),
        ("cp1250", ["masło", "żółty ser", "jabłko"]),
        ("cp1251", ["молоко", "хлеб"]),
        ("cp932", ["牛乳", "パン", "たまご"]),
        # The last is UTF-8 by chance.
        ("gb18030", ["牛奶", "面包", "鸡蛋", "苹果", "大米", "啤酒", "咖啡", "茅台"]),
        ("cp1252", ["Müsli", "Käse"]),
        ("cp1252", ["5 €", "£5", "1\xa0000"]),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 150_000])
def test_a_code_page_however_late_its_letters_come(encoding, items, plain_rows):
    content = "id,item\n" + "0,bread\n" * plain_rows + "".join(f"1,{item}\n" for item in items)
    found = counts(mine("s.csv", content.encode(encoding), max_size=1))
    assert set(found) - {"bread"} == {item.replace("\xa0", " ") for item in items}


def test_the_whole_file_decides_the_code_page():
    """The early words are the same in the Baltic code page, in which the late ones are `Crčme fraīche`."""
    early = "id,item\n" + "1,Müsli\n1,Käse\n" * 90_000

    def read(late, **options):
        content = early + "".join(f"2,{item}\n" for item in late)
        return set(counts(mine("s.csv", content.encode("cp1252"), max_size=1, **options)))

    with pytest.raises(
        InputError, match=r"'Crème fraîche' in cp1252 or 'Crčme fraīche' in cp1257.*--encoding"
    ):
        read(["Crème fraîche"])
    assert read(["Crème fraîche"], encoding="cp1252") == {"Müsli", "Käse", "Crème fraîche"}
    french = ["Crème fraîche", "Gruyère", "Pâté", "Bière", "Pêche", "Gâteau"]
    assert read(french) == {"Müsli", "Käse", *french}


@pytest.mark.parametrize(
    ("encoding", "items"),
    [
        ("cp1254", ["süt", "yoğurt", "şeker", "ayçiçeği"]),
        ("cp874", ["นม", "ขนมปัง"]),
        ("mac-roman", ["Käse", "crème fraîche"]),
        ("cp850", ["Käse", "crème fraîche"]),
        ("koi8-r", ["молоко", "хлеб", "масло"]),
    ],
)
def test_a_doubtful_code_page_is_refused_until_it_is_given(encoding, items):
    content = ("id,item\n" + "".join(f"1,{item}\n" for item in items)).encode(encoding)
    with pytest.raises(InputError, match=f"in {encoding}.*give --encoding"):
        mine("s.csv", content)
    assert set(counts(mine("s.csv", content, encoding=encoding, max_size=1))) == set(items)


@pytest.mark.parametrize("encodings", [("cp1252", "utf-8"), ("utf-8", "cp1252")])
def test_one_line_in_another_encoding_is_an_error(encodings):
    many, one = encodings
    content = ("id,item\n" + "1,Käse\n" * 100).encode(many) + "2,Müsli\n".encode(one)
    with pytest.raises(InputError, match=r"is not utf-8 text.*--encoding"):
        mine("s.csv", content)


@pytest.mark.parametrize("late", ["2,a\r\n", "  \n2,a\n", ",,,\n2,a\n", "2,a\n\x1a"])
def test_an_untidy_line_however_late_it_comes(late):
    assert counts(mine("s.csv", "id,item\n" + "1,a\n1,b\n" * 40_000 + late)) == LONG_COUNTS


@pytest.mark.parametrize(
    "content",
    [
        "Sales, May\nStore 2, till 1\nid;item;eur\n1;a;2,5\n1;b;1,2\n2;a;2,5\n",
        "Sales, May\nid;item;price, eur\n1;a;2,5\n1;b;1,2\n2;a;2,5\n",
        "id,item,tags\n1,a,x|y|z|w\n1,b,x|y|z|w\n2,a,x|y|z|w\n",
        'id;item;note\n1;a;"x,y\nx,y\nx,y\nx,y\nx,y"\n1;b;\n2;a;\n',
        "id\titem\tnote, if any\n1\ta\t\n1\tb\t\n2\ta\tx, y\n",
        'id,item,folder\n1,a,"C:\\"\n1,b,"D:\\"\n2,a,\n',
        'id,item,size\n1,a,"12\\""\n1,b,\n2,a,\n',
    ],
)
def test_other_marks_do_not_hide_the_separator(content):
    assert counts(mine("s.csv", content, basket="id", item="item")) == LONG_COUNTS


def test_a_given_encoding():
    assert counts(mine("s.csv", "id,item\n1,é\n".encode("cp850"), encoding="cp850")) == {"é": 1}


def test_one_item_however_its_accents_and_spaces_are_stored():
    assert counts(mine("s.csv", "id,item\n1,café noir\n2,cafe\u0301\u00a0noir\n")) == {"café noir": 2}


@pytest.mark.parametrize("quoted", ['"a ""b"", c"', '"a \\"b\\", c"'])
def test_both_ways_to_escape_a_quote(quoted):
    assert counts(mine("s.csv", f"id,item\n1,{quoted}\n")) == {'a "b", c': 1}


def test_named_columns_find_the_header_in_any_case():
    content = "Report,May,2024\n ID ,ITEM,n\n1,a,1\n1,b,1\n2,a,1\n"
    assert counts(mine("s.csv", content, basket="id", item="item")) == LONG_COUNTS


def test_a_given_header_row():
    assert counts(mine("s.csv", "1,a\n1,b\n2,a\n", header_row=0)) == LONG_COUNTS
    assert counts(mine("s.csv", "x,y\n" + LONG, header_row=2)) == LONG_COUNTS
    assert counts(mine("s.csv", "item 1,item 2\na,b\na\n", shape="baskets", header_row=1)) == LONG_COUNTS


def test_an_empty_onehot_row_with_an_id_is_a_basket():
    result = mine("s.csv", "id,a,b\nx,1,1\ny,1,\nz,,\n,,\n", shape="onehot", basket="id")
    assert (counts(result), result.summary["baskets"]) == (LONG_COUNTS, 3)


NAMED = {"basket": "id", "item": "item"}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("id,item,note\n1,a,x\n1,nuts, salted,\n", NAMED, "Line: 3.*Found: 4"),
        ("Sales\n\nid,item\n1,a\n1,b\n2\n2,a\n", {}, "Line: 6.*Found: 1"),
        ("id,item\n1,a,x\n2,b,y\n", {}, "Line: 2.*--shape baskets"),
        ("1,a\n1,b\n2,a\n", {}, "line 1 .* looks like data.*--header-row 0"),
        ("a,b,c\na\nb,c\n", {}, "--shape baskets, which it looks like"),
        ("id,a,b\n1,0,1\n2,1,1\n", {}, "--shape onehot, which it looks like"),
        ("id,a,b\n1,0,1\n2,1,1\n", {"shape": "baskets"}, "--shape onehot"),
        (LONG, {"shape": "baskets"}, "line 1 .* header.*--shape long"),
        (LONG, {"shape": "onehot"}, "--shape long"),
        ("Sales\n\na,b\na\nb\n", {"shape": "baskets"}, "line 1 .* title.*--header-row 1"),
        ('a\nb,"c\n', {"shape": "baskets"}, "not closed.*line 2"),
        ("id,a,b\nx,0,1\ny,1,1\nTotal,1,2\n", {"shape": "onehot", "basket": "id"}, "line 4 .* totals"),
        ("id;price, eur\n1;2,5\n2;3,5\n", {}, "give --delimiter"),
        ("id,item\n1,é\n".encode() + b"2,\xe9\n", {}, "line 3 is not utf-8"),
        (b"id,item\n1,\xe9\n", {"encoding": "utf-8"}, "line 2 is not utf-8"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "it is not text"),
        (LONG.encode("utf-16-le"), {"encoding": "utf-16"}, "--encoding"),
        (LONG, {"encoding": "hex"}, "--encoding takes a name"),
        (LONG, {"sheet": "May"}, "--sheet is for a workbook"),
        (LONG, {"header_row": 9}, "no names on that line"),
    ],
)
def test_a_doubtful_file_names_the_cause_and_the_fix(content, options, message):
    with pytest.raises(InputError, match=message):
        mine("s.csv", content, **options)


@pytest.mark.parametrize("rows_above", [0, 50_000])
def test_the_longest_line(rows_above):
    above = "id,item\n" + "1,a\n" * rows_above
    assert mine("s.csv", above + "2," + "x" * 500_000 + "\n").summary["baskets"] == 1 + bool(rows_above)
    with pytest.raises(LimitError, match=f"line {rows_above + 2:,} .* 8 MB"):
        mine("s.csv", above + "2," + "x" * 9_000_000 + "\n")


def test_the_most_columns():
    with pytest.raises(LimitError, match="10,001 columns"):
        mine("s.csv", ",".join(f"c{n}" for n in range(10_001)) + "\n" + "0," * 10_000 + "1\n", shape="onehot")


def test_a_huge_basket_is_mined_if_few_of_its_items_are_frequent_and_refused_if_not(algorithm):
    items = [f"i{n}" for n in range(100_000)]
    options = {"min_count": 2, "algorithm": algorithm}
    write("s.dat", " ".join(items) + "\ni1 i2\n")
    assert counts(sqlmine.itemsets("s.dat", **options)) == {"i1": 2, "i2": 2, "i1 i2": 2}
    write("s.dat", " ".join(items) + "\n" + "\n".join(items))
    with pytest.raises(LimitError, match=r"100,000 frequent items.*--max-basket-size"):
        sqlmine.itemsets("s.dat", **options)


def test_a_wide_file_is_trimmed_and_typed_too():
    header = ",".join(f"c{n}" for n in range(60))
    content = f"{header}\n" + " 0 ," * 59 + " 2 \n" + "," * 59 + f"\n{header}\n" + "0," * 59 + "10\n"
    result = mine("s.csv", content, shape="onehot", where="c59 < 9")
    assert (counts(result), result.summary["baskets"]) == ({"c59": 1}, 1)


def test_a_terminal_without_a_letter_shows_its_code():
    command = [sys.executable, "-m", "sqlmine", "itemsets", write("s.csv", "id,item\n1,Käse\n2,Käse\n")]
    run = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (run.returncode, rb"K\xe4se" in run.stdout) == (0, True)
