"""Pattern mining that runs inside the database."""

from sqlmine.api.history import diff, drop, run, runs
from sqlmine.api.mining import check, itemsets, predict, recommend, rules, tree
from sqlmine.api.results import export, report, show
from sqlmine.core.errors import EngineError, InputError, JobsError, LimitError, SqlmineError, TimeLimitError
from sqlmine.output.result import Result

__version__ = "0.2.0"

__all__ = [
    "EngineError",
    "InputError",
    "JobsError",
    "LimitError",
    "Result",
    "SqlmineError",
    "TimeLimitError",
    "check",
    "diff",
    "drop",
    "export",
    "itemsets",
    "predict",
    "recommend",
    "report",
    "rules",
    "run",
    "runs",
    "show",
    "tree",
]
