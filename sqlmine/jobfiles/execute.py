"""`run`: the jobs of a file, one after another, whatever becomes of each."""

import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlmine.core.errors import SqlmineError, listed, one_line
from sqlmine.core.option_types import as_texts
from sqlmine.core.quoting import Table
from sqlmine.core.redaction import redact, redacting
from sqlmine.jobfiles.parse import Job, read_jobs
from sqlmine.output.answer import Answer, JobsError
from sqlmine.output.result import Result
from sqlmine.pipeline import record_failure
from sqlmine.steps import progress
from sqlmine.store import history
from sqlmine.store.destination import Destination
from sqlmine.store.options import DatabaseOptions


def run_jobs(file: Path, only: Sequence[str], *, only_check: bool) -> Answer:
    jobs = read_jobs(file, only)
    if only_check:
        checked = [{"job": job.name, "command": job.call.command, "outcome": "checked"} for job in jobs]
        return Answer({"jobs": checked}, [f"{file} is sound. Jobs: {listed([job.name for job in jobs])}."])
    with chdir(file.absolute().parent):  # cron and Airflow start in a folder of their own
        reports = list(map(_run, jobs))
    failed = [report["job"] for report in reports if report["outcome"] == "failed"]
    answer = Answer(
        {"jobs": reports, "done": len(jobs) - len(failed), "failed": len(failed)},
        [f"{report['job']}: {report['outcome']}: {report['message']}" for report in reports],
    )
    if failed:
        raise JobsError(f"{len(failed)} of {len(jobs)} jobs failed: {listed(failed)}", answer)
    return answer


def _run(job: Job) -> dict[str, Any]:
    started, summary = datetime.now(UTC), None
    with redacting(job.secrets), _logging_as(job.name):
        progress.info("Started %s", job.call.command)
        try:
            summary, lines = _summary_and_lines(job.command.run(job.call))
        except Exception as error:  # even a fault in sqlmine must not stop the other jobs
            outcome, lines = "failed", [one_line(error)]
            progress.error("Failed: %s", lines[0])
            if not getattr(error, "is_recorded", False):
                _record_refusal(job, started, error)
        else:
            outcome = "done"
            for line in lines:
                progress.info("%s", line)
        return {
            "job": job.name,
            "command": job.call.command,
            "outcome": outcome,
            "message": redact(lines[0]),
            "seconds": round((datetime.now(UTC) - started).total_seconds(), 3),
            "summary": _redacted_throughout(summary),
        }


def _summary_and_lines(returned: object) -> tuple[dict[str, Any], list[str]]:
    """What --json would print, and the gist in words."""
    if isinstance(returned, Result):
        return returned.summary, [returned.stored.summary.headline, *returned.stored.summary.notes]
    if isinstance(returned, Answer):
        return returned.summary, list(returned.sentences) or ["Done"]
    return {"file": str(returned)}, [f"Wrote {returned}"]


def _record_refusal(job: Job, started: datetime, error: Exception) -> None:
    """A job that never opened its database, for want of its source, say, belongs in the history too."""
    call, given = job.call, job.call.given
    name = given.get("into") or given.get("name") or given.get("model")
    if not isinstance(call, DatabaseOptions):
        return
    with suppress(SqlmineError):
        into, db = Table.parse(name) if name else Table(job.name), call.database()
        source = ", ".join(as_texts(given.get("source") or name))
        destination = Destination(call.command, into, ())
        entry = history.Entry(secrets.token_hex(4), call.command, source, destination, call.recorded, started)
        if "into" in given or not isinstance(db, Path) or db.exists():
            record_failure(db, entry, error, call.wait)


@contextmanager
def _logging_as(job: str) -> Iterator[None]:
    def label(record: logging.LogRecord) -> bool:
        record.msg, record.args, record.job = f"[{job}] {redact(record.getMessage())}", (), job
        return True

    progress.addFilter(label)
    try:
        yield
    finally:
        progress.removeFilter(label)


def _redacted_throughout(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _redacted_throughout(element) for key, element in value.items()}
    if isinstance(value, list):
        return list(map(_redacted_throughout, value))
    return redact(value) if isinstance(value, str) else value
