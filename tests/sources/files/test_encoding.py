"""Which encoding a text file is read in."""

import os
import subprocess
import sys

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError


def mine(name, content, **options):
    return sqlmine.itemsets(str(write(name, content)), min_count=1, **options)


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
def test_an_ambiguous_code_page_is_refused_until_it_is_given(encoding, items):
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


def test_a_given_encoding():
    assert counts(mine("s.csv", "id,item\n1,é\n".encode("cp850"), encoding="cp850")) == {"é": 1}


def test_a_terminal_without_a_letter_shows_its_code():
    command = [sys.executable, "-m", "sqlmine", "itemsets", write("s.csv", "id,item\n1,Käse\n2,Käse\n")]
    run = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (run.returncode, rb"K\xe4se" in run.stdout) == (0, True)
