"""The latest runs, in words."""

from collections.abc import Sequence
from typing import Any

from sqlmine.core.formatting import Listing, counted, printable
from sqlmine.output.answer import Answer
from sqlmine.store.runs import RecordedRun, RunsCall


def answer(call: RunsCall, runs: Sequence[RecordedRun], total: int) -> Answer:
    said = counted(total, "failed or interrupted run" if call.failed else "run")
    said += f" of {call.name}" if call.name else ""
    said += f"; the latest {len(runs):,} follow, and --limit shows more." if len(runs) < total else "."
    columns = ["started (UTC)", "name", "command", "outcome", "what"]
    listings = [Listing("Newest first", columns, ["seconds"], list(map(_cells, runs)))] if runs else []
    return Answer({"total": total, "runs": list(map(_as_dict, runs))}, [said], listings)


def _as_dict(run: RecordedRun) -> dict[str, Any]:
    return vars(run) | {
        "summary": run.summary and run.summary.as_dict(),
        "started_at": run.started_at.isoformat(timespec="seconds") + "Z",
        "finished_at": run.finished_at.isoformat(timespec="seconds") + "Z",
        "seconds": round(_seconds(run), 3),
    }


def _cells(run: RecordedRun) -> list[str]:
    what = run.summary.figures.findings() if run.summary else run.error or ""
    texts = (f"{run.started_at:%Y-%m-%d %H:%M:%S}", run.name, run.command, run.outcome, what)
    return [*map(printable, texts), f"{_seconds(run):.1f}"]


def _seconds(run: RecordedRun) -> float:
    return (run.finished_at - run.started_at).total_seconds()
