"""ID3 and C4.5 by plain recursion. A tree is {tests that lead to a node: a Node}."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import log2, sqrt
from typing import NamedTuple

TIE = 1e-10


class Node(NamedTuple):
    count: float
    prediction: str
    is_leaf: bool
    classes: Counter


def classes(rows):
    """Rows are (record, label, weight)."""
    weights = Counter()
    for _, label, weight in rows:
        weights[label] += weight
    return weights


def total_weight(rows):
    return sum(weight for _, _, weight in rows)


def entropy_of(weights):
    return -sum(w / sum(weights) * log2(w / sum(weights)) for w in weights if w)


def entropy(rows):
    return entropy_of(list(classes(rows).values()))


def weighted_entropy(groups):
    return sum(total_weight(group) * entropy(group) for group in groups) / sum(map(total_weight, groups))


def describe(rows, is_leaf):
    weights = classes(rows)
    return Node(
        total_weight(rows),
        min(label for label in weights if weights[label] > max(weights.values()) - TIE),
        is_leaf,
        weights,
    )


def by_value(rows, column):
    groups = defaultdict(list)
    for row in rows:
        groups[row[0][column]].append(row)
    return groups


def id3(rows, columns, max_depth=None, min_leaf=1, path=()):
    splits = {column: by_value(rows, column) for column in columns}
    entropies = {
        column: weighted_entropy(groups.values())
        for column, groups in splits.items()
        if len(groups) > 1 and min(map(len, groups.values())) >= min_leaf
    }
    if len(classes(rows)) == 1 or not entropies or len(path) == max_depth:
        return {path: describe(rows, True)}
    best = next(column for column in entropies if entropies[column] <= min(entropies.values()) + TIE)
    tree = {path: describe(rows, False)}
    for value, group in splits[best].items():
        test = (best, "IS NULL", None) if value is None else (best, "=", value)
        tree |= id3(group, [c for c in columns if c != best], max_depth, min_leaf, (*path, test))
    return tree


def c45(rows, numeric, prune):
    everything, class_count = rows, len(classes(rows))

    def split_on(rows, column):
        known = [row for row in rows if row[0][column] is not None]
        groups, mdl_penalty = by_value(known, column), 0
        if column in numeric:
            min_side = max(2, min(total_weight(known) / 10 / class_count, 25))
            gaps = [
                (
                    low,
                    high,
                    [r for r in known if r[0][column] <= low],
                    [r for r in known if r[0][column] > low],
                )
                for low, high in pairwise(sorted(groups))
            ]
            gaps = [gap for gap in gaps if min(total_weight(gap[2]), total_weight(gap[3])) >= min_side - TIE]
            if not gaps:
                return None
            low, high, below, above = min(gaps, key=lambda gap: round(weighted_entropy(gap[2:]), 9))
            values = [row[0][column] for row in everything if row[0][column] is not None]
            threshold = str(max(value for value in values if value <= (low + high) / 2))
            branches = {(column, "<=", threshold): below, (column, ">", threshold): above}
            mdl_penalty = log2(len(groups) - 1) / total_weight(rows)
        elif sum(total_weight(group) >= 2 - TIE for group in groups.values()) >= 2:
            branches = {(column, "=", value): group for value, group in groups.items()}
        else:
            return None
        gain = (
            total_weight(known) / total_weight(rows) * (entropy(known) - weighted_entropy(branches.values()))
            - mdl_penalty
        )
        if column in numeric and gain <= TIE:
            return None
        unknown = [row for row in rows if row[0][column] is None]
        gain_ratio = gain / entropy_of([*map(total_weight, branches.values()), total_weight(unknown)])
        return (
            gain,
            gain_ratio,
            {
                test: group
                + [
                    (record, label, weight * total_weight(group) / total_weight(known))
                    for record, label, weight in unknown
                ]
                for test, group in branches.items()
            },
        )

    def grow(rows, path):
        leaf = (
            {path: describe(rows, True)},
            pessimistic_errors(total_weight(rows), total_weight(rows) - max(classes(rows).values())),
        )
        splits = [split for column in rows[0][0] if (split := split_on(rows, column))]
        good = [s for s in splits if s[0] > TIE and s[0] >= sum(t[0] for t in splits) / len(splits) - 0.001]
        if not good:
            return leaf
        best = next(split for split in good if split[1] >= max(other[1] for other in good) - TIE)
        tree, errors = {path: describe(rows, False)}, 0
        for test, group in best[2].items():
            subtree, more = grow(group, (*path, test))
            tree, errors = tree | subtree, errors + more
        return leaf if prune and leaf[1] <= errors + 0.1 else (tree, errors)

    return grow(rows, ())[0]


def pessimistic_errors(n, errors):
    if errors < 1:
        if_no_errors = n * (1 - 0.25 ** (1 / n))
        return if_no_errors + errors * (pessimistic_errors(n, 1) - if_no_errors)
    if errors + 0.5 >= n:
        return max(n, errors)
    z, f = 0.6744897501960817, (errors + 0.5) / n
    return n * (f + z * z / 2 / n + z * sqrt(f / n - f * f / n + z * z / 4 / n / n)) / (1 + z * z / n)


def probabilities(tree, record, distributes_missing, path=()):
    """Of each class, for a record that has come down `path`."""

    def passes(column, operator, value):
        cell = record[column]
        if cell is None or operator == "IS NULL":
            return cell is None and operator == "IS NULL"
        return str(cell) == value if operator == "=" else (cell <= float(value)) == (operator == "<=")

    node, children = tree[path], [child for child in tree if child and child[:-1] == path]
    if distributes_missing and children and record[children[0][-1][0]] is None:
        mixed = Counter()
        for child in children:
            for label, share in probabilities(tree, record, distributes_missing, child).items():
                mixed[label] += share * tree[child].count / node.count
        return mixed
    for child in children:
        if passes(*child[-1]):
            return probabilities(tree, record, distributes_missing, child)
    return {label: weight / node.count for label, weight in node.classes.items()}


def predict(tree, record, distributes_missing):
    """The class and its probability. A tie goes to the lowest class."""
    shares = probabilities(tree, record, distributes_missing)
    return min((label, share) for label, share in shares.items() if share > max(shares.values()) - TIE)
