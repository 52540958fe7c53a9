"""The functions that follow results from run to run."""

from sqlmine.api.command import command
from sqlmine.association.diff.options import DiffCall
from sqlmine.core.errors import listed
from sqlmine.output.answer import Answer
from sqlmine.store.drop import DropCall, drop_result
from sqlmine.store.runs import RunsCall, latest_runs


@command(RunsCall, "sqlmine runs orders --db shop.duckdb --failed")
def runs(call: RunsCall) -> Answer:
    """List the latest runs, failures included.

    `summary["runs"]` has a dictionary for each.
    """
    from sqlmine.output.answers.runs import answer

    return answer(call, *latest_runs(call))


@command(DiffCall, "sqlmine diff orders --db shop.duckdb")
def diff(call: DiffCall) -> Answer:
    """Say which rules appeared, went or moved by more than chance.

    It compares the previous run of `name` with its current one, or else `name` with the later `other`,
    and stores the changes as NAME_diff.
    """
    from sqlmine.association.diff.compare import compare
    from sqlmine.output.answers.diff import answer

    return answer(compare(call))


@command(DropCall, "sqlmine drop orders --db shop.duckdb")
def drop(call: DropCall) -> Answer:
    """Drop what sqlmine stored under a name, and nothing else."""
    dropped = drop_result(call)
    return Answer({"name": call.given["name"], "dropped": dropped}, [f"Dropped: {listed(dropped)}."])
