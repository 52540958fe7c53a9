"""Bundles: groups of products that the page's rules tie closely to each other."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import networkx

from sqlmine.association.kind import RULES
from sqlmine.core.formatting import printable
from sqlmine.output.cells import Record, item_names
from sqlmine.output.isolation import isolated

# A larger group is split again, if it has parts to split into.
_LARGEST = 10
_SMALL_WORDS = {"a", "and", "de", "for", "in", "of", "other", "the", "with"}


@dataclass(frozen=True)
class Bundle:
    """`items` are codes: the leader's, then the most connected. `rules` are positions among those given."""

    name: str
    items: list[str]
    rules: list[int]
    leader: Record

    @property
    def rank(self) -> tuple[bool, float, float]:
        """One that holds the whole of its leading rule goes before one that does not."""
        return set(items_of(self.leader)) <= set(self.items), *worth(self.leader)


def items_of(rule: Record) -> list[str]:
    return [str(item) for item in (*rule["antecedent"], *rule["consequent"])]


def item_graph(rules: Sequence[Record]) -> Any:
    """A link weighs as the strongest rule that has both items, whose weight is shared among all its pairs.

    Lift rather than confidence sets that weight, or best-sellers would draw everything to them.
    """
    graph: Any = networkx.Graph()
    weights: dict[tuple[str, ...], float] = {}
    for rule in rules:
        if rule["lift"] <= 1:
            continue
        for side in ("antecedent", "consequent"):
            for item, name in zip(rule[side], item_names(RULES, rule, side), strict=True):
                graph.add_node(str(item), name=printable(name))
        links = list(combinations(sorted(items_of(rule)), 2))
        weight = math.log(rule["lift"]) ** 2 / len(links)
        weights |= {ends: weight for ends in links if weight > weights.get(ends, 0)}
    graph.add_weighted_edges_from((*ends, weight) for ends, weight in weights.items())
    return graph


def find_bundles(rules: Sequence[Record], graph: Any) -> list[Bundle]:
    """A rule belongs to the bundle that has more than half of its items, if one does."""
    strength = dict(graph.degree(weight="weight"))
    groups = list(_communities(graph))
    home = {item: number for number, group in enumerate(groups) for item in group}
    members = defaultdict(list)
    for position, rule in enumerate(rules):
        if rule["lift"] > 1:
            [(number, held)] = Counter(home[item] for item in items_of(rule)).most_common(1)
            if 2 * held > len(items_of(rule)):
                members[number].append(position)
    bundles = []
    for number, positions in members.items():
        own = [rules[position] for position in positions]
        leader = max(own, key=worth)
        used = groups[number] & {item for rule in own for item in items_of(rule)}
        items = sorted(used, key=lambda item: (item not in items_of(leader), -strength[item], item))
        bundles.append(Bundle(_name([graph.nodes[item]["name"] for item in items]), items, positions, leader))
    return bundles


def above_chance(rule: Record) -> float:
    """How many more baskets hold the rule than would if its sides had nothing to do with each other."""
    return float(rule["count"] * (1 - 1 / rule["lift"]))


def worth(rule: Record) -> tuple[float, float]:
    """Rounded, so that a rule and its converse tie, and the more confident wins."""
    amount = float(rule["value"] or 0) if "value" in rule else above_chance(rule)
    return round(amount, 6), rule["confidence"]


def _communities(graph: Any) -> Iterator[set[str]]:
    # Numbered, because the order of a set of strings, and with it the outcome, varies between processes.
    items = sorted(graph)
    number = {item: position for position, item in enumerate(items)}
    links = sorted((*sorted((number[a], number[b])), weight) for a, b, weight in graph.edges(data="weight"))
    pending = [set(range(len(items)))] if items else []
    while pending:
        members = pending.pop()
        part: Any = networkx.Graph()
        part.add_nodes_from(sorted(members))
        part.add_weighted_edges_from(link for link in links if link[0] in members and link[1] in members)
        for group in networkx.community.louvain_communities(part, seed=0):
            if _LARGEST < len(group) < len(members):
                pending.append(group)
            else:
                yield {items[position] for position in group}


def _name(names: Sequence[str]) -> str:
    """The words that nearly all of the names share, or else the first few names."""
    words = [_words(name.rpartition("=")[2]) for name in names]
    counts = Counter(word for each in words for word in {word.casefold() for word in each})
    shared = {word for word, count in counts.items() if count >= max(2, 0.6 * len(names))}
    typical = max(words, key=lambda each: len(shared & {word.casefold() for word in each}))
    common = [word for word in typical if word.casefold() in shared]
    while common and common[0].casefold() in _SMALL_WORDS:
        del common[0]
    while common and common[-1].casefold() in _SMALL_WORDS:
        del common[-1]
    if len("".join(common)) > 2:
        return isolated(" ".join(common))
    names = list(map(isolated, names))
    return " + ".join(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])


def _words(name: str) -> list[str]:
    """Whole, with their digits and vowel signs, which a pattern of letters would cut them at."""
    punctuation = "".join(sign for sign in name if unicodedata.category(sign).startswith("P"))
    words = (word.strip(punctuation) for word in re.split(r"[\s/+]+|,(?!\d)", name))
    return [word for word in words if any(map(str.isalpha, word))]
