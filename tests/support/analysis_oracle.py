"""The analysis options by brute force, straight from the definitions in the docs."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import ceil, comb, floor, inf, log2, prod, sqrt
from typing import NamedTuple

from support import oracle


class Row(NamedTuple):
    basket: int
    item: str
    shelf: str | None
    aisle: str
    name: str | None
    store: str | None
    quantity: int | None
    price: float
    buyer: int | None


def categories(row):
    shelf = [f"shelf={row.aisle} > {row.shelf}"] if row.shelf else []
    return [*shelf, f"aisle={row.aisle}"]


def fisher(count, left, right, n):
    tail = sum(comb(left, k) * comb(n - left, right - k) for k in range(count, min(left, right) + 1))
    return Fraction(tail, comb(n, right))


def ratio(above, below):
    return Fraction(above, below) if below else None


def measures(count, left, right, n):
    surplus, either = count * n - left * right, left + right - count
    agree, differ = count * (n - either), (left - count) * (right - count)
    return {
        "count": count,
        "antecedent_count": left,
        "consequent_count": right,
        "support": Fraction(count, n),
        "coverage": Fraction(left, n),
        "confidence": Fraction(count, left),
        "lift": Fraction(count * n, left * right),
        "leverage": Fraction(surplus, n * n),
        "conviction": None if right == n else ratio((n - right) * left, n * (left - count)) or inf,
    }, {
        "p_value": fisher(count, left, right, n),
        "jaccard": Fraction(count, either),
        "cosine": sqrt(Fraction(count * count, left * right)),
        "kulczynski": (Fraction(count, left) + Fraction(count, right)) / 2,
        "imbalance": Fraction(abs(left - right), either),
        "odds_ratio": Fraction(agree, differ) if differ else inf if agree else None,
        "certainty": ratio(surplus, left * (n - right)),
        "zhang": ratio(surplus, max(count * (n - left), left * (right - count))),
    }


class Segment:
    """One group of rows, mined on its own."""

    def __init__(self, rows, options):
        self.options = options
        self.spent, self.buyers, self.related = defaultdict(Counter), defaultdict(set), set()
        self.aisles = {row.item: row.aisle for row in rows}
        self.held = defaultdict(set)
        self.expected = cache(self.expected)
        for row in rows:
            self.held[row.basket].add(row.item)
            names = [row.item, *(categories(row) if options.get("hierarchy") else [])]
            self.related |= set(permutations(names, 2))
            self.buyers[row.basket] |= {row.buyer} - {None}
            for name in names:
                self.spent[row.basket][name] += (row.quantity or 0) * Fraction(str(row.price))
        self.n = len(self.spent)
        self.min_count = max(
            ceil(Fraction(options.get("min_support", 0)) * self.n), options.get("min_count", 1)
        )
        frequent = oracle.itemset_counts(self.spent.values(), self.min_count, options.get("max_size"))
        self.frequent = {x: n for x, n in frequent.items() if self.related.isdisjoint(combinations(x, 2))}
        self.items = [items[0] for items in self.frequent if len(items) == 1]
        self.min_confidence = Fraction(options.get("min_confidence", "0.5"))

    def holding(self, items):
        return {basket for basket, held in self.spent.items() if set(items) <= set(held)}

    def takings(self, items):
        return sum(self.spent[basket][item] for basket in self.holding(items) for item in items)

    def expected(self, items):
        """How many baskets would hold the items if they were independent within each band of sizes."""
        bands = defaultdict(list)
        for basket, held in self.held.items():
            bands[len(held) if len(held) <= 8 else 9 + floor(4 * log2((len(held) - 0.5) / 8))].append(basket)
        total, k = 0, len(items)
        for band in bands.values():
            if max(len(self.held[basket]) for basket in band) < k:
                continue
            counts = Counter(name for basket in band for name in self.spent[basket])
            shares = [counts[item] / len(band) for item in items]
            freedom = sum(counts[item] / len(band) * (1 - counts[item] / len(band)) for item in self.aisles)
            absent = [(1 - p) * (1 - q) for p, q in combinations(shares, 2)]
            crowding = sum(absent) / max(len(absent), 1) / max(freedom, 1e-9)
            total += len(band) * prod(shares) * prod(max(1 - j * crowding, 1 / k) for j in range(1, k))
        return total

    def adjusted_lift(self, items, left, right):
        whole, lhs, rhs = (self.frequent[x] / self.expected(x) for x in (items, left, right))
        return round(whole / lhs / rhs, 6)

    def is_significant(self, rule):
        """By Fisher's test, and by the same test among as few baskets as the sizes make it."""
        alpha, (count, left, right) = Fraction(self.options["significant"]), list(rule.values())[:3]
        if rule["p_adjusted"] > alpha or rule["adjusted_lift"] <= 1:
            return False
        baskets = max(
            min(floor(rule["adjusted_lift"] * left * right / count + 0.5), self.n), left + right - count
        )
        return fisher(count, left, right, baskets) * rule["hypotheses"] <= alpha

    def is_allowed(self, left, right):
        options = self.options
        return (
            set(left) <= set(options.get("antecedent", left))
            and set(right) <= set(options.get("consequent", right))
            and set(options.get("containing", ())) <= {*left, *right}
        )

    def rule(self, items, left, right, segments):
        count, options = self.frequent[items], self.options
        basic, further = measures(count, self.frequent[left], self.frequent[right], self.n)
        size = len(items)
        hypotheses = comb(len(self.items), size) * (2 ** (size - 1) - 1) * 2 ** (size - 1) * segments
        general = [some for k in range(1, len(left)) for some in combinations(left, k)]
        further["p_adjusted"] = min(further["p_value"] * hypotheses, 1)
        further["hypotheses"] = hypotheses
        further["adjusted_lift"] = self.adjusted_lift(items, left, right)
        beyond_chance = 1 - 1 / further["adjusted_lift"]
        further["excess_baskets"] = count * beyond_chance
        further["is_redundant"] = any(
            Fraction(self.frequent[tuple(sorted(some + right))], self.frequent[some]) >= basic["confidence"]
            for some in general
        )
        if options.get("value"):
            missed = self.frequent[left] - count
            gain = max(basic["confidence"] - Fraction(self.frequent[right], self.n), 0)
            opportunity = missed * gain * self.takings(right) / self.frequent[right]
            further["excess_value"] = self.takings(items) * beyond_chance
            basic |= {"value": self.takings(items), "missed_baskets": missed, "opportunity": opportunity}
        if options.get("customer"):
            basic["customers"] = len(set().union(*(self.buyers[basket] for basket in self.holding(items))))
        return basic, further

    def rules(self, segments):
        options, found = self.options, {}
        minimum = 0 if "top" in options and "min_confidence" not in options else self.min_confidence
        for items in self.frequent:
            for size in range(1, min(len(items) - 1, options.get("max_consequent", len(items))) + 1):
                for right in combinations(items, size):
                    left = tuple(item for item in items if item not in right)
                    if self.frequent[items] < minimum * self.frequent[left] or not self.is_allowed(
                        left, right
                    ):
                        continue
                    basic, further = self.rule(items, left, right, segments)
                    if (
                        basic["lift"] >= Fraction(options.get("min_lift", 0))
                        and ("significant" not in options or self.is_significant(basic | further))
                        and further["adjusted_lift"] >= float(options.get("min_adjusted_lift", 0))
                        and basic.get("customers", 0) >= options.get("min_customers", 0)
                        and ("across" not in options or len({self.aisles.get(x, x) for x in items}) > 1)
                        and not (options.get("non_redundant") and further["is_redundant"])
                    ):
                        found[left, right] = basic | further

        def place(sides):
            (left, right), score = sides, found[sides][options.get("by", "lift")]
            return (
                inf if score is None else -score,
                score is None,
                -found[sides]["count"],
                len(left + right),
                len(right),
                sides,
            )

        return {sides: found[sides] for sides in sorted(found, key=place)[: options.get("top")]}

    def either_rules(self):
        found = {}
        for left, left_count in self.frequent.items():
            if len(left) + 2 > self.options.get("max_size", inf):
                continue
            weak = [
                item
                for item in self.items
                if item not in left
                and 0 < self.frequent.get(tuple(sorted((*left, item))), 0) < self.min_confidence * left_count
            ]
            for right in combinations(sorted(weak), 2):
                either = self.holding(right[:1]) | self.holding(right[1:])
                basic, _ = measures(len(self.holding(left) & either), left_count, len(either), self.n)
                is_lifted = basic["lift"] >= Fraction(self.options.get("min_lift", 0))
                if basic["confidence"] >= self.min_confidence and is_lifted and self.is_allowed(left, right):
                    found[left, right] = basic
        return found

    def compared(self):
        pairs = permutations(self.items, 2)
        if not self.options.get("within"):
            return list(pairs)
        return [(a, b) for a, b in pairs if self.aisles.get(a, a) == self.aisles.get(b, b)]

    def negative_rules(self, hypotheses):
        found = {}
        for left, right in self.compared():
            has, lacks = self.holding([left]), self.spent.keys() - self.holding([right])
            if len(has & lacks) < self.min_count or not self.is_allowed([left], [right]):
                continue
            basic, further = measures(len(has & lacks), len(has), len(lacks), self.n)
            p = further["p_value"]
            if basic["confidence"] >= self.min_confidence and p * hypotheses <= Fraction(
                self.options.get("significant", "0.05")
            ):
                expected = Fraction(len(has) * (self.n - len(lacks)), self.n)
                found[(left,), (right,)] = basic | {
                    "together": len(has - lacks),
                    "expected": expected,
                    "p_value": p,
                    "p_adjusted": p * hypotheses,
                }
        return found


