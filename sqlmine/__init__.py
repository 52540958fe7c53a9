"""Pattern mining that runs inside the database."""

from sqlmine.api import itemsets, rules, show
from sqlmine.errors import EngineError, InputError, LimitError, SqlmineError
from sqlmine.output.result import Result

__all__ = ["EngineError", "InputError", "LimitError", "Result", "SqlmineError", "itemsets", "rules", "show"]
