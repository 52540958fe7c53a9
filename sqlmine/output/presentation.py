"""What a result shows of itself, the same in a terminal and in a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from sqlmine.output.layouts import layout_of, printable, share
from sqlmine.output.nodes import Node, load_tree, walk

if TYPE_CHECKING:
    from sqlmine.output.result import Result

DEFAULT_ROWS = 10
_DEFAULT_NODES = 40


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
    def counted(key: str, singular: str | None = None) -> str:
        return f"{summary[key]:,} {(singular or key[:-1]) if summary[key] == 1 else key}"

    if "headline" in summary:
        said = summary["headline"]
    elif "leaves" in summary:
        said = (
            f"{summary['algorithm']} tree for {summary['target']!r} with {counted('leaves', 'leaf')}, "
            f"depth {summary['depth']}, from {counted('rows')}"
        )
    elif "model" in summary:
        said = f"predictions of {summary['model']} for {counted('rows')}"
    else:
        found = " and ".join(counted(key) for key in ("rules", "itemsets") if key in summary)
        said = f"{found} from {counted('baskets')}, each in at least {summary['min_count']:,}"
    return f"{said} ({summary['seconds']:.2f} s)"


def sections(result: "Result") -> list[Listing | Drawing]:
    summary = result.summary
    if "classes" in summary and "model" in summary:
        listings = [
            _by_class("Predictions", "rows", [(c, f"{rows:,}") for c, rows in summary["classes"].items()])
        ]
    elif "leaves" not in summary:
        listings = [_listing(result.main_part, result.top())]
    else:
        important = [row for row in result.top(DEFAULT_ROWS, "attributes") if row["importance"]]
        listings = [_listing("attributes", important), *_evaluation(summary)]
    drawings = [_drawing(result)] if "leaves" in summary else []
    return [*drawings, *(listing for listing in listings if listing.rows)]


def query_for_more(result: "Result") -> str:
    part = "tree_rules" if result.main_part == "tree" else result.main_part
    ranking = "".join(f" ORDER BY {column.lstrip('-')} DESC" for column in layout_of(part).order[:1])
    return f"SELECT * FROM {result.tables[part]}{ranking} LIMIT 50;"


def _listing(part: str, rows: Iterable[Mapping[str, Any]]) -> Listing:
    layout = layout_of(part)
    spellers = {**layout.text_columns, **layout.number_columns}
    cells = [[spell(row[column]) for column, spell in spellers.items()] for row in rows]
    return Listing(layout.title, list(layout.text_columns), list(layout.number_columns), cells)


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
    limit, nodes = max(_DEFAULT_NODES if result.limit is None else result.limit, 1), result.summary["nodes"]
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
