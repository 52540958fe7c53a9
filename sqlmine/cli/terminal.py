"""Progress on stderr, and a result on stdout. Users' text is never read as markup."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from rich.console import Console
from rich.status import Status
from rich.text import Text

from sqlmine.cli.layout import laid_out
from sqlmine.core.errors import SqlmineError
from sqlmine.core.formatting import printable
from sqlmine.core.redaction import redact
from sqlmine.output.answer import Answer
from sqlmine.output.presentation import query_for_more, sections
from sqlmine.output.result import Result
from sqlmine.steps import progress
from sqlmine.store.summary import json_value

_WIDTH_WITHOUT_TERMINAL = 160


def _console(*, stderr: bool) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _WIDTH_WITHOUT_TERMINAL
    return console


class _ProgressLines(logging.Handler):
    def __init__(self, status: Status) -> None:
        super().__init__()
        self._status = status

    def emit(self, record: logging.LogRecord) -> None:
        message = printable(redact(record.getMessage()))
        console = self._status.console
        if record.levelno < logging.INFO:
            self._status.update(Text(message))
        elif hasattr(record, "job") and not console.is_terminal:  # somebody will read it in a log
            moment = datetime.fromtimestamp(record.created).astimezone().isoformat(timespec="seconds")
            console.print(f"{moment} {record.levelname} {message}", soft_wrap=True)
        else:
            console.print(
                f"  {message}", style="dim" if record.levelno == logging.INFO else "red", soft_wrap=True
            )


@contextmanager
def showing_progress() -> Iterator[None]:
    """A line for each finished stage and, on a terminal, a spinner for the current one."""
    with Status("", console=_console(stderr=True)) as status:
        handler, level = _ProgressLines(status), progress.level
        progress.addHandler(handler)
        progress.setLevel(logging.DEBUG)
        try:
            yield
        finally:
            progress.removeHandler(handler)
            progress.setLevel(level)


def print_outcome(outcome: Result | Answer | Path, *, as_json: bool, is_just_stored: bool = False) -> None:
    if isinstance(outcome, Path):
        print(json.dumps({"file": str(outcome)}) if as_json else f"Wrote {printable(outcome)}")
    elif as_json:
        print(json.dumps(json_value(outcome.summary)))
    elif isinstance(outcome, Answer):
        print_answer(outcome)
    else:
        print_result(outcome, is_just_stored=is_just_stored)


def print_result(result: Result, *, is_just_stored: bool = False) -> None:
    console = _console(stderr=False)

    def line(label: str, text: str) -> None:
        console.print(Text.assemble((label, "bold"), printable(text)), soft_wrap=True)

    line(printable(result.name), f": {result.stored.summary.headline}")
    for note in result.stored.summary.notes:
        console.print(printable(note), style="yellow", soft_wrap=True)
    try:
        shown = sections(result)
    except SqlmineError as error:
        if not is_just_stored:
            raise
        # The run has succeeded, whoever has taken the file or the name since.
        print(f"Stored, but cannot be shown: {printable(error)}", file=sys.stderr)
        shown = []
    for section in shown:
        console.print(f"\n{section.title}", style="italic", soft_wrap=True)
        console.print(laid_out(section, console.width))
    console.print()
    if hasattr(result.db, "execute"):  # the only connection that a command line can give is to :memory:
        line("Stored: ", "nothing, since --db is in memory")
        return
    line("Stored: ", ", ".join(result.tables.values()) + f" in {result.db}")
    if shown:
        line("More:   ", query_for_more(result))


def print_answer(answer: Answer) -> None:
    console = _console(stderr=False)
    for sentence in answer.sentences:
        console.print(printable(sentence), soft_wrap=True)
    for listing in answer.listings:
        console.print(f"\n{listing.title}", style="italic", soft_wrap=True)
        console.print(laid_out(listing, console.width))
