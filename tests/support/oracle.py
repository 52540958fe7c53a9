"""Itemsets, rules and their measures by brute force, straight from the definitions."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import inf, prod


def itemset_counts(baskets, min_count, max_size=None):
    seen = Counter(
        subset
        for basket in baskets
        for size in range(1, (max_size or len(basket)) + 1)
        for subset in combinations(sorted(set(basket)), size)
    )
    return {items: count for items, count in seen.items() if count >= min_count}


def itemset_metrics(baskets, min_count, max_size=None):
    frequent, n = itemset_counts(baskets, min_count, max_size), len(baskets)
    measured = {}
    for items, count in frequent.items():
        supports = [Fraction(frequent[(item,)], n) for item in items]
        violations = Fraction(sum(0 < len(set(items) & set(basket)) < len(items) for basket in baskets), n)
        expected = 1 - prod(supports) - prod(1 - p for p in supports)
        if len(items) == 1 or expected == 0:
            strength = None
        else:
            strength = (1 - violations) / (1 - expected) * expected / violations if violations else inf
        supersets = [other for larger, other in frequent.items() if set(items) < set(larger)]
        known = len(items) != max_size
        measured[items] = {
            "size": len(items),
            "count": count,
            "support": Fraction(count, n),
            "all_confidence": Fraction(count, n) / max(supports),
            "collective_strength": strength,
            "is_closed": count not in supersets if known else None,
            "is_maximal": not supersets if known else None,
        }
    return measured


def rules(baskets, min_count, min_confidence, min_lift=0, max_size=None, max_consequent=None):
    frequent, n = itemset_counts(baskets, min_count, max_size), len(baskets)
    found = {}
    for items, count in frequent.items():
        for size in range(1, min(len(items) - 1, max_consequent or len(items)) + 1):
            for consequent in combinations(items, size):
                antecedent = tuple(item for item in items if item not in consequent)
                support, left, right = (Fraction(frequent[x], n) for x in (items, antecedent, consequent))
                confidence = support / left
                if confidence >= Fraction(min_confidence) and confidence / right >= Fraction(min_lift):
                    conviction = (1 - right) / (1 - confidence) if confidence < 1 else inf
                    found[antecedent, consequent] = {
                        "count": count,
                        "antecedent_count": frequent[antecedent],
                        "consequent_count": frequent[consequent],
                        "support": support,
                        "coverage": left,
                        "confidence": confidence,
                        "lift": confidence / right,
                        "leverage": support - left * right,
                        "conviction": None if right == 1 else conviction,
                    }
    return found


def candidates(previous_level):
    """Every set whose subsets one item shorter are all in the level."""
    size = len(next(iter(previous_level))) + 1
    items = sorted({item for itemset in previous_level for item in itemset})
    return {
        c for c in combinations(items, size) if all(s in previous_level for s in combinations(c, size - 1))
    }


def closed_itemsets(baskets, min_count):
    """Every intersection of baskets that enough of them hold. It never lists the frequent itemsets."""
    baskets, found = [frozenset(basket) for basket in baskets], set()
    for basket in baskets:
        found |= {basket, *(basket & other for other in found)}
    counts = {items: sum(items <= basket for basket in baskets) for items in found if items}
    return {tuple(sorted(items)): count for items, count in counts.items() if count >= min_count}


def maximal_itemsets(baskets, min_count):
    closed = closed_itemsets(baskets, min_count)
    sets = [set(items) for items in closed]
    return {items: count for items, count in closed.items() if not any(set(items) < other for other in sets)}
