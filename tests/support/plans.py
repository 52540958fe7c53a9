"""Making small data take the plans of large data."""

from sqlmine import steps
from sqlmine.association.itemsets import closed, costs, eclat, fpgrowth, pairs
from sqlmine.association.pruning import base, minimal_rules
from sqlmine.engines.base import Engine
from sqlmine.engines.duckdb.engine import DuckDB


def set_mask_bits(monkeypatch, bits):
    monkeypatch.setattr(fpgrowth, "MASK_BITS", bits)
    for engine in (Engine, DuckDB):
        monkeypatch.setattr(engine, "word_bits", bits)


def set_long_from(monkeypatch, choose):
    """The costs are still worked out, and then `choose` picks from the baskets' lengths."""

    def overruled(estimate):
        def chosen(run, lists, *others):
            estimate(run, lists, *others)
            return choose(sorted(lists.lengths))

        return chosen

    for name in ("for_pairs", "for_larger_itemsets"):
        monkeypatch.setattr(costs, name, overruled(getattr(costs, name)))
    monkeypatch.setattr(costs, "_STATEMENTS", 0)


def prune_at_once(monkeypatch):
    monkeypatch.setattr(base, "PRUNE_FROM", 0)
    monkeypatch.setattr(minimal_rules, "_MIN_PERFECT_SHARE", 0)


def vary_plans(monkeypatch, rng):
    if rng.random() < 0.7:
        set_mask_bits(monkeypatch, rng.randint(2, 5))
    set_long_from(monkeypatch, lambda lengths: rng.choice([*lengths, costs.NO_BITMAPS]))
    choices = [
        (pairs, "DENSE_KEY_LIMIT", [0, 30, 2**22]),
        (pairs, "CACHED_SLOTS", [30, 60, 2**20]),
        (eclat, "MAX_WORDS", [1, 3]),
        (eclat, "_CANDIDATES_AT_ONCE", [100, 10**6]),
        (eclat, "_WORDS_WORTH_DROPPING", [0, 10**6]),
        (eclat, "_BITS_WORTH_BOUNDING", [0]),
        (eclat, "_JOINED_PER_ITEMSET", [0, 10**6]),
        (closed, "_MAX_WORDS", [1, 16]),
        (closed, "_LOOKAHEAD_FROM", [2, 4, 99]),
        (steps, "_HEAVY_FROM", [0, 0, 10**6]),
    ]
    for module, name, values in choices:
        monkeypatch.setattr(module, name, rng.choice(values))
