"""Job files: several commands in one TOML file."""

from pathlib import Path

from sqlmine.api.command import command
from sqlmine.core.option_types import FileOption, FlagOption, ListOption
from sqlmine.core.options import Options, argument
from sqlmine.output.answer import Answer


class RunCall(Options, command="run", panel="Jobs"):
    file: FileOption[Path] = argument(
        FileOption("A TOML file of jobs. Paths in it are relative to its folder."), kw_only=False
    )
    only: ListOption = ListOption("Run only this job. Repeatable.", metavar="JOB")
    dry_run: FlagOption = FlagOption("Check the file, and run nothing.")


@command(RunCall, "sqlmine run jobs.toml --only baskets")
def run(call: RunCall) -> Answer:
    """Run the jobs of a TOML file, in order.

    The whole file is checked first. A job that fails does not stop the others; JobsError follows the last.
    While they run, the working folder is that of the file.
    """
    from sqlmine.jobfiles.execute import run_jobs

    return run_jobs(call.file, call.only, only_check=call.dry_run)
