"""Pattern mining that runs inside the database."""

from sqlmine.api.mining import check, itemsets, predict, recommend, rules, tree
from sqlmine.api.reading import export, report, show
from sqlmine.errors import EngineError, InputError, LimitError, SqlmineError
from sqlmine.output.result import Result

__all__ = [
    "EngineError",
    "InputError",
    "LimitError",
    "Result",
    "SqlmineError",
    "check",
    "export",
    "itemsets",
    "predict",
    "recommend",
    "report",
    "rules",
    "show",
    "tree",
]
