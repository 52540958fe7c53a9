"""Recommendations and their hit rate as the docs define them, in plain Python."""

import hashlib
import math
import random
from collections import Counter, defaultdict

import pandas
from support.analysis_oracle import Row, categories
from support.helpers import rows
from support.receipts import PLACES, receipts

import sqlmine

COLUMNS = {"basket": "basket", "item": "item"}
CATEGORIES = {item: set(categories(Row(0, item, *place, *[None] * 5))) for item, place in PLACES.items()}


def mined_receipts(db, seed):
    """Seeded receipts, their rules, the option for their segments, and options for ranking."""
    rng = random.Random(seed)
    frame = pandas.DataFrame(receipts(rng)).convert_dtypes()
    segment = {"segment": "store"} if seed % 2 else {}
    options = {"hierarchy": ["shelf", "aisle"], "label": "name"} if seed % 3 == 1 else {}
    options |= rng.choice([{"min_confidence": 0.2}, {"top": 40}]) | segment
    options |= {"min_segment_baskets": 20} if segment else {}
    model = sqlmine.rules(frame, db=db, min_count=3, max_size=3, **COLUMNS, **options)
    by = ["asymmetric_cosine", "smoothed_confidence", "cosine", "confidence", "lift"][seed % 5]
    return frame, model, segment, {"by": by, "limit": [3, 2, 1][seed % 3]}


def baskets_of(frame, segment):
    """By basket and store. With segments, a basket without a store is left out."""
    held = defaultdict(set)
    for row in (frame.dropna(subset="store") if segment else frame).itertuples():
        held[row.basket, row.store if segment else None].add(row.item)
    return held


def score(rule, by):
    both, left, right = rule["count"], rule["antecedent_count"], rule["consequent_count"]
    computed = {
        "asymmetric_cosine": both / math.sqrt(math.sqrt((left + 20) ** 3 * (right + 20))),
        "smoothed_confidence": both / (left + 20),
        "cosine": math.sqrt(both * both / (left * right)),
    }
    return (rule | computed)[by]


def with_one_hidden(baskets, seed):
    """Of pairs of a segment and a set of items: the segment, the other items and the hidden one."""
    ordered = sorted((segment or "", sorted(items)) for segment, items in baskets if len(items) > 1)
    for number, (segment, items) in enumerate(ordered, 1):
        _, hidden = min((hashlib.md5(f"{seed}:{number}:{item}".encode()).digest(), item) for item in items)
        yield segment or None, set(items) - {hidden}, hidden


class Oracle:
    """For a model of `receipts`."""

    def __init__(self, model, by, limit):
        self.rules, self.by, self.limit = rows(model), by, limit
        self.sales = defaultdict(Counter)
        for row in rows(model, "l1"):
            for segment in {row.get("segment"), None} if row["item_1"] in PLACES else ():
                self.sales[segment][row["item_1"]] += row["count"]

    def best_sellers(self, held, segment):
        sales = self.sales.get(segment) or self.sales[None]
        return sorted(sales.keys() - held, key=lambda item: (-sales[item], item))

    def best_items(self, items, segment, fill):
        """Each with the antecedent of its rule, or with None."""
        held, simplest = items.union(*(CATEGORIES[item] for item in items)), {}
        rules = [r for r in self.rules if r.get("segment") == segment and set(r["antecedent"]) <= held]
        for rule in sorted(rules, key=lambda r: (len(r["consequent"]), -score(r, self.by), r["consequent"])):
            for item in set(rule["consequent"]) - held & PLACES.keys():
                simplest.setdefault((*rule["antecedent"], item), rule)

        def place(offer):
            rule = simplest[offer]
            return (
                -score(rule, self.by),
                -rule["confidence"],
                -rule["lift"],
                -rule["count"],
                len(offer),
                offer,
            )

        best = {}
        for offer in sorted(simplest, key=place):
            best.setdefault(offer[-1], simplest[offer]["antecedent"])
        for item in self.best_sellers(held, segment) if fill else ():
            best.setdefault(item, None)
        return list(best.items())[: self.limit]
