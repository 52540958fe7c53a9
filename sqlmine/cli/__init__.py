"""The command line: parse, call, print."""

import gc
import inspect
import io
import sys
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer

import sqlmine.jobfiles  # noqa: F401  # it adds `run` to the commands
from sqlmine.api.command import COMMANDS, Command
from sqlmine.cli.launcher import INTERRUPTED
from sqlmine.cli.parameters import cli_parameters
from sqlmine.cli.parsing import StrictCommand, StrictGroup
from sqlmine.core.clock import waiting_by_default
from sqlmine.core.errors import SqlmineError, one_line
from sqlmine.core.formatting import printable
from sqlmine.core.interrupts import treat_sigterm_as_ctrl_c
from sqlmine.core.version import VERSION
from sqlmine.output.answer import JobsError
from sqlmine.store.options import PublishOptions

# Marks a command that has the process to itself, and so may take over its signals.
_PROGRAM = object()

app = typer.Typer(
    help="Pattern mining that runs inside the database.",
    cls=StrictGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, passwords among them
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"sqlmine {VERSION}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _typer_command(command: Command) -> Callable[..., None]:
    options = command.call.declared

    def invoke(context: typer.Context, as_json: bool, **given: Any) -> None:
        # Here, so that --help need not load them. An interrupted import would not raise KeyboardInterrupt.
        import duckdb  # noqa: F401

        from sqlmine.cli import terminal

        try:
            if context.obj is _PROGRAM:
                treat_sigterm_as_ctrl_c()
            call = command.call(**{name: options[name].from_text(value) for name, value in given.items()})
            with terminal.showing_progress():
                outcome = command.run(call)
            with waiting_by_default(given.get("wait")):
                terminal.print_outcome(
                    outcome, as_json=as_json, is_just_stored=isinstance(call, PublishOptions)
                )
        except BrokenPipeError:  # Typer ends quietly, as `| head` expects
            raise
        except (SqlmineError, OSError) as error:
            if isinstance(error, JobsError) and error.answer:
                terminal.print_outcome(error.answer, as_json=as_json)
            _exit(f"Error: {printable(one_line(error))}", getattr(error, "exit_status", 1))
        except KeyboardInterrupt:
            _exit("Interrupted.", INTERRUPTED)

    parameters = cli_parameters(command.call)
    vars(invoke)["__signature__"] = inspect.Signature(parameters)
    invoke.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return invoke


def _exit(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(status)


for _name, _command in COMMANDS.items():
    _register = app.command(
        _name, cls=StrictCommand, help=_command.purpose, epilog=f"Example: {_command.example}"
    )
    _register(_typer_command(_command))


def main() -> None:
    gc.freeze()  # the modules live until exit, so no collection need walk them
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The results are stored by now: a letter that the terminal lacks must not fail the run.
        sys.stdout.reconfigure(errors="backslashreplace")
    group: Any = typer.main.get_command(app)
    # The list of commands needs no panels, and loading them would take a third of its time.
    group.rich_markup_mode = None
    group(prog_name="sqlmine", obj=_PROGRAM)