def expected_columns(options, levels):
    """By part, the columns that the docs promise. `levels` is the size of the largest itemset."""

    def given(option, *columns):
        return set(columns) if options.get(option) else set()

    basic, further = measures(1, 1, 1, 1)
    metrics = {*further, "p_adjusted", "is_redundant", "adjusted_lift", "excess_baskets"}
    metrics |= given("value", "excess_value")
    segment, counted = given("segment", "segment"), {"count", "support"}
    itemsets = {"items", "size", *counted, *segment, *given("label", "labels")}
    any_rules = {"antecedent", "consequent", *basic, *segment}
    any_rules |= given("label", "antecedent_labels", "consequent_labels")
    rules = (
        any_rules | given("value", "value", "missed_baskets", "opportunity") | given("customer", "customers")
    )
    rules |= given("top", options.get("by", "lift"))
    parts = {
        "itemsets": itemsets,
        "itemset_metrics": itemsets | {"all_confidence", "collective_strength", "is_closed", "is_maximal"},
        "rules": rules,
    }
    for size in range(1, max(levels, 1) + 1):
        parts[f"l{size}"] = {*(f"item_{n}" for n in range(1, size + 1)), *counted, *segment}
    if options.get("metrics") or options.get("by") in metrics or "min_adjusted_lift" in options:
        parts["rule_metrics"] = rules | metrics
    if options.get("either"):
        parts["either_rules"] = any_rules
    if options.get("negative"):
        parts["negative_rules"] = any_rules | {"together", "expected", "p_value", "p_adjusted"}
    if segment:
        parts["segments"] = {"segment", "baskets", "min_count", "is_mined"}
    if options.get("label") or options.get("hierarchy"):
        parts["item_details"] = {"item", "label", "level", "categories"}
    return parts


def analysed(rows, options):
    """By part, the rows of a result, each under its segment and its items."""
    groups = defaultdict(list)
    for row in rows:
        if row.store or not options.get("segment"):
            groups[row.store if options.get("segment") else None].append(row)
    minimum = options.get("min_segment_baskets", 1)
    mined = {name: segment for name in groups if (segment := Segment(groups[name], options)).n >= minimum}
    searched = sum(bool(segment.items) for segment in mined.values())
    pairs = sum(len(segment.compared()) for segment in mined.values()) // 2
    parts = defaultdict(dict)
    for name, segment in mined.items():
        found = {
            "itemsets": {
                (x,): {"count": n, "support": Fraction(n, segment.n)} for x, n in segment.frequent.items()
            },
            "rules": segment.rules(searched),
            "either_rules": segment.either_rules() if options.get("either") else {},
            "negative_rules": segment.negative_rules(pairs) if options.get("negative") else {},
        }
        for part, keyed in found.items():
            parts[part] |= {(name, *key): row for key, row in keyed.items()}
    return parts
