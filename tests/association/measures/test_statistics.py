import math
import random

from scipy.stats import hypergeom

from sqlmine.core.quoting import Sql
from sqlmine.core.templates import render
from sqlmine.engines import open_engine


def random_table(rng):
    baskets = rng.choice([1, 2, 7, 30, 1000, 50_000, 10_000_000])
    left, right = (round(baskets * rng.random() ** rng.choice([1, 4])) for _ in range(2))
    mean = left * right / baskets
    count = round(rng.gauss(mean, math.sqrt(mean + 1) * rng.choice([0.2, 1, 8])))
    return min(max(count, left + right - baskets, 0), left, right), left, right, baskets


def test_the_tail_agrees_with_scipy(db):
    rng = random.Random(0)
    tables = {random_table(rng) for _ in range(400)}
    given = Sql(
        f"(SELECT * FROM (VALUES {', '.join(map(str, tables))}) "
        "AS t(count, antecedent_count, consequent_count, baskets))"
    )
    with open_engine(db) as engine:
        found = engine.fetch(render(engine.dialect, "association/measures/statistics/fisher", tables=given))
    assert {row[:4] for row in found} == tables
    for count, left, right, baskets, log_p in found:
        expected = hypergeom.sf(count - 1, baskets, left, right)
        assert math.isclose(math.exp(log_p), expected, rel_tol=1e-6, abs_tol=1e-300), (count, left, right)
