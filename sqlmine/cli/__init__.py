"""The command line: parse, call the function of the same name, print."""

import gc
import inspect
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import sqlmine
from sqlmine.cli.launcher import INTERRUPTED
from sqlmine.cli.parameters import EXAMPLES, cli_parameter
from sqlmine.cli.parsing import StrictCommand, StrictGroup
from sqlmine.core.clock import WAIT_SECONDS, waiting_by_default
from sqlmine.core.errors import JobsError, SqlmineError, one_line
from sqlmine.core.interrupts import treat_sigterm_as_ctrl_c
from sqlmine.core.paths import local_path
from sqlmine.output.answer import Answer
from sqlmine.output.layouts import printable
from sqlmine.output.result import Result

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
        print(f"sqlmine {sqlmine.__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _command(function: Callable[..., Result | Answer | Path]) -> Callable[..., None]:
    """A Typer command with the parameters and defaults of `function`, and --json."""

    def command(as_json: bool, context: typer.Context, **arguments: Any) -> None:
        # Here, so that --help need not load them. An interrupted import would not raise KeyboardInterrupt.
        import duckdb  # noqa: F401

        from sqlmine.cli import terminal

        try:
            if context.obj is _PROGRAM:
                treat_sigterm_as_ctrl_c()
            if sources := arguments.get("source"):
                # Only files come several at a time.
                files = (local_path(source, "SOURCE") for source in sources)
                arguments["source"] = sources[0] if len(sources) == 1 else list(files)
            with waiting_by_default(arguments.get("wait", WAIT_SECONDS)):
                with terminal.showing_progress():
                    result = function(**arguments)
                terminal.print_outcome(result, as_json=as_json, is_just_stored="into" in arguments)
        except SqlmineError as error:
            if isinstance(error, JobsError) and error.answer:
                terminal.print_outcome(error.answer, as_json=as_json)
            print(f"Error: {printable(error)}", file=sys.stderr)
            raise typer.Exit(error.exit_status) from None
        except BrokenPipeError:  # Typer ends quietly, as `| head` expects
            raise
        except OSError as error:
            print(f"Error: {printable(one_line(error))}", file=sys.stderr)
            raise typer.Exit(1) from None
        except KeyboardInterrupt:
            print("Interrupted.", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None

    as_json = inspect.Parameter("as_json", inspect.Parameter.KEYWORD_ONLY, default=False)
    parameters = [
        cli_parameter(function.__name__, p)
        for p in (*inspect.signature(function).parameters.values(), as_json)
    ]
    parameters.append(inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context))
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


for _function, _example in EXAMPLES.items():
    _purpose = (inspect.getdoc(_function) or "").partition("\n")[0]
    _register = app.command(
        _function.__name__, cls=StrictCommand, help=_purpose, epilog=f"Example: {_example}"
    )
    _register(_command(_function))


def main() -> None:
    gc.freeze()  # the modules live until exit, so no collection need walk them
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The results are stored by now: a letter that the terminal lacks must not fail the run.
        sys.stdout.reconfigure(errors="backslashreplace")
    group: Any = typer.main.get_command(app)
    # The list of commands needs no panels, and loading them would take a third of its time.
    group.rich_markup_mode = None
    group(prog_name="sqlmine", obj=_PROGRAM)
