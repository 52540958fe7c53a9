"""What a result shows of itself, the same in a terminal and in a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from sqlmine.core.quoting import Table
from sqlmine.output.layouts import RECOMMENDATION, counted, layout_of, printable, share
from sqlmine.output.nodes import Node, load_tree, walk
from sqlmine.output.page import Page, first_page
from sqlmine.output.selection import EVERYTHING

if TYPE_CHECKING:
    from sqlmine.output.result import Result

DEFAULT_ROWS = 10
DEFAULT_NODES = 40
OTHER_RULES = ("either_rules", "negative_rules")
_OTHER_ROWS = 5


@dataclass(frozen=True)
class Listing:
    title: str
    text_columns: Sequence[str]
    number_columns: Sequence[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Drawing:
    title: str
    lines: list[str]


def headline(summary: Mapping[str, Any]) -> str:
    return f"{findings(summary)} ({summary['seconds']:.2f} s)"


def findings(summary: Mapping[str, Any]) -> str:
    if "headline" in summary:
        return str(summary["headline"])
    if "leaves" in summary:
        return (
            f"{summary['algorithm']} tree for {summary['target']!r} with "
            f"{counted(summary['leaves'], 'leaf', 'leaves')}, depth {summary['depth']}, "
            f"from {counted(summary['rows'], 'row')}"
        )
    if "model" in summary:
        return f"predictions of {summary['model']} for {counted(summary['rows'], 'row')}"

    def found(*parts: str) -> str:
        return " and ".join(counted(summary[p], layout_of(p).noun[:-1]) for p in parts if p in summary)

    segments = f" in {counted(summary['segments'], 'segment')}" if "segments" in summary else ""
    others = found(*OTHER_RULES)
    return (
        f"{found('rules', 'itemsets')} from {counted(summary['baskets'], 'basket')}{segments}, "
        f"each in at least {summary['min_count']:,}{others and '; ' + others}"
    )


def sections(result: "Result") -> list[Listing | Drawing]:
    summary = result.summary
    if result.selection != EVERYTHING:
        return [_listing(result.page(), says_count=True)]
    if result.main_part == "tree":
        with result.reading() as engine:
            page = first_page(engine, result.query(engine, "attributes"), DEFAULT_ROWS)
        important = replace(page, rows=[row for row in page.rows if row["importance"]])
        listings = [replace(_listing(important), title="Most important attributes"), *_evaluation(summary)]
    elif "classes" in summary:
        counts = [(label, f"{rows:,}") for label, rows in summary["classes"].items()]
        listings = [_by_class("Predictions", "rows", counts)]
        listings += [_listing(result.page(), says_count=True)] if result.limit else []
    else:
        listings = [_listing(result.page(), says_count=result.destination.family == RECOMMENDATION)]
        for part in OTHER_RULES:
            if summary.get(part):
                with result.reading() as engine:
                    limit = _OTHER_ROWS if result.limit is None else int(result.limit)
                    listings.append(_listing(first_page(engine, result.query(engine, part), limit)))
    drawings = [_drawing(result)] if result.main_part == "tree" else []
    return [*drawings, *(listing for listing in listings if listing.rows)]


def query_for_more(result: "Result") -> str:
    if result.main_part == "tree" and result.selection == EVERYTHING:
        return f"SELECT * FROM {result.tables['tree_rules']} ORDER BY count DESC LIMIT 50;"
    if "classes" in result.summary and result.selection == EVERYTHING:
        return f"SELECT * FROM {result.tables[result.part]} LIMIT 50;"
    query = result.page().query
    ranking = "".join(
        f" ORDER BY {Table(key.column.name)}{' DESC' * key.descends}" for key in query.order[:1]
    )
    return f"SELECT * FROM {query.table_name}{ranking} LIMIT 50;"


def _listing(page: Page, *, says_count: bool = False) -> Listing:
    query = page.query
    # Numbers that lead a row, as a basket's key does, stay at the left.
    leading = list(takewhile(lambda column: column.is_numeric, query.shown))
    texts = [column.name for column in query.shown if column in leading or not column.is_numeric]
    numbers = [column.name for column in query.shown if column.name not in texts]
    cells = [[query.layout.spell(row, column) for column in (*texts, *numbers)] for row in page.rows]
    title = f"Top {query.layout.noun} {query.ranking}" if query.ranking else query.layout.noun.capitalize()
    if says_count:
        title += f": {len(page.rows):,} of {page.matching:,}" if page.matching else ": none"
        title += f" with {query.selection.spelled_filters}" if query.selection.filters else ""
    return Listing(printable(title), list(map(printable, texts)), list(map(printable, numbers)), cells)


def _by_class(title: str, column: str, values: Iterable[tuple[str, str]]) -> Listing:
    return Listing(title, ["class"], [column], [[printable(label), value] for label, value in values])


def _evaluation(summary: Mapping[str, Any]) -> list[Listing]:
    if "accuracy" not in summary:
        return []
    title = (
        f"Accuracy {share(summary['accuracy'])} on {summary['tested_rows']:,} unseen rows; "
        f"always saying the majority gets {share(summary['baseline'])}"
    )
    return [
        _by_class(title, "recall", [(label, share(recall)) for label, recall in summary["recall"].items()])
    ]


def _drawing(result: "Result") -> Drawing:
    limit, nodes = max(DEFAULT_NODES if result.limit is None else result.limit, 1), result.summary["nodes"]
    with result.reading() as engine:
        # One more than is shown tells whether the last parent has further children.
        root = load_tree(engine, result.destination, limit + 1)
    lines = [_line(node, path, limit) for node, path, is_leaving in walk(root) if not is_leaving]
    title = "Tree" if nodes <= limit else f"The top {limit:,} of {nodes:,} nodes; `show --limit` draws more"
    return Drawing(title, lines)


def _line(node: Node, path: Sequence[bool], limit: int) -> str:
    stem = "".join("   " if is_last else "│  " for is_last in path[:-1])
    stem += ("└─ " if path[-1] else "├─ ") if path else ""
    if node.node_id > limit:
        return f"{stem}…"
    subject = node.condition if path else "all rows"
    if node.children:
        return printable(f"{stem}{subject}" + ("" if path else f" ({node.evidence} {node.prediction_text})"))
    return printable(
        f"{stem}{subject} → {node.prediction_text} ({node.evidence})" + " …" * (not node.is_leaf)
    )


def as_html(result: "Result") -> str:
    blocks = [f"<p><b>{escape(result.name)}</b>: {escape(headline(result.summary))}</p>"]
    blocks += [f"<p>{escape(note)}</p>" for note in result.summary["notes"]]
    for section in sections(result):
        blocks.append(f"<p>{escape(section.title)}</p>")
        if isinstance(section, Drawing):
            blocks.append("<pre>" + escape("\n".join(section.lines)) + "</pre>")
        else:
            header = _html_row("th", [*section.text_columns, *section.number_columns])
            body = "".join(_html_row("td", row) for row in section.rows)
            blocks.append(f"<table><thead>{header}</thead><tbody>{body}</tbody></table>")
    # The two classes stop a notebook from typesetting an item that holds dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def _html_row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
