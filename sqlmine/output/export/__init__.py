"""Writing a stored result to a file, in the format that its extension names."""

from pathlib import Path

from sqlmine.core.errors import InputError, listed
from sqlmine.core.paths import replacing, write_text
from sqlmine.output.export.rows import write_rows
from sqlmine.output.export.trees import tree_as_text
from sqlmine.output.provenance import require_no_source
from sqlmine.output.result import Result

ROW_FORMATS = (".csv", ".json", ".parquet", ".xlsx")
TREE_FORMATS = (".dot", ".sql")


def format_of(path: Path) -> str:
    kind = path.suffix.lower()
    if kind not in (*ROW_FORMATS, *TREE_FORMATS):
        advice = "; `report` writes .html" if kind == ".html" else ""
        formats = listed([*ROW_FORMATS, *TREE_FORMATS])
        raise InputError(f"export writes {formats}, and {path.name} is none of those{advice}")
    return kind


def write_export(result: Result, path: Path, table: str | None) -> None:
    kind, selection = format_of(path), result.selection
    is_whole = not (selection.filters or selection.sort) and result.limit is None
    if table is not None and kind != ".sql":
        raise InputError(f"--table is for a .sql file, and {path.name} is not one")
    if kind in TREE_FORMATS and result.main_part != "tree":
        raise InputError(f"a {kind} file holds a tree, and {result.name} is not one")
    if kind in TREE_FORMATS and not is_whole:
        raise InputError(f"a {kind} file holds the whole tree: leave out the filters, --sort and --limit")
    is_tree = result.main_part == "tree" and selection.part is None
    with result.reading() as engine:
        require_no_source(engine, result.destination.schema, path)
        if kind in TREE_FORMATS or (kind == ".json" and is_tree and is_whole):
            write_text(path, tree_as_text(engine, result, kind, table) + "\n", inputs=[result.db])
            return
        query = result.query(engine, "tree_rules" if is_tree else None)
        with replacing(path, inputs=[result.db]) as partial:
            write_rows(engine, query, result.limit, kind, partial)
            # On a server, a rerun may have come between two of the reads.
            result.require_current(engine)
