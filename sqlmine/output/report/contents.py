"""Everything that the page says, read from the database."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from sqlmine.core.option_types import ListOption, as_texts
from sqlmine.core.options import Options
from sqlmine.engines.base import Engine
from sqlmine.output.options import RowOptions
from sqlmine.output.page import first_page
from sqlmine.output.provenance import origins
from sqlmine.output.query import plan
from sqlmine.output.report.figures import figures_of
from sqlmine.output.report.notes import without_folders
from sqlmine.output.report.opening import opening_list
from sqlmine.output.report.rules import rules_section
from sqlmine.output.report.tables import as_table
from sqlmine.output.report.trees import tree_section
from sqlmine.output.result import Result

_FURTHER_ROWS = 1_000


def gather(engine: Engine, result: Result, limit: int, title: str | None) -> dict[str, Any]:
    summary, part = result.stored.summary, result.part
    is_tree = result.is_tree and result.rows.part in (None, "tree", "tree_rules")
    if is_tree:
        part = "tree_rules"
    elif (
        result.rows.part is None
        and result.main_part.form == "rules"
        and result.main_part.metrics in result.tables
    ):
        part = result.main_part.metrics
    elif result.rows.part is None:
        part = result.main_part.overview or part
    query = plan(engine, result.stored, part, result.rows)
    rules = rules_section(engine, query, limit) if query.part.form == "rules" else None
    tree = tree_section(engine, result) if is_tree else None
    tables = [rules["table"] if rules else as_table(first_page(engine, query, limit))]
    if result.rows.part is None:
        tables += _further_tables(engine, result, min(limit, _FURTHER_ROWS))
    [origin] = origins(engine, result.stored.destination.schema, summary.run_id)
    subject = "What goes together" if rules else result.stored.kind.subject
    subject = f"What predicts {summary.figures.target}" if is_tree else subject
    segments = sorted({row["segment"] for row in tables[0]["rows"]} - {None})
    figures, by_segment = figures_of(engine, result, segments, rules["bundles"] if rules else [])
    return {
        "title": title or (f"{subject} in {result.name}" if subject else result.name),
        "summary": result.summary,
        "source": PurePath(summary.source).name,  # the readers need not know its folder
        "notes": without_folders(summary.notes, summary.source, origin.options),
        "findings": summary.figures.findings(),
        "finished_at": origin.finished_at[: len("2000-01-01 00:00")],
        "figures": figures,
        "segments": by_segment if len(segments) > 1 else [],
        "opening": opening_list(engine, result, query, limit),
        "settings": _settings(summary.command, origin.options),
        "rules": rules,
        "tree": tree,
        "tables": tables,
        "has_charts": bool(
            (rules and tables[0]["rows"]) or (tree and (tree["importance"] or tree["deciles"]))
        ),
    }


def _further_tables(engine: Engine, result: Result, limit: int) -> list[dict[str, Any]]:
    """A filtered page must not show what it was to leave out, and only --segment fits every table."""
    if result.rows.filters.keys() - {"segment"}:
        return []
    rows = RowOptions(segment=result.rows.segment)
    parts = [part for part in result.stored.kind.parts if part.is_in_report and part.suffix in result.tables]
    pages = [first_page(engine, plan(engine, result.stored, part.suffix, rows), limit) for part in parts]
    return [as_table(page) for page in pages if page.rows]


def _settings(command: str, recorded: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Only the options with a caption. Others may name files and servers, which are not for the reader."""
    settings = []
    for name, option in Options.by_command[command].declared.items():
        if option.caption and (value := recorded.get(name)) not in (None, False, []):
            joiner = option.joiner if isinstance(option, ListOption) else ""
            settings.append((option.caption, "yes" if value is True else joiner.join(as_texts(value))))
    return settings
