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


def c45(rows, numeric, prune, positive=None, max_depth=None):
    """With a `positive` class, every split is in two, and is judged by that class against the rest."""

    def judged(rows):
        return [(record, label == positive, weight) for record, label, weight in rows] if positive else rows

    def entropy_after(groups):
        return weighted_entropy(list(map(judged, groups)))

    everything, class_count, mdl_share = rows, len(classes(judged(rows))), 0.25 if positive else 1

    def split_on(rows, column):
        known = [row for row in rows if row[0][column] is not None]
        groups, is_in_two = by_value(known, column), positive or column in numeric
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
            low, high, below, above = min(gaps, key=lambda gap: round(entropy_after(gap[2:]), 9))
            values = [row[0][column] for row in everything if row[0][column] is not None]
            threshold = str(max(value for value in values if value <= (low + high) / 2))
            branches = {(column, "<=", threshold): below, (column, ">", threshold): above}
        elif positive:
            sides = [(v, groups[v], [r for r in known if r[0][column] != v]) for v in sorted(groups)]
            sides = [side for side in sides if min(map(total_weight, side[1:])) >= 2 - TIE]
            if not sides:
                return None
            value, equal, others = min(sides, key=lambda side: round(entropy_after(side[1:]), 9))
            branches = {(column, "=", value): equal, (column, "<>", value): others}
        elif sum(total_weight(group) >= 2 - TIE for group in groups.values()) >= 2:
            branches = {(column, "=", value): group for value, group in groups.items()}
        else:
            return None
        mdl_penalty = mdl_share * log2(len(groups) - 1) / total_weight(rows) if is_in_two else 0
        gain = (
            total_weight(known)
            / total_weight(rows)
            * (entropy(judged(known)) - entropy_after(branches.values()))
            - mdl_penalty
        )
        if is_in_two and gain <= TIE:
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
        if not good or len(path) == max_depth:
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


def smoothed(tree, smoothing):
    """Hierarchical shrinkage of every node's classes."""

    def share(path, label):
        plain = tree[path].classes[label] / tree[path].count
        if not path:
            return plain
        parent = tree[path[:-1]]
        change = plain - parent.classes[label] / parent.count
        return share(path[:-1], label) + change / (1 + smoothing / parent.count)

    return {
        path: node._replace(classes={label: share(path, label) * node.count for label in tree[()].classes})
        for path, node in tree.items()
    }


def probabilities(tree, record, distributes_missing, path=()):
    """Of each class, for a record that has come down `path`."""

    def passes(column, operator, value):
        cell = record[column]
        if cell is None or operator == "IS NULL":
            return cell is None and operator == "IS NULL"
        if operator in ("=", "<>"):
            return (str(cell) == value) == (operator == "=")
        return (cell <= float(value)) == (operator == "<=")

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
