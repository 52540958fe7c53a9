"""Pattern mining that runs inside the database."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from sqlmine.api.history import diff, drop, runs
from sqlmine.api.mining import check, evaluate, itemsets, predict, recommend, rules, shortlist, tree
from sqlmine.api.results import export, report, show
from sqlmine.api.time import sequences, trend
from sqlmine.core.errors import EngineError, InputError, LimitError, SqlmineError, TimeLimitError
from sqlmine.core.version import VERSION as __version__
from sqlmine.jobfiles import run
from sqlmine.output.answer import JobsError
from sqlmine.output.result import Result

if TYPE_CHECKING:
    from sqlmine.api.estimator import TreeClassifier as TreeClassifier
else:

    def __getattr__(name: str) -> object:
        """scikit-learn is optional, and slow to import."""
        if name != "TreeClassifier":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if not all(map(find_spec, ("sklearn", "pandas", "pyarrow"))):
            raise ImportError(
                "TreeClassifier needs an extra. In a clone of sqlmine: pip install '.[sklearn]'"
            )
        from sqlmine.api.estimator import TreeClassifier

        return TreeClassifier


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
