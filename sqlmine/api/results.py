"""The functions that read a stored result."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from sqlmine.core.clock import WAIT_SECONDS, waiting_by_default
from sqlmine.core.options import require_seconds
from sqlmine.core.paths import local_path
from sqlmine.core.thresholds import Threshold
from sqlmine.engines import Database
from sqlmine.output.result import SHOWN, Result, stored_result
from sqlmine.output.selection import Selection
from sqlmine.trees.options import FAMILY as TREE_FAMILY


def show(
    name: str | Result,
    *,
    part: str | None = None,
    sort: str | Sequence[str] | None = None,
    containing: object = None,
    antecedent: object = None,
    consequent: object = None,
    segment: object = None,
    min_count: int | None = None,
    min_support: Threshold | None = None,
    min_confidence: Threshold | None = None,
    min_lift: Threshold | None = None,
    where: str | None = None,
    limit: int | None = None,
    db: "Database | None" = None,
    wait: float = WAIT_SECONDS,
) -> Result:
    """Show a stored result's summary, and its top rows or tree.

    `name` is the prefix of its tables, as `into` gave it, or one table's name. The frames of the `Result`
    have the rows that were chosen here, and so does its `summary["shown"]`.
    """
    selection = Selection.of(locals())
    with _waiting(wait):
        result = stored_result(name, db, limit, selection=selection)
        result.summary[SHOWN] = result.page().as_json()
    return result


def export(
    name: str | Result,
    file: str | Path,
    *,
    part: str | None = None,
    sort: str | Sequence[str] | None = None,
    containing: object = None,
    antecedent: object = None,
    consequent: object = None,
    segment: object = None,
    min_count: int | None = None,
    min_support: Threshold | None = None,
    min_confidence: Threshold | None = None,
    min_lift: Threshold | None = None,
    where: str | None = None,
    limit: int | None = None,
    table: str | None = None,
    db: "Database | None" = None,
    wait: float = WAIT_SECONDS,
) -> Path:
    """Write a stored result as .csv, .parquet, .json or .xlsx.

    A tree may also be .dot or .sql.
    It takes the options of `show`, and writes every row that matches. A .sql query reads `table`, which by
    default has the name of the source that the tree was learned from.
    """
    selection = Selection.of(locals())
    from sqlmine.output.export import TREE_FORMATS, format_of, write_export  # here, to keep start-up quick

    path = local_path(file, "FILE")
    family = TREE_FAMILY if format_of(path) in TREE_FORMATS else None
    with _waiting(wait):
        write_export(stored_result(name, db, limit, family, selection), path, table)
    return path


def report(
    name: str | Result,
    file: str | Path,
    *,
    part: str | None = None,
    sort: str | Sequence[str] | None = None,
    containing: object = None,
    antecedent: object = None,
    consequent: object = None,
    segment: object = None,
    min_count: int | None = None,
    min_support: Threshold | None = None,
    min_confidence: Threshold | None = None,
    min_lift: Threshold | None = None,
    where: str | None = None,
    limit: int | None = None,
    title: str | None = None,
    db: "Database | None" = None,
    wait: float = WAIT_SECONDS,
) -> Path:
    """Write a stored result as one HTML page that works offline.

    It takes the options of `show`. The page holds at most `limit` rows, and says which.
    """
    selection = Selection.of(locals())
    from sqlmine.output.report import require_page, write_report  # here, to keep start-up quick

    path = local_path(file, "FILE")
    require_page(path)
    with _waiting(wait):
        write_report(stored_result(name, db, limit, selection=selection), path, title)
    return path


def _waiting(wait: float) -> AbstractContextManager[None]:
    require_seconds("wait", wait, may_be_zero=True)
    return waiting_by_default(wait)
