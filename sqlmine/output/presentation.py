"""What a result shows of itself, the same in a terminal and in a notebook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import takewhile

from sqlmine.association.trend.kind import TrendFigures
from sqlmine.core.formatting import Listing, printable
from sqlmine.core.quoting import Table
from sqlmine.output.cells import format_cell, told_apart
from sqlmine.output.isolation import isolated_html
from sqlmine.output.nodes import Node, load_tree
from sqlmine.output.page import Page, first_page
from sqlmine.output.sentences import Sentences, sentences_of
from sqlmine.output.trend import changes_listing
from sqlmine.output.view import DEFAULT_NODES, DEFAULT_ROWS, LONGEST_LIST, ResultView
from sqlmine.trees.kinds import DECILES, decile_listing
from sqlmine.trees.walk import walk

_FURTHER_ROWS = 5


@dataclass(frozen=True)
class Drawing:
    title: str
    lines: list[str]


def sections(result: ResultView) -> list[Listing | Drawing | Sentences]:
    if result.stored.kind.part(result.part).sentence:
        return [_sentences(result.page)]
    if result.rows.chooses_rows:
        return [_listing(result.page, says_count=True)]
    figures = result.stored.summary.figures
    listings = [changes_listing(figures)] if isinstance(figures, TrendFigures) else figures.listings()
    if result.is_tree:
        return [_drawing(result), *_with_rows([_importance(result), *listings, *_deciles(result)])]
    # Where the figures have a table of their own, that is enough unless --limit asks for rows.
    if result.rows.limit or not listings:
        page = result.page
        is_cut = len(page.rows) == LONGEST_LIST < page.matching
        listings.append(_listing(page, says_count=is_cut or not page.query.ranking))
    return [*_with_rows([*listings, *_further_listings(result)])]


def query_for_more(result: ResultView) -> str:
    if result.is_tree and not result.rows.chooses_rows:
        by = result.stored.summary.figures.ranked_by(result.stored.kind.part("tree_rules")) or "count"
        return f"SELECT * FROM {result.tables['tree_rules']} ORDER BY {by} DESC LIMIT 50;"
    if result.main_part.overview and not result.rows.chooses_rows:
        return f"SELECT * FROM {result.tables[result.main_part.overview]} ORDER BY rank LIMIT 50;"
    query = result.page.query
    ranking = "".join(
        f" ORDER BY {Table(key.column.name)}{' DESC' * key.descends}" for key in query.order[:1]
    )
    return f"SELECT * FROM {query.table_name}{ranking} LIMIT 50;"


def _with_rows(listings: Iterable[Listing]) -> list[Listing]:
    return [listing for listing in listings if listing.rows]


def _further_listings(result: ResultView) -> list[Listing]:
    parts = [part for part in result.stored.kind.parts if part.is_in_summary and part.suffix in result.tables]
    if not parts:
        return []
    limit = _FURTHER_ROWS if result.rows.limit is None else result.rows.limit
    with result.connected() as engine:
        return [_listing(first_page(engine, result.query(engine, part.suffix), limit)) for part in parts]


def _importance(result: ResultView) -> Listing:
    with result.connected() as engine:
        page = first_page(engine, result.query(engine, "attributes"), DEFAULT_ROWS)
    important = replace(page, rows=[row for row in page.rows if row["importance"]])
    return replace(_listing(important), title="Most important attributes")


def _deciles(result: ResultView) -> list[Listing]:
    if DECILES.suffix not in result.tables:
        return []
    with result.connected() as engine:
        page = first_page(engine, result.query(engine, DECILES.suffix), DEFAULT_ROWS)
    return [decile_listing(page.rows)]


def _listing(page: Page, *, says_count: bool = False) -> Listing:
    query = page.query
    # Numbers that lead a row, as a basket's key does, stay at the left.
    leading = list(takewhile(lambda column: column.is_numeric, query.shown))
    texts = [column.name for column in query.shown if column in leading or not column.is_numeric]
    numbers = [column.name for column in query.shown if column.name not in texts]
    rows = told_apart(query.part, page.rows)
    cells = [[format_cell(query.part, row, column) for column in (*texts, *numbers)] for row in rows]
    title = f"Top {query.part.noun} {query.ranking}" if query.ranking else query.part.noun.capitalize()
    title += ", varied; `show --limit` skips none" * page.skips_rows
    title += _count(page) * says_count
    return Listing(printable(title), list(map(printable, texts)), list(map(printable, numbers)), cells)


def _sentences(page: Page) -> Sentences:
    query = page.query
    is_whole = 0 < len(page.rows) == page.matching and not query.options.filters
    title = f"{query.part.title} {query.ranking}".strip() + _count(page) * (not is_whole)
    return Sentences(printable(title), sentences_of(page))


def _count(page: Page) -> str:
    options = page.query.options
    count = f": {len(page.rows):,} of {page.matching:,}" if page.matching else ": none"
    return count + (f" with {options.filters_in_words}" if options.filters else "")


def _drawing(result: ResultView) -> Drawing:
    limit = max(DEFAULT_NODES if result.rows.limit is None else result.rows.limit, 1)
    nodes = result.stored.summary.figures.nodes
    with result.connected() as engine:
        # One more than is shown tells whether the last parent has further children.
        root = load_tree(engine, result.stored, limit + 1)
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
        comma = "" if node.score is None else ","
        return printable(f"{stem}{subject}" + ("" if path else f" ({node.evidence}{comma} {node.outcome})"))
    return printable(f"{stem}{subject} → {node.outcome} ({node.evidence})" + " …" * (not node.is_leaf))


def as_html(result: ResultView) -> str:
    blocks = [f"<p><b>{escape(result.name)}</b>: {escape(result.stored.summary.headline)}</p>"]
    blocks += [f"<p>{escape(note)}</p>" for note in result.stored.summary.notes]
    for section in sections(result):
        blocks.append(f"<p>{escape(section.title)}</p>")
        if isinstance(section, Drawing):
            blocks.append("<pre>" + escape("\n".join(section.lines)) + "</pre>")
        elif isinstance(section, Sentences):
            entries = (
                f'<li value="{each.number}">{isolated_html(each.text)}</li>' for each in section.entries
            )
            blocks.append(f"<ol>{''.join(entries)}</ol>")
        else:
            header = _html_row("th", [*section.text_columns, *section.number_columns])
            body = "".join(_html_row("td", row) for row in section.rows)
            blocks.append(f"<table><thead>{header}</thead><tbody>{body}</tbody></table>")
    # The two classes stop a notebook from typesetting an item that holds dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def _html_row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
