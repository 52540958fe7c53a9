"""Progress on stderr, and a result on stdout. Users' text is never read as markup."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.status import Status
from rich.table import Table
from rich.text import Text

from sqlmine.output.answer import Answer
from sqlmine.output.layouts import printable
from sqlmine.output.presentation import Drawing, Listing, headline, query_for_more, sections
from sqlmine.output.result import Result
from sqlmine.steps import progress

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
        message = printable(record.getMessage())
        if record.levelno >= logging.INFO:
            self._status.console.print(f"  {message}", style="dim")
        else:
            self._status.update(Text(message))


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


def print_result(result: Result) -> None:
    console = _console(stderr=False)

    def line(label: str, text: str) -> None:
        console.print(Text.assemble((label, "bold"), printable(text)), soft_wrap=True)

    line(printable(result.name), f": {headline(result.summary)}")
    for note in result.summary["notes"]:
        console.print(printable(note), style="yellow", soft_wrap=True)
    shown = sections(result)
    for section in shown:
        console.print(f"\n{section.title}", style="italic", soft_wrap=True)
        console.print("\n".join(section.lines) if isinstance(section, Drawing) else _table(section))
    console.print()
    line("Stored: ", ", ".join(result.tables.values()) + f" in {result.db}")
    if shown:
        line("More:   ", query_for_more(result))


def print_answer(answer: Answer) -> None:
    console = _console(stderr=False)
    for sentence in answer.sentences:
        console.print(printable(sentence), soft_wrap=True)
    for listing in answer.listings:
        console.print(f"\n{listing.title}", style="italic", soft_wrap=True)
        console.print(_table(listing))


def _table(listing: Listing) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in listing.text_columns:
        table.add_column(column, overflow="fold")
    for column in listing.number_columns:
        table.add_column(column, justify="right", no_wrap=True)
    for row in listing.rows:
        table.add_row(*row)
    return table
