"""The functions that read a stored result."""

from pathlib import Path

from sqlmine.api.command import command
from sqlmine.foreign.urls import Url
from sqlmine.output.answer import Answer
from sqlmine.output.options import TREE_FORMATS, ExportCall, ReportCall, ShowCall
from sqlmine.output.result import Result, chosen_result
from sqlmine.trees.kinds import TREE


@command(ShowCall, "sqlmine show orders --db shop.duckdb --consequent butter --sort confidence")
def show(call: ShowCall) -> Result:
    """Show a stored result's summary, and its top rows or tree.

    `name` is the prefix of its tables, as `into` gave it, or one table's name. The frames of the `Result`
    have the rows that were chosen here, and so does its `summary["shown"]`.
    """
    result = chosen_result(call)
    result.summary["shown"] = result.page.as_json()
    return result


@command(ExportCall, "sqlmine export orders rules.xlsx --db shop.duckdb --min-lift 2")
def export(call: ExportCall) -> Path | Answer:
    """Write a stored result as .csv, .parquet, .json or .xlsx, or into a database.

    A tree may also be .dot or .sql.
    It takes the options of `show`, and writes every row that matches. A .sql query reads `table`, which by
    default has the name of the source that the tree was learned from.
    Given a database's URL, it copies the result's tables there; with `part` or a filter, only that one.
    """
    if isinstance(call.file, Url):
        from sqlmine.output.export.copies import copy_result

        return copy_result(chosen_result(call), call.file, call.schema)
    from sqlmine.output.export import write_export

    write_export(chosen_result(call, TREE if call.format in TREE_FORMATS else None), call.file, call)
    return call.file


@command(ReportCall, "sqlmine report orders orders.html --db shop.duckdb")
def report(call: ReportCall) -> Path:
    """Write a stored result as one HTML page that works offline.

    It takes the options of `show`. The page holds at most `limit` rows, and says which.
    """
    from sqlmine.output.report import write_report

    write_report(chosen_result(call), call.file, call.title)
    return call.file
