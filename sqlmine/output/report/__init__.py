"""A stored result as one HTML page."""

from pathlib import Path

from sqlmine.core.paths import replacing
from sqlmine.output.provenance import require_no_source
from sqlmine.output.report.contents import gather
from sqlmine.output.report.document import as_document
from sqlmine.output.result import Result

DEFAULT_ROWS = 5_000


def write_report(result: Result, path: Path, title: str | None) -> None:
    with result.connected() as engine:
        require_no_source(engine, result.stored.destination.schema, path)
        with replacing(path, inputs=[result.db]) as partial:
            contents = gather(engine, result, result.rows.limit or DEFAULT_ROWS, title)
            # On a server, a rerun may have come between two of the reads.
            result.stored.require_current(engine)
            partial.write_text(as_document(contents), encoding="utf-8", errors="replace", newline="")
