"""Pattern mining that runs inside the database."""

from sqlmine.api.history import diff, drop, runs
from sqlmine.api.mining import check, evaluate, itemsets, predict, recommend, rules, shortlist, tree
from sqlmine.api.results import export, report, show
from sqlmine.api.time import sequences, trend
from sqlmine.core.errors import EngineError, InputError, LimitError, SqlmineError, TimeLimitError
from sqlmine.core.version import VERSION as __version__
from sqlmine.jobfiles import run
from sqlmine.output.answer import JobsError
from sqlmine.output.result import Result

__all__ = [
    "EngineError",
    "InputError",
    "JobsError",
    "LimitError",
    "Result",
    "SqlmineError",
    "TimeLimitError",
    "__version__",
    "check",
    "diff",
    "drop",
    "evaluate",
    "export",
    "itemsets",
    "predict",
    "recommend",
    "report",
    "rules",
    "run",
    "runs",
    "sequences",
    "shortlist",
    "show",
    "tree",
    "trend",
]
