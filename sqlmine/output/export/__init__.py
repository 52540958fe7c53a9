"""Writing a stored result to a file, in the format that its extension names."""

from pathlib import Path

from sqlmine.core.errors import InputError
from sqlmine.core.paths import replacing, write_text
from sqlmine.output.export.rows import write_rows
from sqlmine.output.export.trees import tree_as_text
from sqlmine.output.options import TREE_FORMATS, ExportCall
from sqlmine.output.provenance import require_no_source
from sqlmine.output.result import Result


def write_export(result: Result, path: Path, call: ExportCall) -> None:
    rows = result.rows
    if call.format in TREE_FORMATS and not result.is_tree:
        raise InputError(f"a {call.format} file holds a tree, and {result.name} is not one")
    is_nested = call.format == ".json" and result.is_tree and not rows.chooses_rows and rows.limit is None
    with result.connected() as engine:
        require_no_source(engine, result.stored.destination.schema, path)
        if call.format in TREE_FORMATS or is_nested:
            write_text(path, tree_as_text(engine, result, call) + "\n", inputs=[result.db])
            return
        query = result.query(engine, "tree_rules" if result.is_tree and rows.part is None else None)
        with replacing(path, inputs=[result.db]) as partial:
            write_rows(engine, query, rows.limit, call.format, partial)
            # On a server, a rerun may have come between two of the reads.
            result.stored.require_current(engine)
