"""The functions that read a stored result."""

from pathlib import Path

from sqlmine.engines import Database
from sqlmine.output.export import export_tree
from sqlmine.output.result import Result, stored_result
from sqlmine.trees.options import FAMILY as TREE_FAMILY


def show(name: str | Result, *, limit: int | None = None, db: "Database | None" = None) -> Result:
    """Show a stored result: its summary, and its top rows or its tree.

    `name` is the prefix of its tables, as `into` gave it.
    """
    return stored_result(name, db, limit)


def export(
    name: str | Result, file: str | Path, *, table: str | None = None, db: "Database | None" = None
) -> Path:
    """Write a stored tree as .dot, .json or a standalone .sql query.

    The query reads `table`, which by default has the name of the source that the tree was learned from.
    """
    return export_tree(stored_result(name, db, family=TREE_FAMILY), Path(file).expanduser(), table)
