"""The functions for runs that are left alone. Each imports its code when called, to keep --help quick."""

from collections.abc import Sequence
from pathlib import Path

from sqlmine.core.call import Call
from sqlmine.core.options import WAIT_SECONDS, as_texts
from sqlmine.core.paths import local_path
from sqlmine.core.thresholds import Threshold
from sqlmine.engines import Database
from sqlmine.output.answer import Answer
from sqlmine.output.result import Result


def run(file: str | Path, *, only: str | Sequence[str] | None = None, dry_run: bool = False) -> Answer:
    """Run the jobs of a TOML file, in order.

    The whole file is checked first. A job that fails does not stop the others; JobsError follows the last.
    While they run, the working folder is that of the file.
    """
    from sqlmine.jobfiles.execute import run_jobs

    return run_jobs(local_path(file, "FILE"), as_texts(only), only_check=dry_run)


def runs(
    name: str | None = None,
    *,
    failed: bool = False,
    limit: int = 20,
    schema: str | None = None,
    db: "Database | None" = None,
    wait: float = WAIT_SECONDS,
) -> Answer:
    """List the latest runs, failures included.

    `summary["runs"]` has a dictionary for each.
    """
    call = Call(runs, dict(locals()))
    from sqlmine.store.housekeeping import list_runs

    return list_runs(call)


def diff(
    name: str | Result,
    other: str | Result | None = None,
    *,
    alpha: Threshold = 0.05,
    limit: int = 10,
    db: "Database | None" = None,
    into: str | None = None,
    show_sql: str | Path | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    wait: float = WAIT_SECONDS,
    timeout: float | None = None,
) -> Answer:
    """Say which rules appeared, went or moved by more than chance.

    It compares the previous run of `name` with its current one, or else `name` with the later `other`,
    and stores the changes as NAME_diff.
    """
    call = Call(diff, dict(locals()))
    from sqlmine.association.diff.compare import compare

    return compare(call)


def drop(name: str | Result, *, db: "Database | None" = None, wait: float = WAIT_SECONDS) -> Answer:
    """Drop what sqlmine stored under a name, and nothing else."""
    call = Call(drop, dict(locals()))
    from sqlmine.store.housekeeping import drop_result

    return drop_result(call)
