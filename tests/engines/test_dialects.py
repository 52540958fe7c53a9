"""sql/engines/standard.sql is the whole contract, and each engine keeps it."""

import math
import re
from datetime import datetime
from decimal import Decimal

import jinja2
import pytest
from support.paths import ROOT

from sqlmine.core.quoting import Table
from sqlmine.core.templates import _macros
from sqlmine.engines import open_engine
from sqlmine.engines.registry import ENGINES

STANDARD = ROOT / "sql/engines/standard.sql"
# Only dialects use these. The cases of the macros that are built from them cover them.
INGREDIENTS = {"white_space": "nullif_blank", "escaped_white_space": "nullif_blank", "utc_offset": "utc_text"}

# Each is an expression over one row, whose `list` is [3, 1, 3, 2], and its value.
SCALARS = [
    ("CAST(12 AS {{ d.text }})", "12"),
    ("CAST('2024-01-31 21:05:09' AS {{ d.timestamp_ntz }})", datetime(2024, 1, 31, 21, 5, 9)),
    ("CAST(16777217 AS {{ d.double }})", 16_777_217.0),
    ("CAST(CAST(16777217 AS {{ d.real }}) AS {{ d.double }})", 16_777_216.0),
    ("CAST(1000000001 AS {{ d.wide_integer }}) * 1000000001 * 1000000001 * 1000000001", (10**9 + 1) ** 4),
    ("CAST('9007199254740993.000000001' AS {{ d.decimal }})", Decimal("9007199254740993.000000001")),
    ("CAST(list AS {{ d.array_type(d.text) }})", ["3", "1", "3", "2"]),
    ("{{ d.unsigned(4294967295) }}", 2**32 - 1),
    ("{{ d.unsigned('list', '[]') }}", [3, 1, 3, 2]),
    ("{{ d.array([1, 'NULL']) }}", [1, None]),
    ("CAST({{ d.array([]) }} AS {{ d.array_type(d.text) }})", []),
    ("{{ d.generate_series(2) }}", [0, 1, 2]),
    ("{{ d.generate_series(0) }}", [0]),
    ("{{ d.cardinality('list') }}", 4),
    ("{{ d.cardinality(d.array_head('list', 0)) }}", 0),
    ("{{ d.element('list', 2) }}", 1),
    ("{{ d.element('list', 5) }}", None),
    ("{{ d.element_at('list', 'CAST(3 AS BIGINT) + 1') }}", 2),
    ("{{ d.array_contains('list', 2) }}", True),
    ("{{ d.array_contains('list', 4) }}", False),
    ("{{ d.array_contains_all('list', d.array([2, 2, 3])) }}", True),
    ("{{ d.array_contains_all('list', d.array([2, 4])) }}", False),
    ("{{ d.array_contains_all('list', d.array_head('list', 0)) }}", True),
    ("{{ d.array_head('list', 2) }}", [3, 1]),
    ("{{ d.array_head('list', 9) }}", [3, 1, 3, 2]),
    ("{{ d.array_append('list', 1) }}", [3, 1, 3, 2, 1]),
    ("{{ d.array_sort('list') }}", [1, 2, 3, 3]),
    ("{{ d.array_sort(d.array_distinct('list')) }}", [1, 2, 3]),
    ("{{ d.array_compact(d.array([2, 'NULL', 1])) }}", [2, 1]),
    ("{{ d.array_filter('list', 'id', 'id > 1') }}", [3, 3, 2]),
    ("{{ d.infinity }}", math.inf),
    ("{{ d.nan }} = {{ d.nan }} AND {{ d.nan }} > {{ d.infinity }}", True),
    ("{{ 'exp(lgamma(5))' if d.has_lgamma else 24 }}", pytest.approx(24)),
    ("{{ d.log2(10) }}", pytest.approx(math.log2(10), rel=1e-15)),
    ("{{ d.div(9007199254740999, 2) }}", 9007199254740999 // 2),
    ("{{ d.div(-7, 2) }}", -3),
    ("{{ d.mod('4294967290 + 5', 10) }}", 5),
    ("{{ d.bit(0) }}", 1),
    ("{{ d.wide_bit('CAST(62 AS BIGINT)') }}", 2**62),
    ("{{ d.bit_counts([d.wide_bit(62) ~ ' - 1'] * 5) }}", 310),
    ("{{ 'list_select(list, [4, 2])' if d.has_list_select else d.array([2, 1]) }}", [2, 1]),
    ("{{ d.bit('CAST(62 AS BIGINT)') }}", 2**62),
    ("{{ d.bit_count(2**63 - 1) }} + {{ d.bit_count(2**63 - 1) }} + {{ d.bit_count(2**63 - 1) }}", 189),
    ("{{ d.bit_count('CAST(-1 AS BIGINT)') }}", 64),
    (
        "{{ d.hash('1, 2') }} = {{ d.hash('1, 1 + 1') }} AND {{ d.hash('1, 2') }} <> {{ d.hash('1, 3') }}",
        True,
    ),
    ("{% for n in range(9) %}{{ d.hash(n) }} >= 0 AND {% endfor %}true", True),
    ("{{ d.not_distinct('CAST(NULL AS INTEGER)', 'CAST(NULL AS INTEGER)') }}", True),
    ("{{ d.not_distinct(1, 'CAST(NULL AS INTEGER)') }}", False),
    ("{{ d.collate_binary(text('B'), true) }} < {{ text('a') }}", True),
    ("{{ d.collate_binary(9, false) }} < 10", True),
    ("{{ d.nullif_blank(text(' \\t\\r\\nu 0\\u00a0\\u202f\\u3000')) }}", "u 0"),
    ("{{ d.nullif_blank(text('\\u3000 ')) }}", None),
    ("{{ d.nullif_blank(text('')) }}", None),
    ("{{ d.nullif_blank(text('\\u2003é')) }}", "\u2003é"),
    ("{{ d.string_split(text('a.|b.|.|c\\\\d'), text('.|')) }}", ["a", "b", "", "c\\d"]),
    ("{{ d.string_split(text('a\\\\b'), text('\\\\')) }}", ["a", "b"]),
    ("{{ d.regexp_like(text('ab1'), text('b[0-9]$')) }}", True),
    ("{{ d.regexp_like(text('ab1'), text('^b')) }}", False),
    ("{{ d.regexp_replace_all(text('a1b22'), text('[0-9]+'), text('-')) }}", "a-b-"),
    ("""{{ d.json_array_field(text('[{"a/b": 1}, {}, {"a/b": "x"}]'), text('a/b')) }}""", ["1", None, "x"]),
    ("{{ d.array_field(records, 'n') }}", [3]),
    ("{{ d.lower_trim(text(' YES ')) }}", "yes"),
    ("{{ d.lower_trim('true') }}", "true"),
    ("{{ d.to_number(text(' -1.5e2 ')) }}", -150.0),
    ("{{ d.to_number(text('yes')) }}", None),
    ("{{ d.to_number(text('1e300')) }}", 1e300),
    ("{{ d.to_number(text('Infinity')) }}", math.inf),
    ("{{ d.to_number(d.nan) }} = {{ d.nan }}", True),
    ("{{ d.to_number(3, true) }}", 3.0),
    ("{{ d.parse_double(text('nan')) }} = {{ d.nan }}", True),
    ("{{ d.parse_double(text('1e300')) }}", 1e300),
    ("{{ d.parse_double(text('-inf')) }}", -math.inf),
    ("{{ d.parse_double(text('1,5')) }}", None),
    ("{{ d.parse_decimal(text('9007199254740993.5')) }}", Decimal("9007199254740993.5")),
    ("{{ d.parse_decimal(text('1e30')) }}", None),
    ("{{ d.parse_decimal(text('one')) }}", None),
    ("{{ d.utc_text(text('2024-01-31T23:05:09+02:00')) }}", "2024-01-31 21:05:09"),
    ("{{ d.utc_text('DATE ' ~ \"'2024-02-29'\") }}", "2024-02-29 00:00:00"),
    ("{{ d.utc_text(text('2023-02-29')) }}", None),
    ("{{ d.epoch_us('DATE ' ~ \"'1969-12-31'\") }}", -86_400_000_000),
    (
        "{{ d.epoch_us('CAST(' ~ text('2024-01-31 21:05:09.000001') ~ ' AS ' ~ d.timestamp_ntz ~ ')') }}",
        1_706_735_109_000_001,
    ),
]
# Each is a query with one value. `pairs` has the rows (n, k): (3, 1), (1, 4), (3, 3) and (2, 2).
QUERIES = [
    ("SELECT sum(i) FROM (SELECT {{ d.row_number }} AS i FROM pairs) AS t", 10),
    ("SELECT count(DISTINCT i) FROM (SELECT {{ d.unique_id }} AS i FROM pairs) AS t", 4),
    ("SELECT count(DISTINCT i) FROM (SELECT {{ d.rowid }} AS i FROM {{ stored }}) AS t", 4),
    ("WITH t AS {{ d.materialized }} (SELECT n FROM pairs) SELECT sum(n) FROM t", 9),
    ("SELECT sum(n) FROM {{ d.shared_scan('pairs') }} AS t", 9),
    ("SELECT sum(n) FROM (SELECT n FROM pairs {{ d.optimization_fence }}) AS t", 9),
    ("SELECT sum(m) FROM pairs, LATERAL (SELECT n + 1 AS m {{ d.lateral_fence }}) AS t", 13),
    ("SELECT {{ d.array_agg_ordered('n', 'k') }} FROM pairs", [3, 2, 3, 1]),
    ("SELECT {{ d.array_sort('ids') }} FROM sets", [1, 2, 3]),
    (
        "SELECT {{ d.array_sort(d.finish_set('ids', 'signature')) }} "
        "FROM (SELECT {{ d.collect_set('n') }} AS ids, bit_or({{ d.bit('n') }}) AS signature "
        "FROM pairs) AS t",
        [1, 2, 3],
    ),
    ("SELECT sum(n) FROM (SELECT {{ d.unnest('list') }} AS n FROM lists) AS t", 9),
    ("SELECT sum(n) FROM (SELECT {{ d.unnest_outer('list') }} AS n FROM lists) AS t", 9),
    ("SELECT count(*) FROM (SELECT {{ d.unnest_outer(d.array_head('list', 0)) }} AS n FROM lists) AS t", 1),
    (
        "SELECT sum(a * b) "
        "FROM (SELECT {{ d.unnest_zipped('list', 'a', d.array([1000, 100, 10, 1]), 'b') }} FROM lists) AS t",
        3132,
    ),
    (
        "SELECT sum(low * 10 + high) FROM (SELECT low, {{ d.unnest('highs') }} AS high FROM ("
        "SELECT {{ d.unnest('ids') }} AS low, {{ d.greater_elements('ids') }} AS highs FROM sets"
        ") AS s) AS t WHERE low < high",
        12 + 13 + 23,
    ),
    ("SELECT sum({{ d.summable(2**62) }}) FROM pairs", 2**64),
    ("SELECT {{ d.min_by('k', 'n') }} FROM pairs", 4),
]
CASES = SCALARS + [(f"({query})", expected) for query, expected in QUERIES]
PAIRS = "SELECT * FROM (VALUES (3, 1), (1, 4), (3, 3), (2, 2)) AS v(n, k)"
RECORDS = {
    "duckdb": "[{'n': 3, 'k': 1}]",
    "postgres": "ARRAY(SELECT pair FROM STORED AS pair WHERE k = 1)",
    "spark": "array(named_struct('n', 3, 'k', 1))",
}
TABLES = """
WITH pairs AS (SELECT * FROM {{ stored }}),
lists AS (SELECT {{ d.array([3, 1, 3, 2]) }} AS list),
collected AS (SELECT {{ d.collect_set('n') }} AS ids FROM pairs),
sets AS (SELECT {{ d.finish_set('ids') }} AS ids FROM collected)
"""


def defined_in(path):
    """Jinja exports the macros and the variables of a file's top level, but not what the file imports."""
    nodes = jinja2.Environment().parse(path.read_text()).body
    macros = {node.name for node in nodes if isinstance(node, jinja2.nodes.Macro)}
    assignments = (jinja2.nodes.Assign, jinja2.nodes.AssignBlock)
    return macros | {node.target.name for node in nodes if isinstance(node, assignments)}


def reached_in(text):
    tree = jinja2.Environment().parse(text)
    return {
        node.attr for node in tree.find_all(jinja2.nodes.Getattr) if getattr(node.node, "name", "") == "d"
    }


def test_the_templates_reach_exactly_the_declared_names():
    reached = set().union(*(reached_in(path.read_text()) for path in ROOT.glob("sql/**/*.sql")))
    assert reached - INGREDIENTS.keys() == defined_in(STANDARD) - INGREDIENTS.keys()


def test_each_declared_name_is_explained():
    explained = re.findall(r"(?m)[^-] #\}\n\{% (?:set|macro) (\w+)", STANDARD.read_text())
    assert set(explained) == defined_in(STANDARD)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_dialect_overrides_only_declared_names(engine):
    assert defined_in(ROOT / f"sql/engines/{engine}/dialect.sql") <= defined_in(STANDARD)


def test_each_declared_name_has_a_case():
    covered = set().union(*(reached_in(case) for case, _ in CASES))
    assert covered == {INGREDIENTS.get(name, name) for name in defined_in(STANDARD)}


@pytest.mark.every_engine
def test_each_case(db):
    """All in one SELECT, since a statement takes Spark up to a second."""
    select = TABLES + "SELECT " + ",\n".join(f"{case} AS c{n}" for n, (case, _) in enumerate(CASES))
    with open_engine(db) as engine:
        d, quote = _macros(engine.dialect), engine.dialect.quote
        stored = Table("stored_pairs", engine.schema(()))
        engine.execute(f"CREATE TABLE {quote(stored)} AS {PAIRS}")

        def text(value):
            return f"CAST({engine.dialect.literal(value)} AS {d.text})"

        records = RECORDS[engine.dialect.name].replace("STORED", quote(stored))
        [row] = engine.execute(
            jinja2.Template(f"{select} FROM lists").render(
                d=d, text=text, stored=quote(stored), records=records
            )
        )
    assert {case: value for (case, _), value in zip(CASES, row, strict=True)} == dict(CASES)
