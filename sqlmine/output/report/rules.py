"""The page's part on rules: which it holds, their bundles, and the network of their items."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlmine.association.kind import RULES
from sqlmine.core.formatting import printable
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.output.cells import Record, item_names, segment_of, told_apart
from sqlmine.output.page import Page
from sqlmine.output.query import Query
from sqlmine.output.report.bundles import Bundle, above_chance, find_bundles, item_graph, items_of
from sqlmine.output.report.tables import as_table

_NETWORK_ITEMS = 50
_NETWORK_ITEMS_OF_BUNDLE = 8
_NETWORK_LINKS = 150


def rules_section(engine: Engine, query: Query, limit: int) -> dict[str, Any]:
    page, which = _subset(engine, query, limit)
    table = as_table(page, which)
    named, positions = told_apart(query.part, page.rows), defaultdict(list)
    for position, (rule, row) in enumerate(zip(page.rows, table["rows"], strict=True)):
        positions[segment_of(rule)].append(position)
        row |= {"items": items_of(rule), "point": [rule["support"], rule["confidence"], rule["lift"]]}

    graphs, found = {}, []
    for segment, own in positions.items():
        rules = [named[position] for position in own]
        graphs[segment] = item_graph(rules)
        found += [(segment, bundle) for bundle in find_bundles(rules, graphs[segment])]
    found.sort(key=lambda each: each[1].rank, reverse=True)

    cards = []
    numbered: dict[str | None, list[Bundle]] = defaultdict(list)
    for number, (segment, bundle) in enumerate(found):
        for position in bundle.rules:
            table["rows"][positions[segment][position]]["bundle"] = number
        cards.append(_card(bundle, graphs[segment], segment, colour=len(numbered[segment])))
        if namesakes := sum(other.name == bundle.name for other in numbered[segment]):
            cards[-1]["name"] += f" ({namesakes + 1})"
        numbered[segment].append(bundle)
    networks = [_network(graphs[segment], segment, bundles) for segment, bundles in numbered.items()]
    return {"table": table, "bundles": cards, "networks": networks, "has_money": "value" in query.names}


def _subset(engine: Engine, query: Query, limit: int) -> tuple[Page, str]:
    matching = query.count(engine)
    if matching <= limit:
        return Page(query, query.records(engine, query.select(engine, limit)), matching), ""
    by_segment, shortest = "segment" in query.names, limit // 2
    counts = {"best": limit - shortest, "shortest": shortest}
    select = render(engine.dialect, "output/report/subset", **query.values(), by_segment=by_segment, **counts)
    which = f"the first {counts['best']:,} {query.ranking}, and the {shortest:,} shortest of the others"
    return Page(
        query, query.records(engine, select), matching
    ), which + ", segments taking turns" * by_segment


def _card(bundle: Bundle, graph: Any, segment: str | None, colour: int) -> dict[str, Any]:
    return {
        "name": bundle.name,
        "segment": segment,
        "colour": colour,
        "products": [graph.nodes[item]["name"] for item in bundle.items],
        "rules": len(bundle.rules),
        "leader": bundle.leader,
        "above_chance": above_chance(bundle.leader),
        "sides": [_side(bundle.leader, side) for side in ("antecedent", "consequent")],
    }


def _side(rule: Record, side: str) -> list[str]:
    return list(map(printable, item_names(RULES, rule, side)))


def _network(graph: Any, segment: str | None, bundles: Sequence[Bundle]) -> dict[str, Any]:
    """The most connected items of the leading bundles, and the strongest links among them."""
    colours: dict[str, int] = {}
    for colour, bundle in enumerate(bundles):
        items = bundle.items[:_NETWORK_ITEMS_OF_BUNDLE]
        if len(colours) + len(items) > _NETWORK_ITEMS:
            break
        colours |= dict.fromkeys(items, colour)
    position = {item: number for number, item in enumerate(colours)}
    links = [
        (position[one], position[other], round(weight, 4))
        for one, other, weight in graph.edges(data="weight")
        if one in position and other in position
    ]
    links.sort(key=lambda link: (-link[2], link))
    return {
        "segment": segment,
        "nodes": [{"item": i, "name": graph.nodes[i]["name"], "colour": c} for i, c in colours.items()],
        "links": links[:_NETWORK_LINKS],
        "allNodes": len(graph),
        "allLinks": len(links),
    }
