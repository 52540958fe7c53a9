"""Pattern mining that runs inside the database."""

from sqlmine.api.mining import itemsets, predict, rules, tree
from sqlmine.api.reading import export, show
from sqlmine.api.scheduling import diff, drop, run, runs
from sqlmine.errors import EngineError, InputError, JobsError, LimitError, SqlmineError, TimeLimitError
from sqlmine.output.result import Result

__all__ = [
    "EngineError",
    "InputError",
    "JobsError",
    "LimitError",
    "Result",
    "SqlmineError",
    "TimeLimitError",
    "diff",
    "drop",
    "export",
    "itemsets",
    "predict",
    "rules",
    "run",
    "runs",
    "show",
    "tree",
]
