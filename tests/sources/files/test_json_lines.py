"""JSON Lines, and arrays of records."""

import gzip
import json

import pytest
from support.helpers import counts, write

import sqlmine
from sqlmine import InputError

COUNTS = {"a": 2, "b": 1, "a b": 1}
RECORDS = '{"id": 1, "item": "a"}\n\n{"item": " b", "ID": "1"}\n{"id": 2, "item": "a"}\n'


def mine(source, **options):
    return counts(sqlmine.itemsets(source, min_count=1, **options))


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("s.jsonl", RECORDS, {}),
        ("s.jsonl", "\ufeff" + RECORDS.replace("\n", "\r\n"), {}),
        ("s.ndjson.gz", gzip.compress(RECORDS.encode("utf-16"), mtime=0), {}),
        ("s.json", json.dumps([{"id": 1, "item": ["a", "b"]}, {"id": 2, "item": "a"}], indent=2), {}),
        ("s.jsonl", '["a", "b"]\n["a"]\n', {}),
        (
            "s.jsonl",
            '{"a/b": ["a", "b"], "n": 1}\n{"a/b": ["a"], "n": 2}\n',
            {"shape": "baskets", "item": "a/b"},
        ),
        ("s.jsonl", '{"a": true}\n{"a": 1, "b": 2}\n', {"shape": "onehot"}),
    ],
)
def test_json(name, content, options):
    assert mine(write(name, content), **options) == COUNTS


@pytest.mark.parametrize(
    ("line", "message"), [('{"id": 3, "it', "Malformed JSON.*record 4"), ("7", "must be an object.*one is 7")]
)
def test_a_broken_record_is_an_error(line, message):
    with pytest.raises(InputError, match=message):
        mine(write("s.jsonl", RECORDS + line))
