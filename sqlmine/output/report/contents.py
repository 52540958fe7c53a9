"""Everything that the page says, read from the database."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from sqlmine.core.options import as_texts
from sqlmine.engines.base import Engine
from sqlmine.output.layouts import share
from sqlmine.output.page import first_page
from sqlmine.output.presentation import OTHER_RULES, findings
from sqlmine.output.provenance import origins
from sqlmine.output.query import plan
from sqlmine.output.report.notes import without_folders
from sqlmine.output.report.rules import rules_section
from sqlmine.output.report.tables import as_table
from sqlmine.output.report.trees import tree_section
from sqlmine.output.report.words import OPTIONS
from sqlmine.output.result import Result
from sqlmine.output.selection import Selection

_SIDE_PARTS = (*OTHER_RULES, "segments")
_SIDE_ROWS = 1_000
_COUNTS = {
    "baskets": "baskets",
    "segments": "segments",
    "rules": "rules",
    "itemsets": "frequent combinations",
    "recommendations": "recommendations",
    "rows": "rows",
    "leaves": "leaves",
    "depth": "questions at most",
}


def gather(engine: Engine, result: Result, limit: int, title: str | None) -> dict[str, Any]:
    summary, part = result.summary, result.part
    is_tree = result.main_part == "tree" and result.selection.part in (None, "tree", "tree_rules")
    if is_tree:
        part = "tree_rules"
    elif result.selection.part is None and "rule_metrics" in result.tables:
        part = "rule_metrics"
    query = plan(engine, result.destination, summary, part, result.selection)
    rules = rules_section(engine, query, limit) if part in ("rules", "rule_metrics") else None
    tree = tree_section(engine, result) if is_tree else None
    tables = [rules["table"] if rules else as_table(first_page(engine, query, limit))]
    if result.selection.part is None:
        tables += _side_tables(engine, result, part, min(limit, _SIDE_ROWS))
    [origin] = origins(engine, result.destination.schema, summary["run_id"])
    subject = f"What predicts {summary['target']}" if is_tree else "What goes together" if rules else None
    return {
        "title": title or (f"{subject} in {result.name}" if subject else result.name),
        "summary": summary,
        "source": PurePath(summary["source"]).name,  # the readers need not know its folder
        "notes": without_folders(summary["notes"], summary["source"], origin.options),
        "findings": findings(summary),
        "finished_at": origin.finished_at[: len("2000-01-01 00:00")],
        "figures": _figures(summary, len(rules["bundles"]) if rules else 0),
        "settings": _settings(origin.options),
        "rules": rules,
        "tree": tree,
        "tables": tables,
        "has_charts": bool((rules and tables[0]["rows"]) or (tree and tree["importance"])),
    }


def _side_tables(engine: Engine, result: Result, main_part: str, limit: int) -> list[dict[str, Any]]:
    """A filtered page must not show what it was to leave out, and only --segment fits every table."""
    if result.selection.filters.keys() - {"segment"}:
        return []
    selection = Selection(segment=result.selection.segment)
    parts = [part for part in _SIDE_PARTS if part in result.tables and part != main_part]
    queries = [plan(engine, result.destination, result.summary, part, selection) for part in parts]
    pages = [first_page(engine, query, limit) for query in queries]
    return [as_table(page) for page in pages if page.rows]


def _figures(summary: Mapping[str, Any], bundles: int) -> list[tuple[str, str]]:
    figures = [
        (f"{summary[key]:,}", label) for key, label in _COUNTS.items() if type(summary.get(key)) is int
    ]
    figures += [(f"{bundles:,}", "bundles on this page")] if bundles else []
    if "accuracy" in summary:
        figures += [
            (share(summary["accuracy"]), f"right on {summary['tested_rows']:,} unseen rows"),
            (share(summary["baseline"]), "by always saying the commonest class"),
        ]
    return figures


def _settings(options: Mapping[str, Any]) -> list[tuple[str, str]]:
    given = {name: options[name] for name in OPTIONS if options.get(name) not in (None, False, [])}
    if "top" not in given:
        given.pop("by", None)
    return [
        (
            OPTIONS[name],
            "yes" if value is True else (" \u00d7 " if name == "value" else ", ").join(as_texts(value)),
        )
        for name, value in given.items()
    ]
