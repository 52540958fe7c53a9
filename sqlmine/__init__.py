"""Pattern mining that runs inside the database."""

from sqlmine.api import export, itemsets, predict, rules, show, tree
from sqlmine.errors import EngineError, InputError, LimitError, SqlmineError
from sqlmine.output.result import Result

__all__ = [
    "EngineError",
    "InputError",
    "LimitError",
    "Result",
    "SqlmineError",
    "export",
    "itemsets",
    "predict",
    "rules",
    "show",
    "tree",
]
