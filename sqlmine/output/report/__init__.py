"""A stored result as one HTML page."""

from pathlib import Path

from sqlmine.core.errors import InputError
from sqlmine.core.options import require_count
from sqlmine.core.paths import replacing
from sqlmine.output.provenance import require_no_source
from sqlmine.output.report.contents import gather
from sqlmine.output.report.document import as_document
from sqlmine.output.result import Result

DEFAULT_ROWS = 5_000
_MOST_ROWS = 50_000


def require_page(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"report writes an .html file, and {path.name} is not one; `export` writes tables")


def write_report(result: Result, path: Path, title: str | None) -> None:
    require_count("limit", result.limit, most=_MOST_ROWS)
    with result.reading() as engine:
        require_no_source(engine, result.destination.schema, path)
        with replacing(path, inputs=[result.db]) as partial:
            contents = gather(engine, result, int(result.limit or DEFAULT_ROWS), title)
            # On a server, a rerun may have come between two of the reads.
            result.require_current(engine)
            partial.write_text(as_document(contents), encoding="utf-8", errors="replace", newline="")
