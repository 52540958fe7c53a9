"""Heavy steps use the server's workers, and a long run names the faster route."""

import random
import re

import pytest
from support import oracle
from support.helpers import notes, object_names, query, rows
from support.plans import set_long_from, set_mask_bits

import sqlmine
from sqlmine import pipeline, steps

BASKETS = [random.Random(n).sample("abcdefgh", 2 + n % 6) for n in range(60)]


@pytest.fixture
def workers(monkeypatch):
    """By step, how many workers its plan gives whole partitions to."""
    from sqlmine.engines.postgres.scratch import PostgresScratch

    planned, create = {}, PostgresScratch.create_scratch

    def explained(engine, table, select, parameters=()):
        plan = "\n".join(line for (line,) in engine.execute(f"EXPLAIN {select.text}"))
        if found := re.match(r"Gather .*\n +Workers Planned: (\d+)\n +->  Parallel Append", plan):
            planned[re.sub(r".*_\d+_", "", table.name)] = int(found[1])
        return create(engine, table, select, parameters)

    monkeypatch.setattr(PostgresScratch, "create_scratch", explained)
    monkeypatch.setattr(steps, "_HEAVY_FROM", 0)
    set_mask_bits(monkeypatch, 5)
    set_long_from(monkeypatch, lambda lengths: 6)
    return planned


@pytest.mark.parametrize(("threads", "expected"), [(None, 2), (5, 5), (99, 8), (1, None)])
def test_heavy_steps_get_the_threads(postgres, workers, threads, expected):
    result = sqlmine.rules(BASKETS, db=postgres, min_count=3, min_confidence=0.9, threads=threads)
    heavy = ["pair_counts", "from_lists", "masks", "mask_counts", "counts"]
    assert workers == (dict.fromkeys(heavy, expected) if expected else {})
    found = {(tuple(row["antecedent"]), tuple(row["consequent"])): row["count"] for row in rows(result)}
    wanted = oracle.rules(BASKETS, min_count=3, min_confidence="0.9")
    assert found == {key: measures["count"] for key, measures in wanted.items()}
    assert [name for name in object_names(postgres) if "scratch" in name] == []


def test_a_long_run_on_a_table_names_the_faster_route(postgres, monkeypatch):
    query(postgres, "CREATE TABLE t AS SELECT 1 AS basket, 'a' AS item")
    assert "--source-db" not in notes(sqlmine.itemsets("t", db=postgres))
    monkeypatch.setattr(pipeline, "LONG_RUN_SECONDS", 0)
    assert "--source-db" in notes(sqlmine.itemsets("t", db=postgres))
    assert "--source-db" not in notes(sqlmine.itemsets(BASKETS, db=postgres, max_size=1))
